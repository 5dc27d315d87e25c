import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { approve } from "../../src/app/review/decide.js";
import { edit } from "../../src/app/review/revise.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { CLEAR, count, healed, SPAN, textOf } from "../support/healing.js";
import { observatory, runQuestions } from "../support/observatory.js";

const VAGUE = {
  question: "How many exposures were rejected after midnight storms?",
  sql: count("grade = 'R'"),
  answer: count("grade = 'B'"),
};

test("the known part is proposed, the rest is asked with its evidence, and the answer becomes a claim", async () => {
  const later = `ALTER TABLE exposures ADD taken DATE; UPDATE exposures SET taken = '2025-03-0' || id`;
  const workspace = await observatory({ more: later });
  await runQuestions(workspace, [{ ...VAGUE, question: "How many exposures were rejected?" }]);
  const [draft, question] = (await healRun(workspace)).proposals;
  expect(question).toMatchObject({
    status: "asking",
    gap: { rule: "owner-question" },
    evidence: ["'A' is in 3 rows, from 2025-03-01 to 2025-03-07.", "'B' is in 1 row, from 2025-03-04 to 2025-03-04."],
  });
  await approve(workspace, draft.id);
  expect((await healRun(workspace)).proposals.map(({ id }) => id)).toEqual([question.id]);
  const { proposal } = await edit(workspace, question.id, { text: "'A' means excellent; 'B' means fair." });
  const { claims } = (await approve(workspace, proposal.id)).proposal;
  expect(claims[0].needed.map(({ values, meaning }) => `${values[0].value} ${meaning}`)).toEqual([
    "A excellent",
    "B fair",
  ]);
  expect(await textOf(workspace, "exposures.grade")).toMatch(
    /'R' means rejected\. 'A' means excellent; 'B' means fair\.$/,
  );
});

test("a model names what the rules could not, in the question's words alone", async () => {
  const { proposals, prompts } = await healed({
    questions: [VAGUE],
    drafts: [
      { names: ["ruined"], text: "'R' means ruined." },
      { names: ["rejected"], text: "'R' means <name 1>." },
      { names: ["rejected"], text: "'R' means rejected." },
    ],
  });
  expect(prompts()[0]).toContain("Name 1: what 'R' in grade stands for. Not known yet");
  expect(prompts()[1]).toContain("name 1 has a word that none of the questions has");
  expect(proposals).toMatchObject([
    { changes: [{ after: "'R' means rejected." }], claims: [{ needed: [{ meaning: "rejected" }] }] },
    { ask: { question: "What do 'A' and 'B' mean in exposures.grade?" } },
  ]);
});

test("a model that finds no name leaves it to the owner", async () => {
  const { proposals } = await healed({ questions: [VAGUE], drafts: [{ names: ["?"], text: "" }] });
  expect(proposals).toMatchObject([{ ask: { question: "What do 'A', 'B' and 'R' mean in exposures.grade?" } }]);
});

test("a model's name for a term decides where it goes, and an edit follows it there", async () => {
  const { workspace, proposals, id } = await healed({
    questions: [{ question: "How many deep exposures are there?", sql: count("snr > 60"), answer: count("snr > 6") }],
    drafts: [{ names: ["deep exposure"], text: "An exposure with `exposures.snr > 60`." }],
  });
  expect(proposals[0].changes[0]).toMatchObject({ kind: "term", name: "Deep exposure" });
  expect((await edit(workspace, id, { text: "One with `snr > 60`." })).proposal.changes[0].name).toBe("Deep exposure");
});

test("a long wording passes if it adds nothing, and one that turns the fact round does not", async () => {
  const long =
    "The span is stored in seconds, so anybody who wants to report it in minutes has to divide by 60 first, whether for a total, an average or a single exposure.";
  const { proposals, prompts } = await healed({
    questions: [{ ...SPAN, answer: "SELECT SUM(span) FROM exposures" }],
    drafts: ["In seconds: multiply by 60 for minutes.", long],
  });
  expect([prompts()[1], proposals[0].changes[0].after]).toEqual([expect.stringContaining("says the opposite"), long]);
});

test.each([
  [
    "is asked about, where no trial supports it",
    () => "SELECT 0",
    {
      status: "asking",
      changes: [],
      ask: { question: expect.stringMatching(/^Is this so\? Use observers for "astronomers"/) },
    },
  ],
  [
    "is proposed, where one does",
    ({ context }) => (context.includes("astronomers") ? "SELECT COUNT(*) FROM observers" : "SELECT 0"),
    { status: "pending", trial: { outcome: "effective" } },
  ],
])("a draft that rests on words alone %s", async (_, agent, proposal) => {
  const { proposals, heal, id } = await healed({
    questions: [{ question: "How many astronomers are there?", sql: "SELECT COUNT(*) FROM observers" }],
    agent,
  });
  expect(proposals[0]).toMatchObject(proposal);
  expect(await heal()).toMatchObject({ proposals: [{ id }], usage: { calls: 0 } });
});

test("a value that the agent took for a personal one makes no draft, and the warehouse is not blamed", async () => {
  const workspace = await observatory();
  const answer = count("sky = 'clear' AND id NOT IN (SELECT id FROM observers WHERE email = 'Clear')");
  await runQuestions(workspace, [{ ...CLEAR, answer }]);
  expect(await healRun(workspace)).toMatchObject({
    proposals: [],
    undrafted: [{ problem: expect.stringContaining("compared it with a personal column") }],
  });
});

test("nothing is drafted once the warehouse has stopped bearing it out", async () => {
  const workspace = await observatory();
  await runQuestions(workspace, [{ ...CLEAR, answer: count("sky = 'clear'") }]);
  await runScript("sqlite", `${workspace.place.dir}/log.db`, "UPDATE exposures SET sky = LOWER(sky)");
  expect(await healRun(workspace)).toMatchObject({
    proposals: [],
    undrafted: [{ problem: "The warehouse no longer bears it out." }],
  });
});
