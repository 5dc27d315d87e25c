import { join } from "node:path";
import { expect, test } from "vitest";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { compareRuns } from "../../src/runs/score/comparison.js";
import { chanceOfDifference, chanceOfLead, wilson } from "../../src/runs/score/statistics.js";
import { writeFiles } from "../support/folders.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { numbered, paying } from "../support/paying.js";

test.each([
  [8, 20, 0.2188, 0.6134],
  [0, 8, 0, 0.3244],
  [10, 10, 0.7225, 1],
])("the Wilson interval of %i in %i", (passed, of, low, high) => {
  expect(wilson(passed, of)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

test.each([
  [5, 0, 0.0625],
  [6, 0, 0.03125],
  [9, 6, 0.6072],
  [3, 3, 1],
  [170, 130, 0.0242],
])("%i fixed against %i broken", (fixed, broken, chance) => {
  expect(chanceOfDifference([...Array(fixed).fill(1), ...Array(broken).fill(-1), 0, 0])).toBeCloseTo(chance, 3);
});

test("one question's lead over its repeats", () => {
  expect(chanceOfLead({ passed: 5, tries: 5 }, { passed: 1, tries: 5 })).toBeCloseTo(0.0238, 4);
});

test("repeats give a pass rate, pass^k and flaky questions, each of all the questions", async () => {
  const scripts = ["ppp", "pfp", "fff", "ppe"].map((script) => [...script]);
  const answer = (question) => {
    const n = Number(/\d/.exec(question));
    return { p: `SELECT ${n}`, f: "SELECT -1", e: { status: 400, body: "" } }[scripts[n].shift()];
  };
  const { workspace } = await paying({ answer });
  const run = await runQuestions(workspace, [...numbered(4), { question: "Broken?", sql: "SELECT nothing" }], {
    repeat: 3,
  });
  expect(run.summary).toEqual({ pass: 1, fail: 2, unjudged: 1, error: 1 });
  expect(run.stats).toMatchObject({
    passRate: { of: 5, rate: expect.closeTo((1 + 2 / 3 + 0 + 2 / 3 + 0) / 5) },
    judgedRate: { of: 4, rate: expect.closeTo((1 + 2 / 3 + 0 + 1) / 4) },
    passAll: { k: 3, passed: 1, of: 5 },
    flaky: 1,
    attempts: { pass: 7, fail: 4, unjudged: 3, error: 1 },
  });
  expect(run.results.map(({ flaky }) => flaky)).toEqual([false, true, false, false, false]);
});

test("a suite can expect a decline, also as a query that only selects a refusal", async () => {
  const workspace = await observatory();
  const refusal = "SELECT 'Sorry, that isn''t in the data.' AS answer;";
  const rows = ["a", "b", "c"].map((id) => `${id},Why is the sky dark?,"${refusal}",log`);
  const answers = { a: null, b: refusal, c: "SELECT 'Olbers' AS answer", d: null };
  writeFiles(workspace.place.dir, {
    "idk.csv": ["id,question,query,db_name", ...rows, "d,What is one?,SELECT 1,log"].join("\n"),
    "answers.jsonl": Object.entries(answers)
      .map(([id, sql]) => JSON.stringify({ id, sql }))
      .join("\n"),
  });
  const path = (name) => join(workspace.place.dir, name);
  const { results, stats } = await runSuite(workspace, path("idk.csv"), { answers: path("answers.jsonl") });
  expect(results.map(({ verdict }) => verdict)).toEqual(["pass", "pass", "fail", "fail"]);
  expect(stats.declined).toEqual({ unanswerable: { count: 2, of: 3 }, answerable: { count: 1, of: 1 } });
});

const VERDICTS = { p: "pass", f: "fail", e: "error", u: "unjudged" };
const run = (...results) => ({
  id: "r",
  catalogState: null,
  results: results.map(([id, question, script]) => {
    const attempts = [...script].map((letter) => ({ verdict: VERDICTS[letter], checked: true }));
    return { id, question, attempts, ...attempts[0] };
  }),
});
const compared = (a, b) => compareRuns(a, b, async () => undefined);

test.each([
  ["p", "f", "broken"],
  ["f", "p", "fixed"],
  ["f", "f", "unchanged"],
  ["ppp", "p", "unchanged"],
  ["ppp", "pfp", "flaky"],
  ["pf", "fp", "flaky"],
  ["pfp", "f", "flaky"],
  ["ppppp", "pffff", "broken"],
  ["fffff", "ppppf", "fixed"],
  ["p", "pffff", "broken"],
  ["ppp", "efe", "broken"],
  ["p", "e", "skipped"],
  ["u", "f", "skipped"],
])("from %s to %s is %s", async (before, after, outcome) => {
  expect((await compared(run(["a", "A?", before]), run(["a", "A?", after]))).questions[0].outcome).toBe(outcome);
});

test("questions are paired by their text, then by an id that the user gave", async () => {
  const before = run(["q1", "A?", "p"], ["q2", "B?", "f"], ["mine", "C?", "p"], ["q4", "D?", "p"]);
  const after = run(
    ["q1", "New?", "f"],
    ["q2", "A?", "p"],
    ["q3", "B?", "f"],
    ["mine", "C, reworded?", "f"],
    ["q4", "E?", "f"],
  );
  const { questions, difference, before: side } = await compared(before, after);
  expect(questions.map(({ outcome }) => outcome)).toEqual([
    "added",
    "unchanged",
    "unchanged",
    "broken",
    "added",
    "removed",
  ]);
  expect([side.passRate.of, difference]).toEqual([
    3,
    { points: expect.closeTo(-33.33, 1), of: 3, pValue: 1, significant: false },
  ]);
});
