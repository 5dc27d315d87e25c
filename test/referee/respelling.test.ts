import fc from "fast-check";
import { expect, test } from "vitest";
import { gapKey } from "../../src/core/subject.js";
import { observatory, runQuestions } from "../support/observatory.js";

const spelling = fc.record({
  source: fc.constantFrom("table", "cte", "subquery"),
  aliases: fc.constantFrom(["exposures", "domes"], ["e", "d"], ["t2", "t1"]),
  list: fc.constantFrom("in", "or"),
  flag: fc.constantFrom("= 0", "not"),
  where: fc.constantFrom("where", "filter", "case"),
  tie: fc.constantFrom("join", "reversed", "comma", "in", "exists"),
  scale: fc.constantFrom("inside", "outside"),
});

/** One query in any spelling: some grades, a default filter, a site in another table, and a unit. */
function spell({ source, aliases: [e, d], list, flag, where, tie, scale }, { grades, site, isTest, divisor }) {
  const [rows, grade, span] =
    source === "table" ? ["exposures", "grade", "span"] : [source === "cte" ? "shots" : "(BODY)", "mark", "took"];
  const body = "SELECT dome_id, is_test, grade AS mark, span AS took FROM exposures";
  const graded =
    list === "in"
      ? `${e}.${grade} IN (${grades})`
      : `(${grades.map((value) => `${value} = ${e}.${grade}`).join(" OR ")})`;
  const value = divisor && scale === "inside" ? `${e}.${span} / ${divisor}` : `${e}.${span}`;
  const sum = {
    where: `SUM(${value})`,
    filter: `SUM(${value}) FILTER (WHERE ${graded})`,
    case: `SUM(CASE WHEN ${graded} THEN ${value} END)`,
  }[where];
  const [own, far, on, there] = [
    `${rows.replace("BODY", body)} AS ${e}`,
    `domes AS ${d}`,
    `${d}.id = ${e}.dome_id`,
    `${d}.site = ${site}`,
  ];
  const [from, ...tests] = {
    join: [`${own} JOIN ${far} ON ${on}`, there],
    reversed: [`${far} JOIN ${own} ON ${on} AND ${there}`],
    comma: [`${far}, ${own}`, on, there],
    in: [own, `${e}.dome_id IN (SELECT ${d}.id FROM ${far} WHERE ${there})`],
    exists: [own, `EXISTS (SELECT 1 FROM ${far} WHERE ${on} AND ${there})`],
  }[tie];
  const all = [
    ...tests,
    where === "where" && graded,
    isTest && (flag === "not" ? `NOT ${e}.is_test` : `${e}.is_test = 0`),
  ].filter(Boolean);
  const result = divisor && scale === "outside" ? `${sum} / ${divisor}` : sum;
  return `${source === "cte" ? `WITH shots AS (${body}) ` : ""}SELECT ${result} FROM ${from} WHERE ${all.join(" AND ") || "1 = 1"}`;
}

test.each(["sqlite", "duckdb"])("on %s, a diagnosis stays the same however either query is spelt", async (engine) => {
  const expected = { grades: ["'B'", "'R'"], site: "'La Silla'", isTest: true, divisor: "60.0" };
  const guess = { grades: ["'poor'"], site: "'la silla'" };
  const questions = fc.sample(fc.tuple(spelling, spelling), { seed: 16, numRuns: 25 }).map(([a, b]) => ({
    question: "What is the total span in minutes of poor exposures at the site La Silla?",
    sql: spell(a, expected),
    answer: spell(b, guess),
  }));
  const workspace = await observatory({ engine });
  // Each runs alone, so that no spelling is evidence for another.
  const outcomes = [];
  for (const question of questions) {
    const [{ diagnosis }] = (await runQuestions(workspace, [question])).results;
    const gaps = diagnosis.gaps.filter(({ confirmed }) => confirmed);
    const meanings = gaps.flatMap(({ finding }) => finding.needed?.flatMap(({ meaning }) => meaning ?? []) ?? []);
    outcomes.push([question.sql, question.answer, gaps.map(gapKey).sort(), meanings]);
  }
  const gaps = [
    ["undocumented-filter", "exposures", "is_test"],
    ["undocumented-unit", "exposures", "span"],
    ["undocumented-values", "domes", "site"],
    ["undocumented-values", "exposures", "grade"],
  ].map((key) => JSON.stringify(key));
  expect(outcomes).toEqual(questions.map(({ sql, answer }) => [sql, answer, gaps, ["poor"]]));
});
