import { expect, test } from "vitest";
import { spansIn } from "../../src/referee/marks.js";
import { markSql, numberMarks } from "../../src/reports/pages/marked-sql.js";
import { count } from "../support/healing.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { shared } from "../support/scratch.js";

const CLEAR = { question: "How many exposures had a clear sky?", answer: count("sky = 'clear'") };
const MINUTES = { question: "What is the total span in minutes?", answer: "SELECT SUM(span) FROM exposures" };
const BOTH = "SELECT SUM(CASE WHEN sky = 'Clear' THEN span END / 60) FROM exposures";

const log = shared(async () => ({
  workspace: await observatory({
    more: "CREATE VIEW fair AS SELECT id, span FROM exposures WHERE sky = 'Clear'",
  }),
}));

async function diagnose(question) {
  return (await runQuestions(log.workspace, [question])).results[0].diagnosis;
}

/** The queries with each mark written in, as `[text]1`. */
function written(diagnosis, queries) {
  const numbered = numberMarks(diagnosis, queries);
  return queries.map((sql) =>
    markSql(sql, "sqlite", numbered)
      .map(({ pieces, depth, ends }) => {
        const text = pieces.map((piece) => piece.text).join("");
        return `${"[".repeat(depth)}${text}${"]".repeat(depth)}${ends.join("")}`;
      })
      .join(""),
  );
}

test.each([
  ["inside a CTE", CLEAR, "WITH seen AS (SELECT * FROM exposures WHERE [sky = 'Clear']1) SELECT COUNT(*) FROM seen"],
  [
    "behind a flag that a CTE defines",
    CLEAR,
    "WITH e AS (SELECT [sky = 'Clear']1 AS fine FROM exposures) SELECT COUNT(*) FROM e WHERE fine",
  ],
  [
    "on a column that a CTE renames",
    MINUTES,
    "WITH e AS (SELECT span AS s FROM exposures) SELECT [SUM(s) / 60]1 FROM e",
  ],
  [
    "after text that is not ASCII",
    CLEAR,
    `-- 晴れ 🌞 Größe\r\nSELECT COUNT(*) AS "número 🔭" FROM exposures WHERE /* é */ [sky = 'Clear']1`,
  ],
  [
    "for a filter that the agent dropped",
    { question: "How many exposures have more than 15 frames?", answer: "SELECT COUNT(*) FROM exposures" },
    "SELECT COUNT(*) FROM exposures WHERE [frames > 15]1",
  ],
  [
    "for an order that the agent missed",
    { question: "List the frames, sorted from most to fewest.", answer: "SELECT frames FROM exposures" },
    "SELECT frames FROM exposures [ORDER BY frames DESC]1 LIMIT 50",
  ],
  [
    "for a join that USING makes",
    {
      question: "How many exposures has each dome name?",
      answer: "SELECT name, COUNT(*) FROM exposures e JOIN domes d ON d.id = e.band_id GROUP BY name",
    },
    "SELECT name, COUNT(*) FROM (SELECT id AS dome_id, name FROM domes) d JOIN exposures [USING (dome_id)]1 GROUP BY name",
  ],
])("the mark is in its place %s", async (_, question, marked) => {
  const sql = marked.replace(/\[|\]\d/g, "");
  expect(written(await diagnose({ ...question, sql }), [sql])).toEqual([marked]);
});

test("a condition that the agent made up is marked in its own query", async () => {
  const [answer, sql] = [count("lost > 1"), "SELECT COUNT(*) FROM exposures"];
  const diagnosis = await diagnose({ question: "How many exposures are there?", answer, sql });
  expect(written(diagnosis, [answer, sql])).toEqual([count("[lost > 1]1"), sql]);
});

test("each of two gaps has its number", async () => {
  const question = "What is the total span in minutes under a clear sky?";
  const diagnosis = await diagnose({ question, answer: `${MINUTES.answer} WHERE sky = 'clear'`, sql: BOTH });
  expect(written(diagnosis, [BOTH])).toEqual([
    "SELECT SUM(CASE WHEN [sky = 'Clear']2 THEN span END [/ 60]1) FROM exposures",
  ]);
});

test("of several expected queries, the one that was judged against is marked", async () => {
  const sql = [count("nothing = 'Clear'"), count("1 = 1 AND sky = 'Clear'"), count("sky IN ('Clear')")];
  expect(written(await diagnose({ ...CLEAR, sql }), sql)).toEqual([
    sql[0],
    count("1 = 1 AND [sky = 'Clear']1"),
    sql[2],
  ]);
});

test("marks hold no text, and mean nothing in a query that was changed or masked", async () => {
  const sql = `${count("sky = 'Clear'")} AND NOT EXISTS (SELECT 1 FROM observers WHERE email = 'wren@example.com')`;
  const diagnosis = await diagnose({ ...CLEAR, answer: sql.replace("'Clear'", "'clear'"), sql });
  const { marks } = diagnosis.gaps[0];
  const masked = sql.replace("wren@example.com", "****************");
  expect([spansIn(sql, marks).length, spansIn(masked, marks), numberMarks(diagnosis, [masked])[0]]).toEqual([
    1,
    [],
    undefined,
  ]);
  expect(JSON.stringify(marks)).toMatch(/^{"query":"\w+","spans":\[{"start":\d+,"end":\d+}]}$/);
});

test("a condition that stands in a view gives no mark, as a run from before there were marks does", async () => {
  const sql = "SELECT COUNT(*) FROM fair";
  const diagnosis = await diagnose({ ...CLEAR, sql });
  expect([diagnosis.fault, written(diagnosis, [sql])]).toEqual(["catalog", [sql]]);
});

test("a column that the warehouse has renamed is marked by its new name", async () => {
  const workspace = await observatory({ later: "ALTER TABLE exposures RENAME COLUMN lost TO dropped" });
  const [answer, sql] = ["lost", "dropped"].map((column) => `SELECT SUM(${column}) FROM exposures`);
  const { results } = await runQuestions(workspace, [{ question: "How many frames were lost?", answer, sql }]);
  expect(written(results[0].diagnosis, [sql])).toEqual(["SELECT SUM([dropped]1) FROM exposures"]);
});
