import { expect, test } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { approve } from "../../src/app/review/decide.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { healed, textOf } from "../support/healing.js";
import { column, describeIn, observatory } from "../support/observatory.js";

const OWNED = { tables: [{ name: "exposures", owners: ["ops"] }] };
const says = (sql, assumption) => () => ({ body: { sql, confidence: 0.1, assumptions: [assumption] } });

test.each([
  [
    "a term",
    { question: "List the deep exposures." },
    says("SELECT 1 FROM exposures", 'What is "deep"?'),
    /^What does "Deep exposures" mean/,
  ],
  [
    "a column",
    { question: "List the exposures." },
    says("SELECT snr FROM exposures", "Unsure of snr"),
    /^What does exposures.snr hold\?$/,
  ],
  [
    "codes",
    { question: "List the rejected exposures." },
    () => "SELECT id FROM exposures WHERE grade = 'rejected'",
    /^What do 'A', 'B' and 'R' mean in exposures.grade\?$/,
  ],
])(
  "where the evidence does not explain %s, the owner is asked, and no model guesses",
  async (_, question, agent, asked) => {
    const { proposals, prompts, workspace, id, heal } = await healed({
      catalog: OWNED,
      questions: [question],
      agent,
      drafts: ["A guess."],
    });
    expect(proposals[0]).toMatchObject({
      status: "asking",
      changes: [],
      ask: { question: expect.stringMatching(asked), of: ["ops"] },
    });
    await expect(approve(workspace, id)).rejects.toThrow("asks a question");
    expect([prompts(), (await heal()).proposals[0].id]).toEqual([[], id]);
  },
);

test("an answer is guarded, tried and sealed like any draft", async () => {
  const agent = ({ context }) =>
    `SELECT id FROM exposures WHERE grade = '${/'(\w)' means rejected/.exec(context)?.[1] ?? "rejected"}'`;
  const { workspace, id, heal } = await healed({ questions: [{ question: "List the rejected exposures." }], agent });
  await expect(edit(workspace, id, { text: "'X' means rejected." })).rejects.toThrow("not a value");
  const { proposal } = await edit(workspace, id, { text: "'R' means rejected." });
  expect(proposal).toMatchObject({
    status: "pending",
    author: "tester",
    follows: id,
    trial: { outcome: "effective", checked: false },
  });
  await expect(edit(workspace, id, { text: "Late." })).rejects.toThrow("already superseded");
  expect((await heal()).proposals[0].id).toBe(proposal.id);
  expect((await approve(workspace, proposal.id, proposal.digest)).proposal.proof.outcome).toBe("PASSED");
});

test("a table gets an owner once a question waits for one, and the reviewer picks one of the catalog's", async () => {
  const catalog = {
    tables: [
      { name: "targets", owners: ["ops"] },
      { name: "domes", owners: ["science"] },
    ],
  };
  expect((await healed({ catalog })).proposals).toHaveLength(1);
  const questions = [
    { question: "How many exposures were rejected?", sql: "SELECT COUNT(*) FROM exposures WHERE grade = 'R'" },
  ];
  const { workspace, proposals } = await healed({ catalog, questions });
  const { id, ask } = proposals[2];
  expect(ask).toMatchObject({ question: "Who owns exposures?", choices: ["science", "ops"] });
  await expect(edit(workspace, id, { text: "Me." })).rejects.toThrow("takes --owner");
  await expect(edit(workspace, id, { owner: "nobody" })).rejects.toThrow("Choose ops or science");
  expect((await edit(workspace, id, { owner: "Science" })).proposal.changes).toMatchObject([
    { kind: "owner", after: "science" },
  ]);
});

test("propose heals a failure that the referee blamed on the agent", async () => {
  const question = {
    question: "What is the median snr?",
    sql: "SELECT snr FROM exposures ORDER BY snr LIMIT 1 OFFSET 3",
  };
  const agent = ({ context }) => (context.includes("skewed") ? question.sql : "SELECT AVG(snr) FROM exposures");
  const { workspace, proposals } = await healed({ questions: [question, { ...question, holdout: true }], agent });
  expect(proposals).toEqual([]);
  await expect(propose(workspace, "exposures.snrr", { text: "x" })).rejects.toThrow("Did you mean exposures.snr?");
  await expect(propose(workspace, "exposures.snr", { text: "x", questions: ["q2"] })).rejects.toThrow("held out");
  const { proposal } = await propose(workspace, "Exposures.SNR", { text: "It is skewed." });
  expect(proposal).toMatchObject({
    questions: ["q1"],
    trial: { outcome: "effective" },
    changes: [{ table: "exposures", column: "snr" }],
  });
  expect((await approve(workspace, proposal.id)).proposal.proof.outcome).toBe("PASSED");
  await expect(propose(workspace, "exposures.snr", { text: "It is skewed." })).rejects.toThrow("already has that");
});

test("propose needs no run, defines terms, and replaces text only when told to", async () => {
  const workspace = await observatory({ catalog: column("exposures.sky", "Old.") });
  const afters = async (...args) => (await propose(workspace, ...args)).proposal.changes.map(({ after }) => after);
  expect(await afters("exposures.sky", { text: "New." })).toEqual(["Old. New."]);
  expect(await afters("exposures.sky", { text: "New.", replace: true })).toEqual(["New."]);
  expect(await afters("exposures", { term: "Yield", text: "`frames - lost`." })).toEqual(["`frames - lost`.", "Yield"]);
});

test.each(["the patcher's", "a person's"])("%s stale proposal is drafted again in one step", async (whose) => {
  const { workspace, id: drafted } = await healed();
  const id =
    whose === "a person's" ? (await edit(workspace, drafted, { text: "Such as 'Clear'." })).proposal.id : drafted;
  await expect(redraft(workspace, id)).rejects.toThrow("It is pending");
  await describeIn(workspace, column("exposures.sky", "The weather."));
  await expect(approve(workspace, id)).rejects.toThrow(`metamend redraft ${id}`);
  const { proposal } = await redraft(workspace, id);
  expect([proposal.follows, proposal.trial.outcome, (await redraft(workspace, id)).proposal.id]).toEqual([
    id,
    "effective",
    proposal.id,
  ]);
  await approve(workspace, proposal.id);
  expect(await textOf(workspace, "exposures.sky")).toMatch(
    whose === "a person's" ? /^The weather\. Such as/ : /^The weather\. Possible/,
  );
});

test.each(["Auto-generated surrogate key; never reused.", "TODO check VAT. In cents, never negative."])(
  "%j is no placeholder, and is kept",
  async (text) => {
    const workspace = await observatory({ catalog: column("exposures.id", text) });
    expect((await propose(workspace, "exposures.id", { text: "More." })).proposal.changes[0].after).toBe(
      `${text} More.`,
    );
  },
);

test("a pending proposal that the budget left untried gets its trial from a redraft", async () => {
  const { workspace } = await healed();
  const { proposal } = await propose(workspace, "exposures.sky", { text: "Such as 'Clear'.", budget: 1 });
  expect([proposal.trial, (await redraft(workspace, proposal.id)).proposal.trial.outcome]).toEqual([null, "effective"]);
  expect((await workspace.proposals.get(proposal.id)).status).toBe("superseded");
});
