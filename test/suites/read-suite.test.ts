import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { newQuestion } from "../../src/suites/question.js";
import { readAnswers } from "../../src/suites/read-answers.js";
import { readSuite } from "../../src/suites/read-suite.js";
import { savedForms, workbook } from "../support/saved-forms.js";
import { scratchFile } from "../support/scratch.js";

const read = (name, content, options) =>
  readSuite(scratchFile(name, content), { maxQuestions: 100, maxMegabytes: 1, ...options });

const ITEMS = [
  { id: 7, question: "Où est le café, “vraiment”?", sql: "SELECT 'a;b',\n2", tags: ["x", "y"] },
  { id: "b", question: "Second?", rows: [[1, "a"]], holdout: true },
];
const QUESTIONS = [
  newQuestion({ ...ITEMS[0], id: "7", sql: [ITEMS[0].sql] }),
  newQuestion({ ...ITEMS[1], rows: [[{ integer: "1" }, "a"]] }),
];
const LINES = ITEMS.map((item) => JSON.stringify(item));
const CSV = [
  ["ID", "Question", "Expected SQL", "rows", "Holdout", "tags"],
  ["7", ITEMS[0].question, ITEMS[0].sql, "", "", "x, y"],
  ["b", "Second?", "", '[[1, "a"]]', "TRUE", ""],
];

test.each([
  ["YAML", "s.yaml", stringify({ questions: ITEMS })],
  ["a bare YAML list with BOM and CRLF", "s.YML", `\uFEFF${stringify(ITEMS).replaceAll("\n", "\r\n")}`],
  ["JSON", "s.json", JSON.stringify({ questions: ITEMS })],
  ["JSON with a comment and a last comma", "s.json", `// mine\n[\n${LINES.join(",\n")},\n]`],
  ["JSON Lines with blank lines", "s.jsonl", `${LINES.join("\r\n\r\n")}\n`],
  ["JSON Lines named .json", "s.json", LINES.join("\n")],
  ...Object.entries(savedForms(CSV)).map(([form, content]) => [`CSV with ${form}`, "s.csv", content]),
])("reads %s", async (_, name, content) => {
  expect(await read(name, content)).toMatchObject({ questions: QUESTIONS, notes: [] });
});

test("a list or a map in a row is one cell, with every digit of its numbers", async () => {
  const { questions } = await read("s.yaml", "- question: a\n  rows: [[[9007199254740993, x], {k: [1.5, null]}, {}]]");
  expect(questions[0].rows).toEqual([['[9007199254740993, "x"]', '{"k": [1.5, null]}', "{}"]]);
});

test("reads a workbook, below a title and across its sheets", async () => {
  const content = await workbook({
    Notes: [["Read me"]],
    One: [["My suite"], [], CSV[0], [7, ...CSV[1].slice(1)]],
    Two: [CSV[0], CSV[2].with(4, true)],
  });
  expect(await read("s.xlsx", content)).toMatchObject({ questions: QUESTIONS, notes: [] });
  await expect(read("s.xlsx", await workbook({ One: [["id", "question"], [], [1, ""]] }))).rejects.toThrow(
    's.xlsx[One]:3: "question" is missing',
  );
  await expect(read("s.xlsx", "text")).rejects.toThrow("not a readable .xlsx workbook");
});

test("Defog's cells hold several queries and choices of columns", async () => {
  const query = "SELECT {a, f(b, c)}, count(*) FROM t WHERE x = '{;}' GROUP BY {};SELECT 1;";
  const { questions } = await read(
    "q.csv",
    `question,query,db_name,query_category,instructions\nHow?,"${query}",d,group_by,a hint`,
  );
  const choices = ["a", "f(b, c)", "a, f(b, c)"].map(
    (list) => `SELECT ${list}, count(*) FROM t WHERE x = '{;}' GROUP BY ${list}`,
  );
  expect(questions).toEqual([newQuestion({ id: "q1", question: "How?", sql: [...choices, "SELECT 1"] })]);
});

test("ids keep their spelling, and default to the position", async () => {
  const { questions } = await read("s.yaml", "- {id: 007, question: a}\n- {id: 1.10, question: b}\n- {question: c}");
  expect(questions.map(({ id }) => id)).toEqual(["007", "1.10", "q3"]);
});

describe("a benchmark's file", () => {
  const file = JSON.stringify([
    { question_id: 1, db_id: "one", question: "a", evidence: "the hint", SQL: "SELECT 1", difficulty: "simple" },
    { question_id: 1, db_id: "two", question: "b", query: "SELECT 2", sql: { select: [] } },
  ]);

  test("is read without its hints", async () => {
    expect(await read("dev.json", file, { db: "one" })).toMatchObject({
      questions: [newQuestion({ id: "1", question: "a", sql: ["SELECT 1"] })],
      notes: [],
    });
    expect((await read("dev.json", file, { db: "two" })).questions[0].sql).toEqual(["SELECT 2"]);
  });

  test("needs --db where it covers several databases", async () => {
    await expect(read("dev.json", file)).rejects.toThrow("Choose one with --db: one, two.");
    await expect(read("dev.json", file, { db: "three" })).rejects.toThrow('no question has the db_id "three"');
  });
});

test("a field of the user's own is ignored with a note", async () => {
  expect((await read("s.yaml", "- {question: a, author: me}")).notes).toEqual([
    expect.stringContaining('ignored "author"'),
  ]);
});

test.each([
  ["s.yaml", "questions:\n  - question: a\n  - question: [b\n", /s.yaml:\d: not valid YAML/],
  ["s.yaml", "- question: Note: this\n", /s.yaml:1: .*Put quotes around/],
  [
    "s.yaml",
    "- id: 1\n  question: a\n- question: b\n  id: '1'\n",
    /s.yaml:4: duplicate id "1". It is first used on line 1/,
  ],
  ["s.yaml", "- question: a\n- sql: SELECT 1\n", /s.yaml:2: "question" is missing/],
  ["s.yaml", "- question: a\n  holdot: true\n", /s.yaml:2: unknown field "holdot". Did you mean "holdout"/],
  ["s.yaml", "- question: a\n  holdout: maybe\n", /s.yaml:2: "holdout" is not valid: expected true or false/],
  ["s.yaml", "- question: a\n  rows: [1, 2]\n", /s.yaml:2: .*expected a list of rows/],
  ["s.yaml", "- question: a\n  rows: [[1], [1, 2]]\n", /s.yaml:2: .*rows differ in length/],
  ["s.yaml", "- question: a\n  rows: [[1]]\n  sql: SELECT 1\n", /s.yaml:1: give only one of/],
  ["s.yaml", "tests: []\n", /s.yaml:1: expected a list, or "questions"/],
  ["s.yaml", "questions: []\n", /has no questions/],
  ["s.yaml", " \n", /the file is empty/],
  ["s.json", '[\n{"question": "a"}\n{"question": "b"}]', /s.json:3: not valid JSON: comma expected/],
  ["s.jsonl", '{"question": "a"}\n\n{"question": }', /s.jsonl:3: not valid JSON/],
  ["s.csv", "id,text\n1,a\n", /s.csv:1: no header row with a "question" column/],
  ["s.csv", 'question,sql\n"a\nb",SELECT 1\nc,SELECT 1, 2\n', /s.csv:4: this row has 3 cells/],
  ["s.txt", "a", /unknown format/],
  ["s.csv", Buffer.from([0x50, 0x4b, 3, 4, 0, 0]), /not a text file/],
  ["s.yaml", "- question: a\n".repeat(101), /more than 100 questions. Raise limits.suiteQuestions/],
  ["s.yaml", "#".repeat(2 ** 20 + 1), /larger than 1 MB. Raise limits.suiteMegabytes/],
])("refuses bad file %#", async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

describe("answers", () => {
  const listed = ["1", "2", "3", "8"].map((id) => ({ id }));
  const suite = { questions: listed.slice(0, 3), listed, unnamed: new Set() };
  const answers = (content) =>
    readAnswers(scratchFile("a.jsonl", content), suite, { suiteMegabytes: 1, suiteQuestions: 4 });

  test("match ids as text, and report what is left over", async () => {
    const { sql, notes } = await answers(
      '{"id": 1, "sql": "SELECT 1"}\n{"id": "2", "sql": null}\n{"id": 3, "sql": "a"}\n{"id": 9, "sql": ""}',
    );
    expect([...sql]).toEqual([
      ["1", "SELECT 1"],
      ["2", null],
      ["3", "a"],
    ]);
    expect(notes).toEqual([expect.stringMatching(/ignored 1 answer .* "9"/)]);
  });

  test.each([
    ['{"id": 1, "sql": "a"}\n{"id": "1", "sql": "b"}', /a.jsonl:2: duplicate id "1"/],
    ['{"id": 1, "answer": "a"}', /a.jsonl:1: "sql" is missing/],
    ['{"id": 1, "sql": "a"}\n'.repeat(5), /more than 4 answers/],
    [
      '{"id": 0, "sql": "a"}\n{"id": 1, "sql": "b"}\n{"id": 2, "sql": "c"}',
      /a.jsonl:1: the suite has no "0", and its "3"/,
    ],
    ['{"sql": "a"}', /a.jsonl:1: "id" is missing/],
    ['{"id": "q1", "sql": "a"}', /ids look like "1" and these like "q1"/],
  ])("refuse %s", async (content, message) => await expect(answers(content)).rejects.toThrow(message));
});
