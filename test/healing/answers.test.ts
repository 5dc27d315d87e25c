import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { propose } from "../../src/app/healing/propose.js";
import { answer } from "../../src/app/review/answer.js";
import { approve, revert } from "../../src/app/review/decide.js";
import { tryOwnText } from "../../src/app/review/own-text.js";
import { edit } from "../../src/app/review/revise.js";
import { KINDS, kindOf } from "../../src/claims/claim.js";
import { readAnswer } from "../../src/healing/patcher/read-answer.js";
import { cli } from "../support/cli.js";
import { count, healed, textOf } from "../support/healing.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";

const at = { table: "t", column: "c" };
const text = (value) => ({ type: "text", value });
const number = (value) => ({ type: "number", value: String(value) });
const codes = {
  kind: "values",
  ...at,
  stored: [1, 2, 3].map((n) => ({ ...number(n), rows: n })),
  distinct: 3,
  needed: [],
};
const which = { kind: "superseded", table: "t", column: null, insteadOf: "t_old", phrases: [], stopped: null };
const filter = { sql: "t.c > 5", key: "k", columns: ["c"], values: [number(5)] };
const unnamed = { kind: "term", ...at, term: null, formula: null, filters: [filter], joins: [] };
const lone = { kind: "open-filter", ...at, filter, leftOut: [number(1)], per: [], through: [] };
const clock = { kind: "time-zone", ...at, hours: 10, sql: null, against: [], dayOnly: true, seen: null };
const weeks = { kind: "weeks", ...at, term: "Teaching week", starts: [{ year: "2025/26", start: "2025-09-22" }] };
const purpose = { kind: "purpose", ...at, phrases: [], insteadOf: null };
const sign = { kind: "sign", ...at, amounts: ["n"], rows: null, within: null };

const read = (claim, boxes, words) =>
  readAnswer({ ask: { ...kindOf(claim).ask(claim, ""), choices: [] }, claims: [claim] }, { boxes, text: words });

const ANSWERED = [
  [codes, { 1: " An open\n order. ", 3: "closed" }, "1 means an open order. 3 means closed."],
  [codes, { 1: "open", 2: "open" }, "1 and 2 both mean open."],
  [codes, { 1: "paid and sent", 2: "paid and sent" }, "1 means paid and sent. 2 means paid and sent."],
  [{ kind: "json-key", ...at, keys: ["n", "fmt"], uses: [] }, { n: "recipients" }, 'The key "n" holds recipients.'],
  [
    { kind: "sentinel", ...at, markers: [number(999)], missing: false },
    { 999: "no limit" },
    "999 stands for no limit.",
  ],
  [{ kind: "null-meaning", ...at, means: { phrase: null } }, { meaning: "still open" }, "NULL means still open."],
  [purpose, { holds: "the depth" }, "Holds the depth."],
  [{ ...purpose, column: null }, { holds: "a night" }, "One row is a night."],
  [
    { ...purpose, insteadOf: "d" },
    { for: '"net"', "other-for": "gross" },
    'Use c, not d, for "net". Use d for "gross".',
  ],
  [which, { which: "always" }, "Always use t, not t_old."],
  [which, { which: "depends", for: "repairs" }, 'Use t, not t_old, for "repairs".'],
  [
    { ...sign, rows: { column: "c", values: [text("G")], negated: false } },
    { these: "credit notes", others: "invoices" },
    "Rows where c is 'G' are credit notes. Rows where c is not 'G' are invoices.",
  ],
  [{ ...sign, within: { sql: "c < 0", phrase: null } }, { these: "a refund" }, "A negative value stands for a refund."],
  [unnamed, { when: "always" }, "By default, count only rows where `t.c > 5`.", { kind: "default-filter" }],
  [unnamed, { name: "big order" }, "The rows of t where `t.c > 5`.", { term: "Big order" }],
  [
    lone,
    { when: "always" },
    "By default, count only rows where `t.c > 5`, which leaves out 1.",
    { kind: "default-filter" },
  ],
  [lone, { name: "big order" }, "The rows of t where `t.c > 5`.", { kind: "term", term: "Big order" }],
  [{ ...unnamed, term: "Churn", filters: [] }, { rows: "lost accounts" }, "Counts lost accounts."],
  [clock, { cause: "day" }, "The business day starts at 14:00, and not at midnight."],
  [
    clock,
    { cause: "clock", stored: "UTC" },
    "Runs 10 hours behind the clock that reports go by: add 10 hours before taking its date or hour. Its time zone is UTC.",
  ],
  [weeks, { "2026/27": "2026-09-21" }, "Week 1 starts on Monday 2026-09-21 in 2026/27."],
];

test.each(ANSWERED)("form %#: %j, filled with %j, gives a claim and its sentence", (claim, boxes, sentence, said) => {
  expect(read(claim, boxes)).toMatchObject({ text: sentence, claims: [{ kind: claim.kind, ...said }] });
});

test("every kind that asks has a case above", () => {
  const asking = Object.keys(KINDS).filter((name) => KINDS[name].ask);
  expect([...new Set(ANSWERED.map(([{ kind }]) => kind))].sort()).toEqual(asking.sort());
});

test.each([
  [codes, {}, "box:1", "at least one"],
  [codes, { 9: "nine" }, "text", 'no box "9"'],
  [codes, { 2: "?" }, "box:2", "no words"],
  [codes, { 2: "long ".repeat(70) }, "box:2", "up to 300"],
  [which, { which: "depends" }, "box:for", "Say what t is used for"],
  [which, { which: "always", for: "repairs" }, "box:which", "empty the two boxes"],
  [which, { which: "never" }, "box:which", 'Choose "always" or "depends"'],
  [unnamed, { when: "named" }, "box:name", "what such rows are called"],
  [weeks, { "2026/27": "2026-02-30" }, "box:2026%2F27", "Give a day"],
  [weeks, { "2024/25": "2026-09-21" }, "box:2024%2F25", "too far from 2024/25"],
])("refusal %#: %j does not take %j", (claim, boxes, field, problem) => {
  expect(() => read(claim, boxes)).toThrow(
    expect.objectContaining({ field, problem: expect.stringContaining(problem) }),
  );
});

const REJECTED = {
  question: "How many exposures were rejected?",
  sql: count("grade = 'R'"),
  answer: count("grade = 'B'"),
};

async function asked() {
  const workspace = await observatory();
  await runQuestions(workspace, [REJECTED]);
  const [draft, question] = (await healRun(workspace)).proposals;
  return { workspace, draft, question, open: () => workspace.proposals.open() };
}

test("codes that are left empty are asked again, once, whatever else is drafted or approved", async () => {
  const { workspace, draft, question, open } = await asked();
  expect(question.ask.form.list.rows).toMatchObject([
    { label: "'A'", count: 3 },
    { label: "'B'", count: 1 },
    { label: "'R'", count: 3, known: { meaning: "rejected" } },
  ]);
  const given = await answer(workspace, question.id, {
    boxes: { A: "excellent, or better", B: " " },
    text: "Set at dawn.",
  });
  expect(given).toMatchObject({
    author: "tester",
    changes: [{ after: "'A' means excellent, or better. Set at dawn." }],
    claims: [{ needed: [{ values: [{ value: "A" }], meaning: "excellent, or better" }] }],
  });
  await healRun(workspace);
  const [, , rest, more] = await open();
  expect([(await open()).slice(0, 2).map(({ id }) => id), rest.ask.question, more]).toEqual([
    [draft.id, given.id],
    "What does 'B' mean in exposures.grade?",
    undefined,
  ]);
  await approve(workspace, given.id);
  await approve(workspace, (await answer(workspace, rest.id, { boxes: { B: "fair" } })).id);
  expect([await textOf(workspace, "exposures.grade"), await workspace.proposals.list(["asking"])]).toEqual([
    "'A' means excellent, or better. Set at dawn. 'B' means fair.",
    [],
  ]);
});

test("an answer follows its text when another draft is written or reverted first, and keeps its author and claims", async () => {
  const { workspace, draft, question, open } = await asked();
  const given = await answer(workspace, question.id, { boxes: { A: "fine; or better", B: "fair" } });
  const { author, wording, claims } = given;
  await approve(workspace, draft.id);
  const written = await textOf(workspace, "exposures.grade");
  expect(await open()).toMatchObject([{ status: "pending", author, wording, claims, changes: [{ before: written }] }]);
  await revert(workspace, draft.id);
  const [again] = await open();
  await approve(workspace, again.id, again.digest);
  expect(await textOf(workspace, "exposures.grade")).toBe("'A' means fine; or better. 'B' means fair.");
});

test("an answer whose text an import has changed is moved when its approval finds that", async () => {
  const { workspace, question, open } = await asked();
  const { id } = (await edit(workspace, question.id, { text: "'A' means excellent." })).proposal;
  await describeIn(workspace, column("exposures.grade", "A letter."));
  await expect(approve(workspace, id)).rejects.toThrow("stale");
  expect((await open()).find(({ author }) => author).changes[0].after).toBe("A letter. 'A' means excellent.");
});

test("a refusal names the box that earned it, and leaves the question open", async () => {
  const { workspace, question } = await asked();
  for (const [given, field] of [
    [{ boxes: { A: "excellent", B: "ask owl@example.com" } }, "box:B"],
    [{ boxes: { A: "excellent" }, text: "'Z' means lost." }, "text"],
  ])
    await expect(answer(workspace, question.id, given)).rejects.toMatchObject({ field });
  expect((await workspace.proposals.get(question.id)).status).toBe("asking");
});

test("the command line names a question's boxes, and fills them in by flags or one by one", async () => {
  const { workspace, question } = await asked();
  const { run, json, typing } = cli(workspace.place.dir);
  expect((await run("proposals", question.id)).out).toMatch(/Boxes +A\s+B\n.*metamend answer/s);
  expect(await run("answer", question.id, "--box", "Z=lost")).toMatchObject({
    code: 2,
    err: expect.stringContaining('It has "A" and "B"'),
  });
  expect((await json("answer", question.id, "--box", "A=at least snr=40")).value.wording.text).toBe(
    "'A' means at least snr=40.",
  );
  expect((await typing("s\ns\nf\n\n\nf\nfair\n\nq\n", "review")).out).toMatch(/at least one part.*'B' means fair\./s);
});

test("a doubt is answered with a yes, which is then tried, or with a no, which closes it", async () => {
  const doubted = () =>
    healed({
      questions: [{ question: "How many astronomers are there?", sql: "SELECT COUNT(*) FROM observers" }],
      agent: () => "SELECT 0",
    });
  const yes = await doubted();
  const given = await answer(yes.workspace, yes.id, { boxes: { so: "yes" } });
  expect(given).toMatchObject({
    wording: { text: 'Use observers for "astronomers".' },
    claims: [{ kind: "purpose" }],
    trial: null,
  });
  expect((await tryOwnText(yes.workspace, given.id)).proposal).toMatchObject({
    id: given.id,
    trial: { outcome: "ineffective" },
  });
  const no = await doubted();
  expect((await answer(no.workspace, no.id, { boxes: { so: "no" } })).status).toBe("rejected");
  expect((await no.heal()).proposals).toEqual([]);
});

test("a text may quote a value from inside its documents or from another column, unless that is personal", async () => {
  const workspace = await observatory({
    more: `ALTER TABLE exposures ADD extra TEXT; ALTER TABLE exposures ADD badge TEXT;
      UPDATE exposures SET extra = '{"n": 2, "fmt": "fits"}', badge = 'B-7731'`,
    catalog: column("exposures.badge", { tags: ["pii"] }),
  });
  const taken = (name, words) =>
    propose(workspace, `exposures.${name}`, { text: words }).then(
      () => true,
      ({ problem }) => problem,
    );
  expect([
    await taken("extra", "On a 'Hazy' night, the key n is the number of retries."),
    await taken("extra", "The key fmt is 'fits'."),
    await taken("grade", "'A' means best of the 'Clear' nights."),
    await taken("extra", "On a 'Stormy' night it is empty."),
    await taken("extra", "For 'B-7731' it is empty."),
    await taken("grade", "'Hazy' means rejected."),
    await taken("grade", "Either 'Clear' or 'Hazy'."),
  ]).toEqual([true, true, true, ...Array(4).fill(expect.stringContaining("not a value"))]);
});
