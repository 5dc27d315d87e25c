import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { loadSettings } from "../../src/app/project/settings.js";
import { readEntries } from "../../src/catalog/import/read-entries.js";
import { InputError } from "../../src/core/errors.js";
import { readBytes } from "../../src/io/files/text-file.js";
import { readRunFile } from "../../src/runs/stored/run-file.js";
import { readSuite, suiteOf } from "../../src/suites/read-suite.js";
import { scratch, scratchFile } from "../support/scratch.js";

const LIMIT = { megabytes: 1, advice: { sentence: "Raise it." } };
const suite = (path) => readSuite(path, { maxQuestions: 20, maxMegabytes: 1 });
const READERS = {
  suite,
  catalog: (path) => readEntries([path], { limit: LIMIT }),
  report: async (path) => readRunFile(path, LIMIT),
};
const LISTS = "[".repeat(50_000) + "]".repeat(50_000);
const OBJECTS = `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`;

test.each([
  ["suite", "f.json", `[{"question": ${LISTS}}]`],
  ["suite", "f.json", `{"strict": ${OBJECTS}, "questions": []}`],
  ["suite", "f.jsonl", `{"question": "a"}\n{"question": ${OBJECTS}}`],
  ["suite", "f.yaml", `- question: ${LISTS}`],
  ["suite", "f.yaml", "- ".repeat(50_000)],
  ["suite", "f.yaml", "- question: a\n  tags: &self [*self]"],
  ["catalog", "f.json", `{"tables": ${LISTS}}`],
  ["catalog", "f.yaml", `tables: ${OBJECTS}`],
  ["report", "f.json", `{"results": ${OBJECTS}}`],
])("a %s in %s that is nested too deeply is refused by name (%#)", async (reader, name, content) => {
  const error = await READERS[reader](scratchFile(name, content)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/f\.\w+(:\d)?: lists and objects are nested more than 200 deep/);
});

test("so are settings, a list in a cell, and a suite that a program gives", async () => {
  const settings = (text) => () => loadSettings(scratch({ "metamend.yaml": text }), {});
  expect(settings(`scope: ${LISTS}`)).toThrow("metamend.yaml:1: lists and objects are nested");
  expect(settings("scope: &all {tables: *all}")).toThrow("metamend.yaml: lists and objects are nested");
  expect(settings("#".repeat(6 * 2 ** 20))).toThrow("metamend.yaml: the file is larger than 5 MB");
  await expect(suite(scratchFile("f.csv", `question,rows\na,${LISTS}`))).rejects.toThrow(
    'f.csv:2: "rows" is not valid',
  );
  expect(() => suiteOf([{ question: "a", rows: JSON.parse(LISTS) }], 9)).toThrow(
    "questions:1: lists and objects are nested",
  );
});

const items = (n) => Array.from({ length: n }, (_, i) => ({ question: `Dome ${i}?`, tags: Array(30).fill("x") }));

test.each([
  ["f.json", (all) => JSON.stringify({ questions: all })],
  ["f.json", (all) => JSON.stringify(all, null, 1)],
  ["f.jsonl", (all) => `${all.map((item) => JSON.stringify(item)).join("\n\n")}\n# the end`],
  ["f.yaml", (all) => `${stringify({ questions: all })}  # the end\n`],
  ["f.yaml", (all) => JSON.stringify(all).replace(/]$/, ",]")],
  ["f.csv", (all) => ["question", ...all.map(({ question }) => question)].join("\n\n")],
])("%s is read up to the limit of questions, and no further (%#)", async (name, write) => {
  expect((await suite(scratchFile(name, write(items(20))))).questions).toHaveLength(20);
  await expect(suite(scratchFile(name, write(items(21))))).rejects.toThrow(
    `${name}: the suite has more than 20 questions. Raise limits.suiteQuestions.`,
  );
});

test.each([
  ["f.json", `[${'{"question": "a"},'.repeat(21)} {{`],
  ["f.jsonl", `{"question": }\n${"{}\n".repeat(20)}`],
  ["f.yaml", `- a: b: c\n${"- question: a\n".repeat(21)}`],
  ["f.csv", `question\n${"a\n".repeat(21)}"open`],
])("the questions of %s are counted before the whole of it is parsed", async (name, content) => {
  await expect(suite(scratchFile(name, content))).rejects.toThrow("more than 20 questions");
});

test.each([
  ["f.csv", `question,sql\n\n\na,b${",".repeat(20_000)}`, "f.csv:4: this row has more than 16,384 cells"],
  ["f.csv", 'question,sql\n\na,b\n\n\n"c', "f.csv:6: a quote opens"],
  ["f.yaml", "- id: a\n  question:\u00a0b\n  sql: c", "f.yaml:2: not valid YAML. This line has a no-break space"],
  ["f.yaml", "- question: a\n  question: b", 'f.yaml:2: "question" is given twice'],
  ["f.json", `[${"\n".repeat(3000)}{"question": "a",\n"question": "b"}]`, 'f.json:3002: "question" is given twice'],
  ["f.json", '{"questions": [{"question": "a",\n"rows": [[1],\n{}]}]}', 'f.json:3: "rows.1" is not valid'],
])("a fault in %s is named by its line (%#)", async (name, content, message) => {
  await expect(suite(scratchFile(name, content))).rejects.toThrow(message);
});

test.skipIf(!existsSync("/dev/zero"))("a file that never ends is refused at the limit", () => {
  expect(() => readBytes("/dev/zero", LIMIT)).toThrow("larger than 1 MB. Raise it.");
});
