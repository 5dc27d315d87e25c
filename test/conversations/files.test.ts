import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readyAnswers } from "../../src/agent/ready-answers.js";
import { newQuestion } from "../../src/suites/question.js";
import { readAnswers } from "../../src/suites/read-answers.js";
import { readSuite } from "../../src/suites/read-suite.js";
import { writeSuite } from "../../src/suites/write-suite.js";
import { savedForms, workbook } from "../support/saved-forms.js";
import { scratchFile } from "../support/scratch.js";

const read = async (name, content) =>
  readSuite(scratchFile(name, await content), { maxQuestions: 100, maxMegabytes: 1 });
const lines = (items) => items.map((item) => JSON.stringify(item)).join("\n");

const ITEMS = [
  { id: 2, question: "And by dome?", follows: 1 },
  { id: 1, question: "How many that year?", ambiguous: true, clarification: 2025 },
  { id: 3, question: "And by band?", follows: 1, ambiguous: false, clarification: "" },
];
const QUESTIONS = [
  newQuestion({ id: "2", question: "And by dome?", follows: "1" }),
  newQuestion({ id: "1", question: "How many that year?", ambiguous: true, clarification: "2025" }),
  newQuestion({ id: "3", question: "And by band?", follows: "1" }),
];
const TABLE = [
  ["ID", "Question", "Follows", "Ambiguous", "Clarification"],
  ["2", "And by dome?", "1", "", ""],
  ["1", "How many that year?", "", "yes", "2025"],
  ["3", "And by band?", "1", "FALSE", ""],
];

test.each([
  ["YAML", "s.yaml", stringify(ITEMS)],
  ["JSON Lines", "s.jsonl", lines(ITEMS)],
  ["a workbook", "s.xlsx", workbook({ Questions: TABLE })],
  ["what was written back", "s.yaml", writeSuite(QUESTIONS)],
  ...Object.entries(savedForms(TABLE)).map(([form, content]) => [`CSV with ${form}`, "s.csv", content]),
])("turns in any order, and two after one, are read from %s", async (_, name, content) => {
  const { questions, notes } = await read(name, content);
  expect(questions).toStrictEqual(QUESTIONS);
  expect(notes).toEqual([]);
});

test.each([
  [
    [{ id: "first" }, { id: "b", follows: "frist" }],
    's.jsonl:2: "b" follows "frist", and no question has that id. Did you mean "first"?',
  ],
  [[{ id: "a", follows: "a" }], 's.jsonl:1: "a" follows itself.'],
  [
    [
      { id: "c", follows: "a" },
      { id: "a", follows: "b" },
      { id: "b", follows: "a" },
    ],
    's.jsonl:2: "a" follows "b" follows "a", so the conversation has no first turn.',
  ],
  [[{ ambiguous: true, unanswerable: true }], 'give only one of "ambiguous" and "unanswerable".'],
  [[{ id: "a" }, { follows: ["a"] }], "expected text"],
  [
    Array.from({ length: 51 }, (_, id) => ({ id, follows: id ? id - 1 : null })),
    '"50" comes after more turns than the 50',
  ],
])("a broken conversation is refused: %#", async (items, message) => {
  await expect(read("s.jsonl", lines(items.map((item) => ({ question: "Why?", ...item }))))).rejects.toThrow(message);
});

async function answersTo(questions, name, content) {
  const suite = { questions, listed: questions, unnamed: new Set() };
  return readyAnswers(await readAnswers(scratchFile(name, content), suite, { suiteMegabytes: 1, suiteQuestions: 9 }));
}

test.each([
  [
    "a.jsonl",
    lines([
      { id: 1, clarify: "Which?" },
      { id: 2, sql: "SELECT 1", clarify: "Right?" },
      { id: 3, sql: null },
    ]),
  ],
  ["a.csv", "id,sql,Clarify,declined\n1,,Which?,\n2,SELECT 1,Right?,\n3,,,true"],
])("an answer in %s may ask back in place of its SQL", async (name, content) => {
  const { answers } = await answersTo(QUESTIONS, name, content);
  expect([...answers].map(([id, { sql, clarify }]) => [id, sql, clarify])).toEqual([
    ["1", null, "Which?"],
    ["2", "SELECT 1", undefined],
    ["3", null, undefined],
  ]);
});

test("words that two conversations share do not say which an answer is for", async () => {
  const questions = [...QUESTIONS, newQuestion({ id: "4", question: "And by dome?", follows: "3" })];
  const given = [
    { question: "And by dome?", sql: "SELECT 4" },
    { question: "And by band?", sql: "SELECT 3" },
  ];
  const { answers, notes } = await answersTo(questions, "a.jsonl", lines(given));
  expect([...answers.keys()]).toEqual(["3"]);
  expect(notes[0]).toContain("And by dome?");
});
