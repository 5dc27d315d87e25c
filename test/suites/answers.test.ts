import { join } from "node:path";
import { expect, test } from "vitest";
import { rescore } from "../../src/app/runs/rescore.js";
import { resumeRun, runSuite } from "../../src/app/runs/run-suite.js";
import { csv } from "../../src/reports/files/csv.js";
import { pairQuestions } from "../../src/suites/identity.js";
import { writeFiles } from "../support/folders.js";
import { scratch } from "../support/scratch.js";
import { sharedObservatory } from "./shared-observatory.js";

const [ONE, TWO, THREE, FOUR] = ["One?", "Two?", "Three?", "Four?"].map((question, i) => ({
  question,
  sql: `SELECT ${i + 1}`,
}));
const jsonl = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const numbered = (items) => items.map((item, i) => ({ id: `q${i + 1}`, ...item }));
const bare = (items) => numbered(items).map(({ id, sql }) => ({ id, sql }));
const verdicts = ({ results }) => results.map(({ verdict }) => verdict).join(" ");

const shared = sharedObservatory();

/** Each has files of its own, so that no other test's run counts as the last of them. */
function project() {
  const [workspace, dir] = [shared(), scratch()];
  const write = (questions, answers) => writeFiles(dir, { "suite.jsonl": jsonl(questions), "a.jsonl": jsonl(answers) });
  const score = (questions, answers, options) => {
    write(questions, answers);
    return runSuite(workspace, join(dir, "suite.jsonl"), { answers: join(dir, "a.jsonl"), ...options });
  };
  return { workspace, write, score };
}

test("an answer goes to the question whose words it has", async () => {
  const { score } = project();
  const made = numbered([ONE, TWO, THREE]);
  const inDb = (db_id, sql) => ({ db_id, question: "How many?", sql });
  for (const [questions, answers, expected, options] of [
    [[TWO, THREE], made, "pass pass"],
    [[FOUR, THREE, TWO, ONE], made, "unjudged pass pass pass"],
    [[ONE, TWO], [TWO, { ...ONE, question: " one " }], "pass pass"],
    [[{ ...ONE, question: "A single?", paraphrases: ["One?"] }], made, "pass"],
    [[{ id: "own", ...FOUR }, TWO], [{ id: "own", ...ONE }, TWO], "unjudged pass"],
    [[inDb("a", ONE.sql), inDb("b", TWO.sql)], [inDb("a", ONE.sql), inDb("b", TWO.sql)], "pass", { db: "b" }],
    [[inDb("a", ONE.sql), inDb("b", TWO.sql)], [inDb("b", TWO.sql), inDb("a", ONE.sql)], "pass", { db: "b" }],
    [[inDb("a", ONE.sql), { ...TWO, db_id: "a" }], [inDb("b", ONE.sql), TWO], "unjudged pass"],
    [[ONE, TWO], numbered([TWO, ONE].map(({ question, sql }) => ({ prompt: question, sql }))), "pass pass"],
    [[ONE, TWO], numbered([ONE, TWO].map(({ sql }) => ({ prompt: "Write a query.", sql }))), "pass pass"],
  ])
    expect(verdicts(await score(questions, answers, options))).toBe(expected);
  await expect(score([ONE], [ONE, ONE])).rejects.toThrow('a.jsonl:2: duplicate question "one"');
  await expect(score([inDb("a", ONE.sql)], [inDb("b", ONE.sql)])).rejects.toThrow('no answer is for the database "a"');
  await expect(score([FOUR], made)).rejects.toThrow("no answer has the words of a question");
});

test("answers that only count are refused once the count has moved", async () => {
  const { score } = project();
  const made = bare([ONE, TWO, THREE]);
  await expect(score([TWO, THREE], made)).rejects.toThrow('a.jsonl:3: the suite has no "q3"');
  expect(verdicts(await score([ONE, TWO, THREE], made))).toBe("pass pass pass");
  for (const moved of [[FOUR, ONE, TWO, THREE], [TWO, ONE, THREE], [FOUR, TWO, THREE], numbered([TWO, THREE])])
    await expect(score(moved, made)).rejects.toThrow(/"q1" answered "One\?". That id is now another question's/);
  const grown = [{ ...ONE, question: "A single?" }, TWO, THREE, FOUR];
  expect(verdicts(await score(grown, made))).toBe("pass pass pass unjudged");
  expect(verdicts(await score([THREE, TWO], bare([THREE, TWO])))).toBe("pass pass");
});

test("a stored run keeps each answer with its question after the suite has changed", async () => {
  const { workspace, write, score } = project();
  const whole = await score([ONE, TWO, THREE], bare([ONE, TWO, THREE]));
  const { id } = await score([ONE, TWO, THREE], bare([ONE, TWO, THREE]), { signal: AbortSignal.abort() });
  const later = [THREE, ONE, TWO];
  write(later, bare(later));
  expect(verdicts(await rescore(workspace, whole.id, {}))).toBe("pass pass pass");
  await expect(resumeRun(workspace, id, {})).rejects.toThrow('"q1" has passed to another question');
  write(later, numbered(later));
  expect(verdicts(await resumeRun(workspace, id, {}))).toBe("pass pass pass");
});

test("a resumed run still leaves out another database's answers", async () => {
  const { workspace, score } = project();
  const questions = [ONE, TWO].map((item) => ({ ...item, db_id: "a" }));
  const { id } = await score(questions, [{ ...ONE, db_id: "b" }, TWO], { signal: AbortSignal.abort() });
  expect(verdicts(await resumeRun(workspace, id, {}))).toBe("unjudged pass");
});

test("a decline must be said, and a blank is no answer", async () => {
  const dir = scratch({
    "suite.jsonl": jsonl(["a", "b"].map((id) => ({ id, question: `${id}?`, unanswerable: true }))),
  });
  const score = (name, content) => {
    writeFiles(dir, { [name]: content });
    return runSuite(shared(), join(dir, "suite.jsonl"), { answers: join(dir, name) });
  };
  for (const [name, content] of [
    ["a.csv", "id,sql,declined\na,,yes\nb,,\n"],
    ["a.yaml", "- id: a\n  sql: null\n- id: b\n  sql:\n"],
    ["a.jsonl", '{"id": "a", "sql": null, "error": null}\n{"id": "b", "sql": null, "error": "timeout"}'],
    ["a.jsonl", '{"id": "a", "declined": true}\n{"id": "b", "sql": " "}'],
  ]) {
    const run = await score(name, content);
    expect(verdicts(run), content).toBe("pass unjudged");
    expect(verdicts(await score("report.csv", csv({ run, questions: new Map() })))).toBe("pass unjudged");
  }
});

test.each([
  ["a name follows a rewording", { net: "A" }, { net: "B" }, ["A"]],
  ["so does a name with a number", { "sales-1": "A", "sales-2": "B" }, { "sales-1": "A", "sales-2": "C" }, ["A", "B"]],
  [
    "a renumbered series does not",
    { "sales-1": "A", "sales-2": "B", "sales-3": "C" },
    { "sales-1": "X", "sales-2": "C" },
    [undefined, "C"],
  ],
  [
    "nor does a count",
    { 1: "A", "Test 2": "B", q3: "C" },
    { 1: "X", "Test 2": "Y", q3: "c?" },
    [undefined, undefined, "C"],
  ],
  ["nor a single question", { ask: "A" }, { ask: "B" }, [undefined]],
])("between two runs, %s", (_, before, after, expected) => {
  const [earlier, later] = [before, after].map((run) =>
    Object.entries(run).map(([id, question]) => ({ id, question })),
  );
  const twins = pairQuestions(earlier, later, true);
  expect(later.map((item) => twins.get(item)?.question)).toEqual(expected);
});
