import { describe, expect, test } from "vitest";
import { checkSuite } from "../../src/app/suites/load-suite.js";
import { clockIn } from "../../src/sql/clock.js";
import { newQuestion } from "../../src/suites/question.js";
import { readSuite } from "../../src/suites/read-suite.js";
import { observatory } from "../support/observatory.js";
import { scratchFile } from "../support/scratch.js";

const nulls = "NULLIF(lost, 0)";
const QUERIES = {
  "SELECT nope FROM domes": ["fails"],
  "SELECT id FROM domes WHERE id > 9": ["empty"],
  "SELECT name FROM domes ORDER BY site LIMIT 1": ["cut-tie"],
  "SELECT name FROM domes LIMIT 1": ["cut-tie"],
  "SELECT COUNT(*) FROM exposures WHERE dome_id = (SELECT id FROM domes ORDER BY site LIMIT 1)": ["cut-tie"],
  "SELECT id FROM exposures ORDER BY CAST(frames AS TEXT) DESC LIMIT 1": ["numbers-as-text"],
  "SELECT COUNT(*) FROM domes WHERE CURRENT_DATE > '2001-01-01'": ["clock"],
  "SELECT random()": ["live-data"],
  "SELECT site FROM domes ORDER BY site LIMIT 1": [],
  "SELECT name FROM domes ORDER BY site, id LIMIT 1": [],
  "SELECT name FROM domes ORDER BY site LIMIT 2": [],
  "SELECT id FROM exposures ORDER BY CAST(id AS TEXT)": [],
  [`SELECT id FROM exposures ORDER BY ${nulls} NULLS FIRST`]: [],
  "SELECT 'now', 'current_date'": [],
};

describe.each(["sqlite", "duckdb"])("on %s", (engine) => {
  test("each flaw is flagged, and its near misses are not", async () => {
    // The engines put NULL at opposite ends.
    const all = {
      ...QUERIES,
      [`SELECT id FROM exposures ORDER BY ${nulls} LIMIT 1`]: engine === "sqlite" ? ["null-first"] : ["cut-tie"],
    };
    const questions = Object.keys(all).map((sql) => newQuestion({ id: sql, question: "Which?", sql: [sql] }));
    const { flagged } = await checkSuite(await observatory({ engine }), questions);
    expect(flagged.map(({ id, flaws }) => [id, flaws.map(({ kind }) => kind)])).toEqual(
      Object.entries(all).filter(([, kinds]) => kinds.length > 0),
    );
  });
});

test.each([
  ["sqlite", "SELECT date('now', '-1 day')", "'now'"],
  ["sqlite", "SELECT strftime('%Y')", "strftime"],
  ["postgres", "SELECT age(born)", "age"],
  ["postgres", "SELECT 'today'::date", "'today'"],
  ["mysql", "SELECT CURDATE()", "CURDATE"],
  ["postgres", "SELECT age(a, b), date(c), now FROM t WHERE d IN ('today')", undefined],
  ["mysql", "SELECT unix_timestamp(a) -- now()", undefined],
])("the clock in %s: %s", (dialect, sql, found) => {
  expect(clockIn(sql, dialect)).toBe(found);
});

const read = (name, text) => readSuite(scratchFile(name, text), { maxQuestions: 9, maxMegabytes: 1 });

test("a suite sets how results are compared, and a question overrides it", async () => {
  const { questions, notes } = await read(
    "s.yaml",
    "tolerance: 1%\nstrict: true\nordred: no\nquestions:\n- question: a\n- {question: b, tolerance: 0, strict: no, ordered: yes}",
  );
  expect(questions).toMatchObject([
    { tolerance: { relative: 0.01 }, strict: true, ordered: null },
    { tolerance: { absolute: 0 }, strict: false, ordered: true },
  ]);
  expect(notes).toEqual([expect.stringMatching(/ignored "ordred".*Did you mean "ordered"/)]);
});

test("a spreadsheet's tolerance reads, and a column that only resembles a setting is let be", async () => {
  const { questions } = await read("s.csv", "question;tolerance;district\na;0,5 %;North\n");
  expect(questions).toMatchObject([{ tolerance: { relative: 0.005 }, strict: false }]);
});

test.each(["100%", "-0.1", "lots", "1,000"])("a tolerance of %s is refused with its line", async (value) => {
  await expect(read("s.yaml", `questions: [{question: a}]\ntolerance: ${value}`)).rejects.toThrow(
    /s.yaml:2.*an amount, such as/,
  );
});
