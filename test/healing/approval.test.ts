import { expect, test, vi } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { propose } from "../../src/app/healing/propose.js";
import { approve, reject } from "../../src/app/review/decide.js";
import { prove } from "../../src/app/review/prove.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { OutageError } from "../../src/core/errors.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const count = (sky) => `SELECT COUNT(*) FROM exposures WHERE sky = '${sky}'`;
const CLEAR = { question: "How many exposures had a clear sky?", sql: count("Clear") };

async function drafted({ questions = [CLEAR], agent, ...setup } = {}) {
  const workspace = await observatory(setup);
  const untouched = await workspace.catalog.read();
  await runQuestions(workspace, questions, { agent });
  const { proposals } = await healRun(workspace);
  const sky = async () => findTarget(await workspace.catalog.read(), { table: "exposures", column: "sky" }).description;
  const writes = async () =>
    (await workspace.catalog.history(null, 1000)).filter(({ source }) => source === "proposal");
  return { workspace, proposals, id: proposals[0].id, untouched, sky, writes };
}

test("nothing is written by a run, a draft or a rejection", async () => {
  const { workspace, id, untouched } = await drafted();
  await expect(reject(workspace, id, "  ")).rejects.toThrow("needs a reason");
  expect(await reject(workspace, id, "No")).toMatchObject({ status: "rejected", reason: "No", decidedBy: "tester" });
  await expect(approve(workspace, id)).rejects.toThrow("already rejected");
  await expect(prove(workspace, id)).rejects.toThrow("Only an applied proposal");
  expect(await workspace.catalog.read()).toEqual(untouched);
});

test("two approvals at once write once", async () => {
  const { workspace, id, writes } = await drafted();
  const outcomes = await Promise.allSettled([approve(workspace, id), approve(workspace, id)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await writes()).toMatchObject([{ reference: id, actor: "tester" }]);
  expect((await healRun(workspace)).proposals).toEqual([]);
});

test("only what was sealed and shown is written", async () => {
  const { workspace, id, sky } = await drafted();
  await expect(approve(workspace, id, "0".repeat(64))).rejects.toThrow("not what was sealed");
  const { body } = await workspace.store.db.selectFrom("proposals").select("body").executeTakeFirst();
  await workspace.store.db
    .updateTable("proposals")
    .set({ body: body.replaceAll("Possible", "Evil") })
    .execute();
  await expect(approve(workspace, id)).rejects.toThrow("not what was sealed");
  expect(await sky()).toBe("");
});

test("a target that changed meanwhile makes it stale, and it is drafted again on the new text", async () => {
  const { workspace, id, sky } = await drafted();
  await describeIn(workspace, column("exposures.sky", "The weather."));
  await expect(approve(workspace, id)).rejects.toThrow("is stale");
  expect([(await workspace.proposals.get(id)).status, await sky()]).toEqual(["stale", "The weather."]);
  await approve(workspace, (await healRun(workspace)).proposals[0].id);
  expect(await sky()).toMatch(/^The weather\. Possible values/);
});

test.each(["before it lands", "after it lands", "in silence"])(
  "a write that fails %s is not applied, and can be finished",
  async (when) => {
    const { workspace, id, writes } = await drafted();
    const write = workspace.catalog.write.bind(workspace.catalog);
    vi.spyOn(workspace.catalog, "write").mockImplementationOnce(async (...args) => {
      if (when === "in silence") return { conflicts: [] };
      if (when === "after it lands") await write(...args);
      throw new OutageError("down", "Down.");
    });
    await expect(approve(workspace, id)).rejects.toThrow(OutageError);
    expect(await workspace.proposals.get(id)).toMatchObject({ status: "approved", proof: null });
    expect((await approve(workspace, id)).proposal).toMatchObject({ status: "applied", proof: { outcome: "PASSED" } });
    expect(await writes()).toHaveLength(1);
  },
);

test("the proof asks the same agent, with the live catalog, and an outage leaves it to be tried again", async () => {
  const { url, requests } = await serve(({ body }, i) =>
    i === 9
      ? { status: 503, body: "down" }
      : { body: { sql: count(body.context.includes("'Clear'") ? "Clear" : "clear") } },
  );
  const { workspace, id } = await drafted({ agent: url });
  expect(await approve(workspace, id)).toMatchObject({
    interrupted: true,
    proposal: { status: "applied", proof: null, proofNote: expect.stringContaining("503") },
  });
  expect((await prove(workspace, id)).proposal).toMatchObject({
    proof: { outcome: "PASSED", checked: true, agent: `${url}/` },
    proofNote: null,
  });
  expect(requests.map(({ body }) => body.question)).toEqual(Array(11).fill(CLEAR.question));
});

test("a proof with no expected answer is unchecked", async () => {
  const { workspace, id } = await drafted({ questions: [{ question: "List the snr of exposures with a hazy sky." }] });
  expect((await approve(workspace, id)).proposal.proof).toMatchObject({ outcome: "PASSED", checked: false });
});

test("ready-made answers and owners have no proof, and say why", async () => {
  const catalog = { tables: [{ name: "domes", owners: ["ops"] }] };
  const { workspace, proposals } = await drafted({ catalog, questions: [{ ...CLEAR, answer: count("clear") }] });
  proposals.push((await propose(workspace, "exposures", { owner: "ops" })).proposal);
  const notes = [];
  for (const { id } of proposals) notes.push((await approve(workspace, id)).proposal.proofNote);
  expect(notes).toEqual([
    expect.stringContaining("ready-made answers"),
    expect.stringContaining("An owner changes no answer"),
  ]);
  expect(findTarget(await workspace.catalog.read(), { table: "exposures", column: null }).owners).toEqual(["ops"]);
});

test("a renamed column takes its text and tags along", async () => {
  const { workspace, id } = await drafted({
    catalog: column("exposures.snr", { description: "The clarity.", tags: ["core"] }),
    later: "ALTER TABLE exposures RENAME COLUMN snr TO signal_ratio",
    questions: [{ question: "What is the maximum clarity?", sql: "SELECT MAX(signal_ratio) FROM exposures" }],
  });
  expect((await approve(workspace, id)).proposal.proof.outcome).toBe("PASSED");
  const { columns } = findTarget(await workspace.catalog.read(), { table: "exposures", column: null });
  expect(columns.filter(({ description }) => description)).toMatchObject([
    { name: "signal_ratio", description: "The clarity.", tags: ["core"] },
  ]);
});
