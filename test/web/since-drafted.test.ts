import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { healRun } from "../../src/app/healing/heal-run.js";
import { answer } from "../../src/app/review/answer.js";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { offers } from "../../src/app/review/offers.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { contestsLost } from "../../src/healing/trial/pairs.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { CLEAR, clearFrom, count, healed, SPAN } from "../support/healing.js";
import { observatory, observatoryFolder, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";
import { digestIn, idIn } from "../support/web-user.js";

async function asked() {
  const workspace = await observatory();
  const question = "How many exposures were rejected?";
  await runQuestions(workspace, [{ question, sql: count("grade = 'R'"), answer: count("grade = 'B'") }]);
  const [draft, { id }] = (await healRun(workspace)).proposals;
  return { workspace, draft, id, user: await (await openSite({ workspace })).operator() };
}

test.each([
  ["rejected", (workspace, id) => reject(workspace, id, "The fact is wrong")],
  ["reverted", (workspace, id) => approve(workspace, id).then(() => revert(workspace, id, "The fact is wrong"))],
])("a code gets a box once the draft that gave its meaning is %s", async (_, turnDown) => {
  const { workspace, draft, id, user } = await asked();
  const boxes = async () => (await user.get(`/review/${id}/answer`)).html.match(/(?<=name="box:)\w/g);
  expect(await boxes()).toEqual(["A", "B"]);
  await turnDown(workspace, draft.id);
  expect(await boxes()).toEqual(["A", "B", "R"]);
  const first = await answer(workspace, id, { boxes: { A: "excellent" } });
  const [rest] = await workspace.proposals.list(["asking"]);
  expect(JSON.stringify([first.claims, first.wording, rest.claims])).not.toContain("rejected");
  expect(rest.ask.question).toContain("'B' and 'R'");
  expect((await answer(workspace, rest.id, { boxes: { R: "raw" } })).wording.text).toBe("'R' means raw.");
});

test("a trial that rested on a draft which was replaced or rejected is run again, against a higher bar", async () => {
  const question = {
    question: "What is the total span in minutes of exposures with a clear sky?",
    sql: `${SPAN.sql} WHERE sky = 'Clear'`,
  };
  const agent = ({ context }) =>
    clearFrom(context).replace("COUNT(*)", context.includes("divide by 60") ? "SUM(span) / 60" : "SUM(span)");
  const { proposals, workspace, heal } = await healed({ questions: [question], agent });
  const [sky, span] = ["sky", "span"].map((name) => proposals.find(({ gap }) => gap.column === name));
  const user = await (await openSite({ workspace })).operator();
  const page = async () => (await user.get(`/review/${span.id}`)).text;
  const now = () => workspace.proposals.get(span.id);
  expect(await page()).not.toContain("no longer counts");

  const { proposal: useless } = await edit(workspace, sky.id, { text: "What the weather was like." });
  expect(await page()).toMatch(/no longer counts.*Try it again/);
  expect((await user.get("/review")).text).toContain("trial out of date");
  await user.submit(`/review/${span.id}/redraft`);
  const { trial } = await now();
  expect([trial.outcome, (await page()).includes("no longer counts")]).toEqual(["ineffective", false]);
  await heal();
  expect((await now()).trial).toEqual(trial);

  await reject(workspace, useless.id, "The fact is wrong");
  await heal();
  expect([(await now()).trial.together, contestsLost([await now()])]).toEqual([[], 2]);
});

test.each([
  ["span - 1", "What is the highest span on the 0 to 10 scale?", "subtract 1"],
  ["span / 60.0", "What is the highest span in minutes?", "divide by 60"],
])("a draft for %s is not written, nor ticked, once a new warehouse stores it so", async (sql, question, says) => {
  const agent = await serve(({ body }) => ({
    body: { sql: body.question === question ? "SELECT MAX(span) FROM exposures" : clearFrom(body.context) },
  }));
  const user = await (await openSite({ settings: LOOPBACK_ALLOWED, filled: false })).member("owl@example.com");
  const path = join(await observatoryFolder(), "log.db");
  const upload = async (span) => {
    await runScript("sqlite", path, `UPDATE exposures SET span = ${span}`);
    await user.submit("/settings/upload", { files: new File([readFileSync(path)], "log.db") });
  };
  await upload("id % 11 + 1");
  await user.submit("/settings/agent", { endpoint: agent.url });
  const file = new File([JSON.stringify([CLEAR, { question, sql: `SELECT MAX(${sql}) FROM exposures` }])], "s.json");
  const suite = idIn(await user.submit("/suites", { file }), "s");
  await user.submit(`/runs/${idIn(await user.submit(`/suites/${suite}/run`), "run")}/heal`);
  const ticks = async () => [
    ...(await user.get("/review")).html.matchAll(/name="digest-([\w-]+)" value="(\w+)" aria-label="Approve ([\w.]+)/g),
  ];
  const [, id, digest] = (await ticks()).find((tick) => tick[3] === "exposures.span");

  await upload(sql);
  expect(await ticks()).toEqual([]);
  expect((await user.submit("/review/approve", { [`digest-${id}`]: digest })).text).toContain("on its own page");
  const page = await user.get(`/review/${id}`);
  expect(page.text).toContain(says);
  const refused = await user.submit(`/review/${id}/approve`, { digest: digestIn(page) });
  expect(refused.text).toMatch(/does not fit the figures.*Nothing was written/);

  const calls = agent.requests.length;
  expect((await user.get(`/review/${id}`)).text).toMatch(
    /^(?!.*Draft it again).*has been replaced.*Run the suite again/,
  );
  expect((await user.submit(`/review/${id}/redraft`)).text).toContain("a warehouse that has been replaced");
  expect(agent.requests).toHaveLength(calls);
  expect((await user.get("/")).text).toContain("The warehouse has been replaced since the last run");
  await user.submit(`/suites/${suite}/run`);
  expect((await user.get("/")).text).not.toContain("has been replaced");
});

test("a draft that points to a dropped table says so, and is neither approved nor drafted again", async () => {
  const workspace = await observatory();
  const [sql, answer] = ["targets_new", "targets"].map((table) => `SELECT COUNT(*) FROM ${table}`);
  await runQuestions(workspace, [{ question: "How many targets are there?", sql, answer }]);
  const [{ id, gap }] = (await healRun(workspace)).proposals;
  expect(gap.table).toBe("targets_new");
  await runScript("sqlite", join(workspace.place.dir, "log.db"), "DROP TABLE targets");
  await syncCatalog(workspace);
  const gone = "targets is no longer in the catalog.";
  expect(await offers(workspace, await workspace.proposals.get(id))).toMatchObject({
    approve: false,
    redraft: false,
    gone,
  });
  await expect(redraft(workspace, id)).rejects.toThrow(gone);
  await expect(approve(workspace, id)).rejects.toThrow(gone);
});
