import { describe, expect, test } from "vitest";
import { readNames } from "../../src/sql/atoms/names.js";
import { readQuery } from "../../src/sql/atoms/reading.js";

const table = (name, columns) => ({
  name,
  columns: Object.entries(columns).map(([column, type]) => ({ name: column, type })),
});
const tables = [
  table("loans", { id: "INTEGER", branch_id: "INTEGER", state: "TEXT", fine: "INTEGER", due: "DATE", notes: "JSON" }),
  table("branches", { branch_id: "INTEGER", town: "TEXT" }),
  table("lost", { id: "INTEGER", owed: "INTEGER" }),
];
const views = [{ name: "lost", sql: "SELECT id, fine FROM loans WHERE state = 'L'" }];
const DIALECTS = ["duckdb", "sqlite", "postgres", "mysql"];

const sorted = (items) => [...new Set(items)].sort();
function atoms(sql, dialect) {
  const { tables: read, outputs, conditions, joins } = readQuery(sql, { dialect, tables, views });
  return {
    tables: sorted(read.map((source) => source.table)),
    outputs: outputs.map(({ term }) => term.key),
    conditions: sorted(conditions.map(({ key, place }) => `${place} ${key}`)),
    joins: joins.map(({ pairs }) => sorted(pairs.flatMap(({ columns }) => columns.map(({ key }) => key)))),
  };
}

const where = (...conditions) => conditions.map((condition) => `SELECT id FROM loans WHERE ${condition}`);
const select = (...items) => items.map((item) => `SELECT ${item} FROM loans`);

/** Each row has spellings of one query. No two rows have the same atoms. */
const SAME = [
  [
    ...where("state = 'L'", "'L' = loans.state", "state IN ('L')", "NOT (state <> 'L')", "((state) = /* lost */ 'L')"),
    "select L.ID from LOANS as l where l.STATE = 'L';",
    "WITH a AS (SELECT id, state AS s FROM loans), b AS (SELECT * FROM a) SELECT id FROM b WHERE s = 'L'",
    "SELECT n FROM (SELECT id AS n FROM loans WHERE state = 'L') q",
    "SELECT id FROM lost",
  ],
  where("state <> 'L'", "state != 'L'", "state NOT IN ('L')", "NOT state = 'L'"),
  where("state IN ('L', 'O')", "state = 'O' OR state = 'L'"),
  where("state NOT IN ('L', 'O')", "state <> 'L' AND state <> 'O'", "NOT (state = 'L' OR state = 'O')"),
  where("state IS NOT NULL", "NOT state IS NULL"),
  where("state NOT LIKE 'L%'", "NOT (state LIKE 'L%')"),
  where("fine > 5", "5 < fine", "NOT fine <= 5", "CASE WHEN fine > 5 THEN 1 ELSE 0 END = 1"),
  where("fine >= 5"),
  where("fine BETWEEN 1 AND 5", "fine <= 5 AND fine >= 1"),
  where("due >= '2024-01-01' AND due < '2025-01-01'", "due BETWEEN '2024-01-01' AND '2024-12-31'"),
  select("COALESCE(fine, 0)", "CASE WHEN fine IS NULL THEN 0 ELSE fine END"),
  select("NULLIF(fine, 0)", "CASE fine WHEN 0 THEN NULL ELSE fine END"),
  select("SUM(fine * id)", "sum((id) * fine) AS total"),
  [
    "SELECT town FROM loans l JOIN branches b ON l.branch_id = b.branch_id",
    "SELECT town FROM branches b, loans l WHERE b.branch_id = l.branch_id",
    "SELECT town FROM loans JOIN branches USING (branch_id)",
    "SELECT town FROM (loans NATURAL JOIN branches)",
  ],
];

const YEAR = "due >= '2024-01-01' AND due < '2025-01-01'";
/** An engine's own spellings, after a plain one. */
const OWN = {
  duckdb: [
    [
      ...where("state = 'L'", "state == 'L'"),
      "FROM loans SELECT id WHERE state = 'L'",
      "SELECT n: id, FROM l: loans WHERE l.state = 'L'",
    ],
    where(YEAR, "year(due) = 2024"),
    where("fine > 1000", "fine > 1_000"),
    select("lower(state)", "state.lower()", "(state).lower()"),
    select("COUNT(*) FILTER (WHERE fine > 5)", "count_if(fine > 5)"),
  ],
  sqlite: [
    [...where("state = 'L'", '[state] = "L"'), "SELECT id FROM loans NOT INDEXED WHERE `state` = 'L'"],
    where(YEAR, "strftime('%Y', due) = '2024'"),
    where("state IS NOT NULL", "state NOTNULL", "state NOT NULL"),
    select("notes ->> 'by'", "json_extract(notes, '$.by')"),
  ],
  postgres: [
    [
      ...where("state = 'L'", "state = 'L'::text", "state = $$L$$", "state = E'L'"),
      "SELECT id FROM ONLY loans WHERE state = 'L' FOR SHARE",
    ],
    where(
      "state IN ('L', 'O')",
      "state = ANY (ARRAY['L', 'O'])",
      "state = ANY ((ARRAY['L'::character varying, 'O'])::text[])",
    ),
    where("state NOT IN ('L', 'O')", "state <> ALL (ARRAY['L', 'O'])"),
    where("state ILIKE 'l%'", "state ~~* 'l%'"),
    where("state NOT LIKE 'L%'", "state !~~ 'L%'"),
    where(YEAR, "EXTRACT(YEAR FROM due) = 2024", "date_trunc('year', due) = DATE '2024-01-01'"),
  ],
  mysql: [
    [
      ...where("state = 'L'", 'state = "L"', "state = _utf8mb4'L' # lost"),
      "SELECT SQL_NO_CACHE id FROM loans l USE INDEX (i) WHERE `l`.`state` = 'L'",
    ],
    where("state <> 'L' AND fine > 5", "!(state = 'L') && fine > 5"),
    where("state = 'it''s'", "state = 'it\\'s'"),
    where(YEAR, "YEAR(due) = 2024"),
    select("due + INTERVAL 1 DAY", "DATE_ADD(due, INTERVAL 1 DAY)"),
    select("COALESCE(fine, 0)", "IFNULL(fine, 0)", "IF(fine IS NULL, 0, fine)"),
  ],
};

const times = (count, make, between) => Array.from({ length: count }, (_, i) => make(i)).join(between);
const doubling = `WITH c0 AS (SELECT fine FROM loans), ${times(40, (i) => `c${i + 1} AS (SELECT a.fine + b.fine AS fine FROM c${i} a, c${i} b)`, ", ")} SELECT * FROM c40`;
const UNREADABLE = {
  nothing: "",
  "no query": "DELETE FROM loans",
  "two queries": "SELECT 1; SELECT 2",
  "an open bracket": "SELECT SUM(fine FROM loans",
  "an open quote": "select it, don't guess",
  "a sentence": "Select only open loans from last year",
  "a sentence with an aside": "Select revenue (net of refunds)",
  "a sentence with a preposition": "select loans at midnight",
};
const TOO_LARGE = {
  "deep brackets": `SELECT ${"(".repeat(50_000)}1${")".repeat(50_000)}`,
  "deep subqueries": `${"SELECT * FROM (".repeat(10_000)}SELECT 1${") q".repeat(10_000)}`,
  "deep joins": `SELECT 1 FROM ${"(".repeat(50_000)}loans${")".repeat(50_000)}`,
  "deep negation": `SELECT ${"NOT ".repeat(50_000)}1`,
  "a long sum": `SELECT ${times(50_000, () => "fine", " + ")} FROM loans`,
  "a long list in deep brackets": `SELECT ${"(".repeat(190)}SELECT ${times(50_000, String, ", ")} ${")".repeat(190)} (`,
  "many CTEs": `WITH ${times(20_000, (i) => `c${i} AS (SELECT 1)`, ", ")} SELECT 1`,
  "many tables": `SELECT ${times(10_000, (i) => `t${i}.id`, ", ")} FROM ${times(10_000, (i) => `loans t${i}`, ", ")}`,
  "CTEs that double": doubling,
};

describe.each(DIALECTS)("on %s", (dialect) => {
  test.each([...SAME, ...OWN[dialect]].flatMap(([plain, ...others]) => others.map((other) => [other, plain])))(
    "%s",
    (other, plain) => expect(atoms(other, dialect)).toEqual(atoms(plain, dialect)),
  );

  test("other queries have other atoms", () => {
    expect(sorted(SAME.map(([sql]) => JSON.stringify(atoms(sql, dialect))))).toHaveLength(SAME.length);
  });

  test.each(Object.keys(UNREADABLE))("%s is unreadable", (name) => {
    expect(readQuery(UNREADABLE[name], { dialect, tables })).toBeUndefined();
  });
});

// The bounds are the same in every dialect.
test.each(Object.keys(TOO_LARGE))("%s is given up, and soon", (name) => {
  const before = process.cpuUsage();
  expect(readQuery(TOO_LARGE[name], { dialect: "duckdb", tables }) === undefined).toBe(true);
  expect(process.cpuUsage(before).user).toBeLessThan(5_000_000);
});

test.each([
  ["duckdb", "WITH unused AS (SELECT town FROM branches) SELECT id FROM lost", "branches branches.town lost lost.id"],
  ["duckdb", "SELECT * FROM loans ORDER BY due", "loans loans.due"],
  ["duckdb", "SELECT id AS n FROM loans WHERE year > 1 ORDER BY n", "loans loans.id loans.year"],
  ["duckdb", "SELECT struct_pack(k := id) FROM loans USING SAMPLE 10%", "loans loans.id"],
  ["duckdb", doubling, "loans loans.fine"],
  ["sqlite", "SELECT end FROM loans WHERE id = ? AND state = :state", "loans loans.end loans.id loans.state"],
  [
    "postgres",
    "SELECT 1 FROM loans WHERE notes ? 'by' AND id = $1 GROUP BY GROUPING SETS ((due), ())",
    "loans loans.due loans.id loans.notes",
  ],
  [
    "mysql",
    "SELECT TIMESTAMPDIFF(DAY, due, UTC_DATE), CONVERT(state USING latin1), @n FROM loans",
    "loans loans.due loans.state",
  ],
])("the names in a query on %s: %#", (dialect, sql, wanted) => {
  const names = readNames(sql, { dialect, tables, views });
  expect(
    sorted([...names.tables.map((source) => source.table), ...names.mentions.map(({ key }) => key)]).join(" "),
  ).toBe(wanted);
});
