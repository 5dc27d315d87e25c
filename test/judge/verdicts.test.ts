import { describe, expect, test } from "vitest";
import { observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const bySite = "SELECT name FROM domes ORDER BY site";
const none = "SELECT id FROM domes WHERE id > 9";

const CASES = {
  "the same result by another query": [
    { sql: "SELECT COUNT(*) FROM domes", answer: "SELECT MAX(id) AS n FROM domes" },
    "pass",
  ],
  "any accepted query": [{ sql: ["SELECT 1", "SELECT 2"], answer: "SELECT 2" }, "pass"],
  "expected rows": [
    { rows: [[9007199254740993n, "a", null, 0.5]], answer: "SELECT 9007199254740993, 'a', NULL, 0.5" },
    "pass",
  ],
  "expected rows, one off": [{ rows: [[9007199254740993n]], answer: "SELECT 9007199254740992" }, "fail"],
  "NaN against NULL": [{ rows: [[Number.NaN]], answer: "SELECT NULL" }, "fail"],
  "the wrong order": [
    { sql: "SELECT id FROM domes ORDER BY id", answer: "SELECT id FROM domes ORDER BY id DESC" },
    "fail",
  ],
  "order switched off": [
    { sql: "SELECT id FROM domes ORDER BY id", ordered: false, answer: "SELECT id FROM domes ORDER BY id DESC" },
    "pass",
  ],
  "an inner ORDER BY": [
    { sql: "SELECT * FROM (SELECT id FROM domes ORDER BY id) x", answer: "SELECT id FROM domes ORDER BY id DESC" },
    "fail",
  ],
  "a CTE's ORDER BY": [
    {
      sql: "WITH a AS (SELECT id FROM domes), b (n) AS (SELECT id FROM a ORDER BY id LIMIT 3) SELECT n FROM b AS c",
      answer: "SELECT id FROM domes ORDER BY id DESC",
    },
    "fail",
  ],
  ...Object.fromEntries(
    ["id", "id DESC"].map((key) => [
      `an inner tie, by ${key}`,
      [
        {
          sql: "WITH a AS (SELECT * FROM domes) SELECT name FROM (SELECT * FROM a ORDER BY site LIMIT 3) x",
          answer: `${bySite}, ${key}`,
        },
        "pass",
      ],
    ]),
  ),
  "an inner ORDER BY that only picks rows": [
    {
      sql: "SELECT d.id FROM (SELECT id FROM domes ORDER BY id LIMIT 3) x JOIN domes d ON d.id = x.id",
      answer: "SELECT id FROM domes ORDER BY id DESC",
    },
    "pass",
  ],
  "text in expected rows": [{ rows: [["12.50", "12", "true", "7"]], answer: "SELECT 12.5, 12, 1 = 1, '7'" }, "pass"],
  "text in expected rows, a cent off": [{ rows: [["12.50"]], answer: "SELECT 12.51" }, "fail"],
  "text in expected rows, within a tolerance": [
    { rows: [["10"], ["11"]], tolerance: 0.6, answer: "SELECT 10.5 UNION ALL SELECT 11.5" },
    "pass",
  ],
  "text in expected rows, outside it": [
    { rows: [["10"], ["11"]], tolerance: 0.6, answer: "SELECT 11.4 UNION ALL SELECT 11.5" },
    "fail",
  ],
  "text in expected rows, against other text": [{ rows: [["12.50"]], answer: "SELECT '12.5'" }, "fail"],
  "a code in expected rows": [{ rows: [["007"]], answer: "SELECT 7" }, "fail"],
  "cents of a large amount": [
    { sql: "SELECT ROUND(2500000001e-2, 2)", answer: "SELECT ROUND(2500000003e-2, 2)" },
    "fail",
  ],
  "cents of two large amounts": [
    {
      sql: "SELECT ROUND(x, 2) FROM (SELECT 2500000001e-2 AS x UNION SELECT 2500000002e-2) t",
      answer: "SELECT 2500000001e-2 UNION ALL SELECT 2500000001e-2",
    },
    "fail",
  ],
  "a large amount, unrounded": [{ sql: "SELECT ROUND(25000000014e-3, 2)", answer: "SELECT 25000000014e-3" }, "pass"],
  "a tie, one way": [{ sql: bySite, answer: `${bySite}, id` }, "pass"],
  "a tie, the other way": [{ sql: bySite, answer: `${bySite}, id DESC` }, "pass"],
  "a tie on an alias": [
    {
      sql: "SELECT name, LENGTH(name) n FROM domes ORDER BY n DESC",
      answer: "SELECT name, LENGTH(name) FROM domes ORDER BY 2 DESC, id DESC",
    },
    "pass",
  ],
  "a row outside a cut tie": [{ sql: `${bySite} LIMIT 1`, answer: "SELECT 'North'" }, "fail"],
  "ROUND's precision": [{ sql: "SELECT ROUND(100.0 / 3, 2) AS x", answer: "SELECT 100.0 / 3" }, "pass"],
  "an expected query that is never the same twice": [
    { sql: "SELECT random()", answer: "SELECT random();" },
    "unjudged",
    "suite",
  ],
  "live data, by another query": [{ sql: "SELECT random()", answer: "SELECT 2" }, "unjudged", "suite"],
  "all of a cut tie": [
    { sql: `${bySite} LIMIT 1`, answer: "SELECT name FROM domes WHERE id > 1" },
    "unjudged",
    "suite",
  ],
  "other rows under a LIMIT with no order": [
    { sql: "SELECT name FROM domes LIMIT 1", answer: "SELECT 'East'" },
    "unjudged",
    "suite",
  ],
  "an extra column": [{ sql: "SELECT 1", answer: "SELECT 1, 2" }, "pass"],
  "an extra column, strictly": [{ sql: "SELECT 1", strict: true, answer: "SELECT 1, 2" }, "fail"],
  "within a tolerance": [{ sql: "SELECT 100", tolerance: "2%", answer: "SELECT 101.5" }, "pass"],
  "numbers sorted as text": [
    {
      question: "Which?",
      sql: "SELECT id FROM exposures ORDER BY CAST(frames AS TEXT) DESC LIMIT 1",
      answer: "SELECT 7",
    },
    "fail",
    "suite",
  ],
  "both empty": [{ sql: none, answer: none }, "unjudged"],
  "empty as expected": [{ rows: [], answer: none }, "pass"],
  "rows where none are expected": [{ rows: [], answer: "SELECT 1" }, "fail"],
  "a broken expected query": [{ sql: "SELECT nope", answer: "SELECT 1" }, "unjudged", "suite"],
  "a cut result": [{ sql: "SELECT id FROM domes", answer: "SELECT a.id FROM exposures a, exposures b" }, "fail"],
  "a cut expected result": [
    { sql: "SELECT 1 FROM exposures a, exposures b", answer: "SELECT 1 FROM exposures a, exposures b" },
    "unjudged",
    "suite",
  ],
  "a difference past the preview": [
    {
      sql: "SELECT a.id FROM exposures a, domes b ORDER BY 1",
      answer: "SELECT CASE WHEN a.id + b.id = 10 THEN 8 ELSE a.id END FROM exposures a, domes b ORDER BY 1",
    },
    "fail",
  ],
  declined: [{ sql: "SELECT 1", answer: null }, "fail"],
  "declined as expected": [{ unanswerable: true, answer: null }, "pass"],
  "not declined": [{ unanswerable: true, answer: "SELECT 1" }, "fail", "agent"],
  "unchecked, with rows": [{ answer: "SELECT 1" }, "pass"],
  "unchecked, with no rows": [{ answer: none }, "fail"],
  "unchecked, with bad SQL": [{ answer: "SELEC 1" }, "fail", "agent"],
  "unchecked, and cut": [{ answer: "SELECT 1 FROM exposures a, exposures b" }, "unjudged"],
};

const long = "a".repeat(70);
/** All are asked in one run on each engine. */
const GROUPS = {
  cases: Object.values(CASES).map(([fields]) => ({ question: "Which, in order?", ...fields })),
  hundreds: [1251, 1290, 1240].map((n) => ({ sql: "SELECT ROUND(1251, -2)", answer: `SELECT ${n}` })),
  alike: [
    ["1234567890123", "1234567890124"],
    [`'${long}b'`, `'${long}c'`],
    ["12", "'12'"],
  ].map(([own, other]) => ({ sql: `SELECT ${own}`, answer: `SELECT ${other}` })),
  tie: ["South", "East"].map((name) => ({ sql: `${bySite} LIMIT 1`, answer: `SELECT '${name}'` })),
  personal: [{ sql: "SELECT handle, email, id FROM observers", answer: "SELECT handle, email, 1 FROM observers" }],
};

describe.each(["sqlite", "duckdb"])("on %s", (engine) => {
  let run;
  async function resultsOf(group) {
    const questions = Object.entries(GROUPS).flatMap(([name, all]) =>
      all.map((fields, i) => ({ id: `${name}-${i}`, question: "Which?", ...fields })),
    );
    run ??= await runQuestions(await observatory({ engine, settings: { limits: { queryRows: 30 } } }), questions);
    return run.results.filter(({ id }) => id.startsWith(`${group}-`));
  }

  test("each kind of answer gets its verdict", async () => {
    const entries = Object.entries(CASES);
    const outcomes = (await resultsOf("cases")).map(({ verdict, diagnosis }, i) => {
      const [name, [, , fault]] = entries[i];
      return [name, verdict, fault && diagnosis.fault];
    });
    expect(outcomes).toEqual(entries.map(([name, [, verdict, fault]]) => [name, verdict, fault]));
  });

  test("ROUND to hundreds counts where the engine does it", async () => {
    const verdicts = (await resultsOf("hundreds")).map(({ verdict }) => verdict);
    expect(verdicts).toEqual(["pass", engine === "sqlite" ? "fail" : "pass", "fail"]);
  });

  test("a reason shows enough of two values to tell them apart", async () => {
    expect((await resultsOf("alike")).map(({ reason }) => reason)).toEqual([
      "Expected 1234567890123 and got 1234567890124.",
      `Expected ${long}b and got ${long}c.`,
      "Expected a number and got text.",
    ]);
  });

  test("of two answers to a cut tie, one passes and the other flags the suite", async () => {
    const outcomes = (await resultsOf("tie")).map(({ verdict, diagnosis }) => `${verdict} ${diagnosis?.fault}`);
    expect(outcomes.sort()).toEqual(["pass undefined", "unjudged suite"]);
  });

  test("a failure shows the rows that differ, with personal values masked", async () => {
    const [{ reason, difference }] = await resultsOf("personal");
    expect(reason).toBe("Both results have 2 rows: 1 changed.");
    expect(difference.examples).toEqual([{ expected: ["lark", "[masked]", 2], actual: ["lark", "[masked]", 1] }]);
  });
});

test("confidence decides only where there is no expected answer", async () => {
  const agent = await serve(({ body }) => ({ body: { sql: "SELECT 1", confidence: Number(body.question) } }));
  const questions = [{ question: "0.49" }, { question: "0.5" }, { question: "0.1", rows: [[1]] }];
  const { results } = await runQuestions(await observatory(), questions, { agent: agent.url });
  expect(results.map(({ verdict, checked }) => [verdict, checked])).toEqual([
    ["fail", false],
    ["pass", false],
    ["pass", true],
  ]);
});
