import { join } from "node:path";
import { expect, test } from "vitest";
import { readyAnswers } from "../../src/agent/ready-answers.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { resultDetail } from "../../src/app/runs/results.js";
import { resumeRun, runSuite } from "../../src/app/runs/run-suite.js";
import { readAnswers } from "../../src/suites/read-answers.js";
import { writeFiles } from "../support/folders.js";
import { column, observatory } from "../support/observatory.js";
import { workbook } from "../support/saved-forms.js";
import { scratchFile } from "../support/scratch.js";
import { serve } from "../support/server.js";

const jsonl = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const numbered = (records) => records.map((record, i) => ({ id: `a${i + 1}`, sql: "SELECT 1", ...record }));
const lines = (field, ...values) => jsonl(numbered(values.map((value) => ({ [field]: value }))));
const rows = (headings, ...cells) => [
  ["id", "sql", ...headings],
  ...cells.map((row, i) => [`a${i + 1}`, "SELECT 1", ...[row].flat()]),
];
const csv = (...table) =>
  rows(...table)
    .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(","))
    .join("\n");

async function read(name, content, ids = ["a1", "a2", "a3", "a4", "a5", "a6"]) {
  const listed = ids.map((id) => ({ id }));
  const suite = { questions: listed, listed, unnamed: new Set() };
  const { answers, notes } = readyAnswers(
    await readAnswers(scratchFile(name, await content), suite, { suiteMegabytes: 1, suiteQuestions: 9 }),
  );
  return { answers: [...answers.values()], notes: notes.map((note) => note.slice(note.indexOf(name))) };
}

test.each([
  ["confidence", "a.jsonl", lines("confidence", 0.25, 1, 0, null, "0.9", undefined), [0.25, 1, 0, null, 0.9, null]],
  ["confidence", "a.yaml", "- { id: a1, sql: SELECT 1, Confidence: 1 }", [1]],
  ["confidence", "a.csv", csv(["Confidence"], "0.25", "0,5", "57.7 %", "", "1E-2"), [0.25, 0.5, 0.577, null, 0.01]],
  ["confidence", "a.xlsx", workbook({ Answers: rows(["confidence"], "0.25", "85%") }), [0.25, 0.85]],
  [
    "assumptions",
    "a.jsonl",
    lines("assumptions", ["a", " ", "b"], "a\nb", "[a]", null),
    [["a", "b"], ["a\nb"], ["[a]"], []],
  ],
  [
    "assumptions",
    "a.csv",
    csv(["assumptions"], '["a, b", "c"]', `['a', "'R' is b"]`, "a; b\n\nc", "[sky: clear]", "[]", ""),
    [["a, b", "c"], ["a", "'R' is b"], ["a; b", "c"], ["[sky: clear]"], [], []],
  ],
  ["steps", "a.jsonl", lines("steps", [{ tool: "t", rows: 2 }], null), [[{ tool: "t", rows: 2 }], undefined]],
  ["steps", "a.csv", csv(["Steps"], '[{"tool": "t", "rows": 2}]', ""), [[{ tool: "t", rows: 2 }], undefined]],
  ["context", "a.jsonl", lines("context", "Table t\n", "", null, undefined), ["Table t\n", null, null, null]],
  ["context", "a.csv", csv(["dialect", "context"], ["sqlite", "Table t\n- c"], ["sqlite", ""]), ["Table t\n- c", null]],
])("reads %s from %s", async (field, name, content, expected) => {
  const { answers, notes } = await read(name, content);
  expect([answers.map((answer) => answer[field]), notes]).toEqual([expected, []]);
});

test.each([
  [
    "confidence",
    "a.csv",
    csv(["confidence"], "0.5", "high", "n/a"),
    [0.5, null, null],
    'a.csv:3: ignored "confidence" here and in 1 other answer. It must be a number from 0 to 1',
  ],
  ["confidence", "a.jsonl", lines("confidence", { sql: 1 }, 0.5), [null, 0.5], 'a.jsonl:1: ignored "confidence". It'],
  ["confidence", "a.csv", csv(["confidence"], "1", "5"), [null, null], 'a.csv:3: ignored "confidence" in every answer'],
  ["confidence", "a.jsonl", lines("confidence", 0, -2.5), [null, null], "-2.5 is not on a scale from 0 to 1"],
  ["confidence", "a.csv", csv(["confidence", "confidence"], ["0.1", "0.9"]), [null], "the header has it twice"],
  ["assumptions", "a.jsonl", lines("assumptions", [{ text: "a" }], ["b"]), [[], ["b"]], "text, or a list of texts"],
  ["context", "a.jsonl", lines("context", ["chunk"], "Table t"), [null, "Table t"], 'a.jsonl:1: ignored "context"'],
  ["steps", "a.csv", csv(["Steps"], "3"), [undefined], 'a.csv:2: ignored "steps". It must be a list'],
  ["context", "a.csv", csv(["Context"], "Asked by finance"), [null], 'only beside a "dialect" column'],
  ["context", "a.xlsx", workbook({ Answers: rows(["Context"], "For the board") }), [null], 'beside a "dialect" column'],
  ["context", "a.csv", csv(["dialect", "context"], ["sqlite", "x".repeat(32_767)]), [null], "cuts a cell"],
])("keeps the SQL, and says why it leaves out a %s of %s", async (field, name, content, expected, note) => {
  const { answers, notes } = await read(name, content);
  expect(answers.map((answer) => [answer.sql, answer[field]])).toEqual(expected.map((value) => ["SELECT 1", value]));
  expect(notes).toEqual([expect.stringContaining(note)]);
});

test("another scale shows in an answer to a question that is not run", async () => {
  const { answers } = await read("a.jsonl", lines("confidence", 1, 4), ["a1"]);
  expect(answers.map(({ confidence }) => confidence)).toEqual([null]);
});

async function project(questions, answers, setup) {
  const workspace = await observatory(setup);
  const [suite, file] = ["suite.jsonl", "a.jsonl"].map((name) => join(workspace.place.dir, name));
  writeFiles(workspace.place.dir, { "suite.jsonl": jsonl(numbered(questions)), "a.jsonl": jsonl(numbered(answers)) });
  return { workspace, suite, score: (options) => runSuite(workspace, suite, { answers: file, ...options }) };
}

const said = ({ results }) =>
  results.map(({ verdict, confidence, assumptions, context, diagnosis }) => ({
    ...{ verdict, confidence, assumptions, context },
    cause: diagnosis?.cause,
  }));

test("a line is judged, diagnosed and cut to size as the same reply from an agent is, and stays so", async () => {
  const rejected = "SELECT COUNT(*) FROM exposures WHERE grade = 'R'";
  const guess = "SELECT COUNT(*) FROM exposures WHERE grade = 'rejected'";
  const legend = "'A' means good, 'B' means fair, 'R' means rejected.";
  const questions = [
    { question: "How many exposures were rejected?", sql: rejected },
    { question: "Count the rejected exposures.", sql: rejected },
    { question: "How many domes?", sql: null },
    { question: "One?" },
  ];
  const answers = [
    { sql: guess, confidence: 0.7, assumptions: ["grade is a word"], context: "Table exposures: id, grade" },
    { sql: guess, context: `Table exposures: id, grade. ${legend}` },
    { sql: "SELECT 3", confidence: 0.2, context: "a\0b" },
    { sql: "SELECT 1", assumptions: Array(60).fill("x".repeat(1500)), context: "x".repeat(1_000_001) },
  ];
  const { workspace, suite, score } = await project(questions, answers, { catalog: column("exposures.grade", legend) });
  const run = await score();
  expect(said(run)).toMatchObject([
    { confidence: 0.7, assumptions: ["grade is a word"], context: { from: "agent" }, cause: "left-out-of-context" },
    { confidence: null, cause: "ignored-context" },
    { verdict: "fail", confidence: 0.2 },
    { verdict: "pass", assumptions: Array(50).fill(`${"x".repeat(999)}…`), context: null },
  ]);
  const { url } = await serve(({ body }) => ({
    body: answers[questions.findIndex(({ question }) => question === body.question)],
  }));
  expect(said(await runSuite(workspace, suite, { agent: url }))).toEqual(said(run));

  const stopped = await score({ signal: AbortSignal.abort() });
  expect(stopped.status).not.toBe("finished");
  expect(said(await resumeRun(workspace, stopped.id, {}))).toEqual(said(run));

  writeFiles(workspace.place.dir, { "a.jsonl": "" });
  const again = await rescore(workspace, run.id, {});
  expect(said(again)).toEqual(said(run));
  expect((await resultDetail(workspace, again, "a1")).contextText).toBe(answers[0].context);
});

test("without a context, what the agent saw is not known, and a note on a field reaches the user", async () => {
  const { workspace, score } = await project([{ question: "One?" }], [{ confidence: "high" }]);
  const notes = [];
  const run = await score({ onNote: (note) => notes.push(note) });
  for (const made of [run, await rescore(workspace, run.id, {})])
    expect(said(made)).toEqual([{ verdict: "pass", confidence: null, assumptions: [], context: null }]);
  expect(notes).toEqual([expect.stringContaining('a.jsonl:1: ignored "confidence"')]);
});
