import { expect, test } from "vitest";
import { readSuite } from "../../src/suites/read-suite.js";
import { isSqlText } from "../../src/suites/sql-text.js";
import { scratchFile } from "../support/scratch.js";

const read = (...lines) => readSuite(scratchFile("s.csv", lines.join("\n")), { maxQuestions: 9, maxMegabytes: 1 });
const queries = async (...lines) => (await read(...lines)).questions.map(({ sql }) => sql);

test.each(
  `Golden SQL, GoldSQL, gold_query, Reference SQL, Ground Truth SQL, ground_truth, Correct query, target_sql, SQL Query,
  SQL (expected), Expected SQL statement, expectedOutput, Answer SQL, Answer, Solution, VERIFIED_QUERY`.split(/,\s+/),
)("%s heads the expected query", async (heading) => {
  expect(await read(`Question text,${heading}`, "Domes?,SELECT 1")).toMatchObject({
    questions: [{ question: "Domes?", sql: ["SELECT 1"] }],
    notes: [],
  });
});

test.each(["Generated SQL", "predicted_sql", "Output SQL", "Bob's"])(
  "%s does not, and a note says how to make it",
  async (heading) => {
    const { questions, notes } = await read(`question,${heading}`, "Domes?,SELECT 1");
    expect([questions[0].sql, notes[1]]).toEqual([[], expect.stringContaining(`"${heading}" holds SQL`)]);
  },
);

test("a heading over numbers or ticks is not taken for it", async () => {
  expect(await queries("question,Expected answer,SQL correct,sql", "Domes?,12,yes,SELECT 1")).toEqual([["SELECT 1"]]);
});

test("the agent's query never stands in for an expected one beside it", async () => {
  expect(await queries("question,SQL,Golden SQL", "Domes?,SELECT 1,SELECT 2", "Bands?,SELECT 3,")).toEqual([
    ["SELECT 2"],
    [],
  ]);
});

test("two expected queries that differ are refused, and a name that comes twice matters only then", async () => {
  await expect(read("question,gold_sql,Reference SQL", "Domes?,SELECT 1,SELECT 2")).rejects.toThrow(
    's.csv:2: "gold_sql" and "Reference SQL" both give',
  );
  await expect(read("question,sql,sql", "Domes?,SELECT 1,SELECT 2")).rejects.toThrow(
    's.csv:2: the header has "sql" twice',
  );
  expect(await queries("id,question,remark,id,sql,remark", "a,Domes?,x,a,SELECT 1,y")).toEqual([["SELECT 1"]]);
});

test.each([
  [true, "select name from domes"],
  [true, "Select count(*) From domes"],
  [true, "/* app=bi */ -- nightly\n(SELECT a FROM domes)"],
  [true, "with lit as (select 1) select * from lit"],
  [true, "SELECT name FROM domes WHERE id = ?"],
  [true, "duration: 0.4 ms  statement: update domes set open = true"],
  [true, "INSERT OR REPLACE INTO domes VALUES (1)"],
  [true, "SHOW TABLES"],
  [true, "commit;"],
  [false, "Select the domes with height = 9"],
  [false, "Select domes from Chile"],
  [false, "select all domes from our northern sites"],
  [false, "With what filter (if any) was it taken?"],
  [false, "Show tables about domes"],
  [false, "Create table of frames by night"],
  [false, "Update me on last night"],
])("is it SQL? %s: %j", (expected, text) => expect(isSqlText(text)).toBe(expected));
