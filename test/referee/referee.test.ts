import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { gapName } from "../../src/core/subject.js";
import { MAX_PROBES } from "../../src/referee/evidence/probes.js";
import { MAX_EXPERIMENTS } from "../../src/referee/experiments/lab.js";
import { column, observatory, runQuestions } from "../support/observatory.js";
import { diagnose, nearMisses } from "../support/rule-cases.js";

const share = {
  question: "What is the sum of good frames over the sum of frames?",
  sql: "SELECT SUM(good_frames) * 1.0 / SUM(frames) FROM exposures",
};

nearMisses({
  "valid in another dialect only": {
    question: "Name a dome.",
    answer: "SELECT TOP 1 name FROM domes",
    sql: "SELECT name FROM domes LIMIT 1",
    cause: "invalid-sql",
  },
  "another dialect's function": {
    question: "How long is each dome's name?",
    answer: "SELECT LEN(name) FROM domes",
    sql: "SELECT LENGTH(name) FROM domes",
    cause: "invalid-sql",
  },
  "integer division": {
    ...share,
    answer: "SELECT SUM(good_frames) / SUM(frames) FROM exposures",
    cause: "wrong-logic",
  },
  "a name that needed quotes": {
    later: 'CREATE VIEW "Night Log" AS SELECT 1 AS "Dome Id"',
    question: "List the dome ids.",
    answer: "SELECT Dome Id FROM domes",
    sql: "SELECT id FROM domes",
    cause: "invalid-sql",
  },
  "a write": { ...share, answer: "DELETE FROM exposures", cause: "not-read-only" },
  "not SQL": { ...share, answer: "hello world", cause: "invalid-sql" },
  "nested past the parser": { ...share, answer: `SELECT ${"(".repeat(900)}1${")".repeat(900)}`, cause: "not-analysed" },
});

test("changes that only work together are all reported, and no others", async () => {
  const { gaps } = await diagnose({
    question: "What is the total span of clear exposures, in minutes?",
    answer: "SELECT SUM(span) FROM exposures WHERE sky = 'clear'",
    sql: "SELECT SUM(span) / 60 FROM exposures WHERE sky = 'Clear' AND is_test = 0",
  });
  expect(gaps.filter(({ confirmed }) => confirmed).map(gapName)).toEqual(["exposures.span", "exposures.sky"]);
});

test("a fact that the catalog has and the agent's context lacked opens no gap", async () => {
  const diagnosis = await diagnose({
    question: "How many exposures had a clear sky?",
    answer: "SELECT COUNT(*) FROM exposures WHERE sky = 'clear'",
    sql: "SELECT COUNT(*) FROM exposures WHERE sky = 'Clear'",
    catalog: column("exposures.sky", "'Clear', 'Hazy' or 'Cloudy'."),
    says: { context: "exposures(sky)" },
  });
  expect(diagnosis).toEqual({
    fault: "unknown",
    cause: "left-out-of-context",
    marks: { query: expect.any(String), spans: [{ start: 37, end: 50 }] },
    reason: expect.stringContaining("context left it out"),
    gaps: [],
  });
});

test("a diagnosis runs a bounded number of queries", async () => {
  const workspace = await observatory();
  const query = vi.spyOn(await workspace.warehouse(), "query");
  const spellings = ["clear", "CLEAR", "cLear", "clEar", "hazy", "HAZY", "hAzy", "cloudy", "CLOUDY", "cLoudy"];
  const answer = `SELECT COUNT(*) FROM exposures WHERE ${spellings.map((text) => `sky = '${text}'`).join(" OR ")}`;
  await runQuestions(workspace, [{ question: "How many?", answer, rows: [[99]] }]);
  expect(query.mock.calls.length).toBeGreaterThan(20);
  expect(query.mock.calls.length).toBeLessThanOrEqual(1 + MAX_PROBES + MAX_EXPERIMENTS);
});

const domes = (question, answer, sql, cause) => ({ question, answer: `SELECT ${answer}`, sql: `SELECT ${sql}`, cause });

nearMisses({
  "another order": domes(
    "List the dome ids, from the lowest.",
    "id FROM domes ORDER BY id DESC",
    "id FROM domes ORDER BY id",
    "wrong-order",
  ),
  "no DISTINCT": domes("Which sites are there?", "site FROM domes", "DISTINCT site FROM domes", "duplicates"),
  "a filter too many": domes(
    "List the dome names.",
    "name FROM domes WHERE site = 'La Silla'",
    "name FROM domes",
    "extra-filter",
  ),
  "a column too few": domes(
    "List each dome's name and site.",
    "name FROM domes",
    "name, site FROM domes",
    "wrong-columns",
  ),
  "a column that nobody asked for": domes(
    "List the dome names.",
    "name FROM domes",
    "name, site FROM domes",
    "unasked-columns",
  ),
  "no label for what the question groups by": domes(
    "How many exposures are there per dome?",
    "COUNT(*) FROM exposures GROUP BY dome_id",
    "name, COUNT(*) FROM exposures JOIN domes ON domes.id = dome_id GROUP BY name",
    "unexplained",
  ),
  "a mistyped value": domes(
    "Where is the dome East?",
    "site FROM domes WHERE name = 'Best'",
    "site FROM domes WHERE name = 'East'",
    "wrong-logic",
  ),
  "a space in the question's value": domes(
    "Where is 'East '?",
    "site FROM domes WHERE name = 'East '",
    "site FROM domes WHERE name = 'East'",
    "misspelt-value",
  ),
  "NULL sorted first": domes(
    "Which exposure lost the most frames?",
    "id FROM exposures ORDER BY lost DESC LIMIT 1",
    "id FROM exposures ORDER BY -NULLIF(lost, 0) LIMIT 1",
    "null-first",
  ),
  "a wrong value in SQL that does not run": domes(
    "How many had a clear sky?",
    "nope FROM exposures WHERE sky = 'clear'",
    "COUNT(*) FROM exposures WHERE sky = 'Clear'",
    "invalid-sql",
  ),
});

test("a second gap is found behind the wrong table", async () => {
  const { gaps } = await diagnose({
    question: "What is the id of the target deneb?",
    answer: "SELECT id FROM targets WHERE name = 'deneb'",
    sql: "SELECT id FROM targets_new WHERE name = 'Deneb'",
  });
  expect(gaps.filter(({ confirmed }) => confirmed).map(gapName)).toEqual(["targets_new", "targets_new.name"]);
});

test("a run ranks its gaps, and groups the other failures by cause", async () => {
  const sky = (own) => ({
    question: `How many were ${own}?`,
    answer: `SELECT COUNT(*) FROM exposures WHERE sky = '${own}'`,
    sql: `SELECT COUNT(*) FROM exposures WHERE LOWER(sky) = '${own}'`,
  });
  const { gaps, causes } = await runQuestions(await observatory(), [
    {
      question: "What is the total span in minutes?",
      answer: "SELECT SUM(span) FROM exposures",
      sql: "SELECT SUM(span) / 60 FROM exposures",
    },
    sky("clear"),
    sky("hazy"),
    { question: "One?", answer: "SELECT 1", sql: "SELECT nope" },
    { question: "Two?", answer: "SELEC 2", sql: "SELECT 2" },
    { question: "Three?", answer: "SELECT nope", sql: "SELECT 3" },
  ]);
  expect(gaps.map((gap) => [gapName(gap), gap.questions.length])).toEqual([
    ["exposures.sky", 2],
    ["exposures.span", 1],
    ["exposures", 3],
  ]);
  expect(causes).toMatchObject([
    { fault: "agent", cause: "invalid-sql", questions: ["q5", "q6"], examples: [{ question: "Two?" }, { id: "q6" }] },
    { fault: "suite", cause: "expected-fails", questions: ["q4"] },
  ]);
});

test.each(["sqlite", "duckdb"])("mangled SQL always gets a diagnosis on %s", async (engine) => {
  const queries = [
    "WITH c AS ( SELECT * FROM exposures WHERE sky = 'clear' ) SELECT SUM( span ) / 60 , COUNT( DISTINCT dome_id ) FROM c GROUP BY grade",
    "SELECT d.name FROM domes d JOIN exposures e ON e.id = d.id WHERE e.lost IS NULL OR site LIKE '%x%' ORDER BY snr DESC LIMIT 1",
    "SELECT name FROM targets WHERE id IN ( SELECT band_id FROM exposures WHERE frames > 5 ) UNION SELECT label FROM bands",
  ];
  const junk = [
    "",
    "",
    "",
    "(",
    ")",
    "'",
    '"',
    "NULL",
    "*",
    "domes",
    "sky",
    "'2025-01-01'",
    "0",
    ",",
    "NOT",
    "\0",
    "/*",
    "[]",
    "😀",
  ];
  const mangled = fc
    .tuple(fc.constantFrom(...queries), fc.array(fc.tuple(fc.nat(), fc.constantFrom(...junk)), { maxLength: 2 }))
    .map(([sql, edits]) =>
      edits.reduce((all, [at, text]) => all.with(at % all.length, text), sql.split(" ")).join(" "),
    );
  const questions = fc
    .sample(fc.tuple(mangled, fc.constantFrom(...queries, undefined)), { seed: 11, numRuns: 150 })
    .map(([answer, sql]) => ({ question: "Which clear nights were good, in minutes?", answer, sql }));
  const { results } = await runQuestions(await observatory({ engine }), questions);
  const failed = results.filter(({ verdict }) => verdict === "fail");
  expect(failed.length).toBeGreaterThan(80);
  expect(failed.filter(({ diagnosis }) => !diagnosis?.reason)).toEqual([]);
});
