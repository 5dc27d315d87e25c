import { expect, test } from "vitest";
import { limitedSubqueries, roundedDecimals, sortingQuery, withSortKeys } from "../../src/sql/result-shape.js";

const SORTED = "SELECT a FROM t ORDER BY a";

test.each([
  ["duckdb", `(${SORTED});`, `(${SORTED});`],
  ["duckdb", `WITH t AS (SELECT 1 a), s AS (${SORTED}), u AS (FROM s) FROM u`, `WITH t AS (SELECT 1 a) ${SORTED}`],
  ["duckdb", `SELECT DISTINCT a FROM (${SORTED}) s`, undefined],
  ["duckdb", `SELECT rank() OVER (ORDER BY -a) FROM (${SORTED}) s`, undefined],
  ["mysql", `SELECT * FROM (${SORTED}) s`, undefined],
  ["mysql", `SELECT * FROM (${SORTED} LIMIT 3) s`, `${SORTED} LIMIT 3`],
  // The parser lacks this form.
  ["postgres", `${SORTED} USING >`, `${SORTED} USING >`],
])("on %s, the rows of %s are sorted by %s", (dialect, sql, sorting) => {
  expect(sortingQuery(sql, dialect)).toBe(sorting);
});

test.each([
  ["SELECT a + 1 AS n, b FROM t ORDER BY n DESC, 2", "SELECT a + 1 AS n, b, a + 1, b FROM t ORDER BY n DESC, 2", 0],
  [`${SORTED} LIMIT 2, 5`, "SELECT a, a FROM t ORDER BY a", 2],
  [`${SORTED} LIMIT 5 OFFSET 3;`, "SELECT a, a FROM t ORDER BY a", 3],
])("the sort keys of %s become columns", (sql, keyed, offset) => {
  const found = withSortKeys(sql, "mysql");
  expect([found.sql.trim().replace(/ +/g, " "), found.offset]).toEqual([keyed, offset]);
});

test("only a ROUND that nothing is done to gives a column its decimals", () => {
  const sql = "SELECT ROUND(a), CAST(ROUND(a, 2) AS REAL), ROUND(a, 1)::real r, ROUND(a, 2) * 100, ROUND(a, b) FROM t";
  expect(roundedDecimals(sql, "postgres")).toEqual([0, 2, 1, null, null]);
});

test("a subquery is looked at for ties if it both sorts and cuts", () => {
  const sql = `SELECT (${SORTED} LIMIT 1), (SELECT a FROM t LIMIT 1) FROM (${SORTED}) s ORDER BY 1 LIMIT 1`;
  expect(limitedSubqueries(sql, "sqlite")).toEqual([`${SORTED} LIMIT 1`]);
});
