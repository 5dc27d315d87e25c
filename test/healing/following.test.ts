import { expect, test } from "vitest";
import { Workspace } from "../../src/app/project/workspace.js";
import { approve, reject } from "../../src/app/review/decide.js";
import { followMemory } from "../../src/app/review/follow-memory.js";
import { amendMemory, viewMemory } from "../../src/app/review/memory.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { behindMemory } from "../../src/healing/behind-memory.js";
import { Memory } from "../../src/proposals/memory.js";
import { enqueue } from "../../src/server/worker/tasks.js";
import { cli } from "../support/cli.js";
import { openai } from "../support/fake-models.js";
import { CLEAR, count, healed, SPAN, VALUES } from "../support/healing.js";
import { checked, scan } from "../support/incidents.js";
import { observatory } from "../support/observatory.js";
import { whenDone } from "../support/scratch.js";
import { serve } from "../support/server.js";

const sky = { ...CLEAR, answer: count("sky = 'clear'") };
const span = { ...SPAN, answer: "SELECT SUM(span) FROM exposures" };
const [FIRST, SECOND] = ["Capitalised, as in 'Clear'.", "Spelt 'Clear', 'Cloudy' or 'Hazy'."];
const MODEL = { model: openai.spec };

const latestEntry = async ({ store }) => (await new Memory(store).list())[0];
const waiting = ({ proposals }) => proposals.open();

function asPerson({ place, settings, store }, actor) {
  const workspace = new Workspace({ ...place, actor }, settings, store);
  whenDone(() => workspace.close());
  return workspace;
}

/** Amends the entry, and gives what became of each draft. */
async function amend(workspace, { id }, amendment, options) {
  const { affected } = await amendMemory(workspace, id, amendment);
  return (await followMemory(workspace, affected, options)).map(({ outcome }) => outcome);
}

/** A draft that was rejected, and the one that followed it. */
async function redrafted(rejection, setup, options) {
  const own = await healed({ questions: [sky], ...setup });
  await reject(own.workspace, own.id, ...rejection);
  const { proposal } = await redraft(own.workspace, own.id, options);
  return { ...own, proposal, entry: await latestEntry(own.workspace) };
}

test("a waiting draft takes an entry's new wording, under the name of whoever wrote those words", async () => {
  const { workspace, entry, proposal } = await redrafted(["Clumsy", FIRST]);
  const ana = asPerson(workspace, "ana");
  expect(await amend(ana, entry, { reason: "Too clumsy", wording: FIRST })).toEqual(["unchanged"]);
  expect(await waiting(ana)).toMatchObject([
    { id: proposal.id, author: "tester", memory: [{ reason: "Too clumsy", by: "ana" }] },
  ]);
  expect(await amend(asPerson(workspace, "ben"), entry, { wording: SECOND })).toEqual(["redrafted"]);
  expect(await waiting(ana)).toMatchObject([{ author: "ben", follows: proposal.id, changes: [{ after: SECOND }] }]);
  expect(await latestEntry(ana)).toMatchObject({ actor: "tester", reasonBy: "ana", wordingBy: "ben" });
  // Neither redraft was a person's edit of a draft.
  expect((await viewMemory(ana, {})).rules).toMatchObject([{ edited: 0, rejected: 1 }]);
});

test("a wording inside a reason stays its writer's while only the rest of the reason changes", async () => {
  const { workspace, entry } = await redrafted([`Clumsy. Say: ${FIRST}`]);
  const ana = asPerson(workspace, "ana");
  await amend(ana, entry, { reason: `Very clumsy. Say: ${FIRST}` });
  expect(await waiting(ana)).toMatchObject([{ author: "tester" }]);
  await amend(ana, entry, { reason: `Very clumsy. Say: ${SECOND}` });
  expect(await waiting(ana)).toMatchObject([{ author: "ana", changes: [{ after: SECOND }] }]);
});

test("retiring an entry brings back the plain draft, and restoring it the question", async () => {
  const { workspace, entry, proposal } = await redrafted(["Clumsy"]);
  expect(proposal.status).toBe("asking");
  expect(await amend(workspace, entry, { status: "retired" })).toEqual(["redrafted"]);
  expect(await waiting(workspace)).toMatchObject([{ status: "pending", memory: [], changes: [{ after: VALUES }] }]);
  expect(await amend(workspace, entry, { reason: "Clumsy, but no matter" })).toEqual([]);
  expect(await amend(workspace, entry, { status: "active" })).toEqual(["redrafted"]);
  expect(await waiting(workspace)).toMatchObject([{ status: "asking" }]);
});

test("a gap that is no longer muted gets a draft, which is withdrawn when it is muted again", async () => {
  const { workspace, id, heal } = await healed({ questions: [sky] });
  await reject(workspace, id, "Not a catalog problem");
  const entry = await latestEntry(workspace);
  expect((await heal()).undrafted[0].problem).toContain(`tester's reason "Not a catalog problem" (${entry.id})`);
  expect((await viewMemory(workspace, {})).figures).toMatchObject({ inForce: 1, muted: 1 });
  expect(await amend(workspace, entry, { status: "retired" })).toEqual(["unmuted"]);
  expect(await waiting(workspace)).toMatchObject([{ changes: [{ after: VALUES }] }]);
  expect(await amend(workspace, entry, { status: "active" })).toEqual(["withdrawn"]);
  expect([await waiting(workspace), (await viewMemory(workspace, {})).figures.muted]).toEqual([[], 1]);
  expect(await amend(workspace, entry, { wording: FIRST })).toEqual(["unmuted"]);
  expect(await waiting(workspace)).toMatchObject([{ changes: [{ after: FIRST }] }]);
});

test("a change to the schema that was turned down returns when its entry is retired", async () => {
  const { workspace, id, heal } = await healed({
    later: "ALTER TABLE domes RENAME COLUMN site TO location",
    questions: [
      { question: "Where are the domes?", sql: "SELECT location FROM domes", answer: "SELECT site FROM domes" },
    ],
  });
  await reject(workspace, id, "It will be renamed back");
  const entry = await latestEntry(workspace);
  expect((await heal()).undrafted[0].problem).toContain(`tester's reason "It will be renamed back" (${entry.id})`);
  expect(await amend(workspace, entry, { status: "retired" })).toEqual(["unmuted"]);
  expect(await amend(workspace, entry, { status: "active" })).toEqual(["withdrawn"]);
});

test("a new standing rule reaches a model's drafts for other gaps, which a mere rejection does not", async () => {
  const drafts = ["'Clear'.", "Stored in seconds.", "In seconds."];
  const { workspace, proposals, prompts } = await healed({ questions: [sky, span], drafts });
  await reject(workspace, proposals[0].id, 'Never say "stored"');
  const entry = await latestEntry(workspace);
  expect(behindMemory(proposals[1], [entry])).toEqual([]);
  // Its model is not this workspace's own, and no draft is made without it unasked.
  expect(await amend(workspace, entry, { status: "standing" })).toEqual(["failed"]);
  expect((await redraft(workspace, proposals[1].id, MODEL)).proposal).toMatchObject({
    changes: [{ after: "In seconds." }],
    memory: [{ id: entry.id }],
  });
  expect(prompts().at(-1)).toContain('Always: Never say "stored"');
});

test("with no model, a standing rule reaches only the drafts that go against it", async () => {
  const { workspace, proposals } = await healed({ questions: [sky, span] });
  await reject(workspace, proposals[1].id, "Too technical");
  const entry = await latestEntry(workspace);
  expect(await amend(workspace, entry, { status: "standing" })).toEqual([]);
  expect(await amend(workspace, entry, { reason: 'Never say "exactly"' })).toEqual(["redrafted"]);
  expect(await waiting(workspace)).toMatchObject([{ status: "asking", gap: { column: "sky" } }]);
});

test("a person's own edit is left as it is", async () => {
  const { workspace, id, heal } = await healed({ questions: [sky] });
  const { proposal } = await edit(workspace, id, { text: FIRST });
  const entry = await latestEntry(workspace);
  for (const amendment of [{ wording: SECOND }, { status: "standing" }, { status: "retired" }])
    expect(await amend(workspace, entry, amendment)).toEqual([]);
  await heal();
  expect(await waiting(workspace)).toMatchObject([{ id: proposal.id, changes: [{ after: FIRST }] }]);
});

test.each([
  ["an edit", (workspace, id) => edit(workspace, id, { text: FIRST }), [FIRST]],
  ["an approval", approve, []],
])("%s that comes while the model is drafting again stands", async (_, decide, open) => {
  let meanwhile;
  const texts = ["'Clear'.", "Such as 'Clear'.", "For one, 'Clear'."];
  const model = await serve(async (_request, i) => {
    await meanwhile?.();
    return openai.reply({ text: texts[i], reasoning: "", confidence: 0.8 });
  });
  const { workspace, id } = await healed({ questions: [sky] });
  const drafting = asPerson({ ...workspace, place: { ...workspace.place, env: openai.env(model.url) } }, "ana");
  await reject(workspace, id, "Clumsy");
  const { proposal } = await redraft(drafting, id, MODEL);
  meanwhile = () => decide(workspace, proposal.id);
  await amend(drafting, await latestEntry(workspace), { reason: "Give an example" }, MODEL);
  expect(model.requests).toHaveLength(2);
  expect((await waiting(workspace)).map(({ changes }) => changes[0].after)).toEqual(open);
});

test("a draft whose edit is still queued is not replaced under it", async () => {
  const { workspace, entry, proposal } = await redrafted(["Clumsy", FIRST]);
  await enqueue(workspace.store, "ana", { kind: "edit", proposal: proposal.id, text: VALUES });
  expect(await amend(workspace, entry, { wording: SECOND })).toEqual(["failed"]);
  expect(await waiting(workspace)).toMatchObject([{ id: proposal.id }]);
});

test("a draft that an outage kept from following stays behind, and the next heal makes it again", async () => {
  const drafts = ["'Clear'.", "Such as 'Clear'.", { status: 500, body: {} }, "For one, 'Clear'."];
  const { workspace, entry, proposal, heal } = await redrafted(["Clumsy"], { drafts }, MODEL);
  const { affected } = await amendMemory(workspace, entry.id, { reason: "Give an example" });
  expect(await followMemory(workspace, affected, MODEL)).toMatchObject([{ outcome: "failed", outage: true }]);
  expect(behindMemory(await workspace.proposals.get(proposal.id), [await latestEntry(workspace)])).toHaveLength(1);
  expect((await heal()).proposals).toMatchObject([{ changes: [{ after: "For one, 'Clear'." }] }]);
});

test("a waiting repair goes back to the option whose rejection is retired", async () => {
  const catalog = checked("exposures", { check: "range", column: "span", min: 600 });
  const workspace = await observatory({ catalog });
  await reject(workspace, (await scan(workspace)).proposal.id, "Keep the rows");
  expect((await scan(workspace)).proposal.repair.option).not.toBe("quarantine");
  expect(await amend(workspace, await latestEntry(workspace), { status: "retired" })).toEqual(["redrafted"]);
  expect(await waiting(workspace)).toMatchObject([{ repair: { option: "quarantine" } }]);
});

test("the command line drafts again at once, names each writer, and counts only what people decided", async () => {
  const { workspace, entry } = await redrafted(["Clumsy", FIRST], { questions: [CLEAR] });
  const { run, json } = cli(workspace.place.dir, { METAMEND_USER: "ana" });
  expect((await run("memory", "edit", entry.id, "--wording", SECOND)).out).toMatch(
    /Wording +Spelt .* \(written by ana\).*tester's rejection.*The draft for exposures.sky was made again/s,
  );
  expect((await run("memory")).out).toContain("too early to say");
  await approve(workspace, (await waiting(workspace))[0].id);
  expect((await json("memory")).value).toMatchObject({
    figures: { inForce: 1, standing: 0, muted: 0, shaped: { total: 1, accepted: 1, proven: 1, rejected: 0 } },
    entries: [{ actor: "tester", wordingBy: "ana", shaped: { total: 1 } }],
  });
  // Saving what is there already is no event.
  await run("memory", "edit", entry.id, "--wording", SECOND);
  expect((await json("audit", "--by", "ana", "--kind", "memory", "--table", "EXPOSURES")).value).toMatchObject([
    { action: "memory-edited", target: "exposures.sky", text: SECOND, reason: "Clumsy" },
  ]);
  expect((await run("audit", "--search", "CLUMSY rejected")).out).toMatch(
    /^\S+ \S+ UTC +tester +rejected +exposures.sky \(p-\w+\)\n +Text +Possible values.*\n +Reason +Clumsy\n$/,
  );
  expect((await run("audit", "--search", "100%")).out).toContain("No entry matches");
});
