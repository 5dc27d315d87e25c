import { expect, test } from "vitest";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { planScript } from "../../src/impact/plan/plan.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { onSqlite, useProject } from "./project.js";

const TABLES = `CREATE TABLE t (a INTEGER, b INTEGER); INSERT INTO t VALUES (100, 2);
  CREATE TABLE u (a INTEGER, b INTEGER); CREATE TABLE "LensCap" ("capSize" INTEGER, c INTEGER);`;
const project = useProject(onSqlite(TABLES));

async function sqlFor(dialect, migration) {
  const { plan, unread } = await reviewMigration(project(), migration, { dialect });
  expect([unread, plan.length > 0]).toEqual([[], true]);
  return plan.flatMap(({ sql }) => sql?.split("\n") ?? []).join(" ");
}

test.each([
  [
    "postgres",
    'ALTER TABLE "LensCap" RENAME "capSize" /* was */ TO Size',
    'ALTER TABLE "LensCap" ADD COLUMN size INTEGER; ALTER TABLE "LensCap" ALTER COLUMN size TYPE INTEGER USING "capSize"; ALTER TABLE "LensCap" DROP COLUMN size; ALTER TABLE "LensCap" RENAME "capSize" TO Size;',
  ],
  [
    "snowflake",
    'ALTER TABLE "LensCap" RENAME COLUMN c TO d',
    'ALTER TABLE "LensCap" ADD COLUMN d INTEGER; UPDATE "LensCap" SET d = c; ALTER TABLE "LensCap" DROP COLUMN d; ALTER TABLE "LensCap" RENAME COLUMN c TO d;',
  ],
  ["snowflake", "ALTER TABLE t DROP COLUMN a, b", "ALTER TABLE t DROP COLUMN a, b;"],
  [
    "duckdb",
    "ALTER TABLE t DROP a, ADD c int, DROP b",
    "ALTER TABLE t ADD c int; ALTER TABLE t DROP a; ALTER TABLE t DROP b;",
  ],
  ["postgres", "DROP TABLE t; UPDATE alembic_version SET version_num = 'b'", "DROP TABLE t;"],
  ["postgres", "ALTER TABLE t RENAME TO t_old; ALTER TABLE u RENAME TO t", ""],
  ["postgres", "DROP TABLE t; CREATE TABLE t (a int)", ""],
  ["postgres", "ALTER TABLE t RENAME was TO a; CREATE INDEX i ON t (a); ALTER TABLE t DROP b", ""],
])("%s: the plan's SQL for %s", async (dialect, migration, sql) => {
  expect(await sqlFor(dialect, migration)).toBe(sql);
});

test("no line of a later phase is left to run in plan.sql, whatever ends it", () => {
  const script = planScript([{ phase: "contract", text: "Go.", sql: "DROP\r\nTABLE\rt\n;" }]);
  expect(script.split(/[\r\n]/).filter((line) => line && !line.startsWith("-- "))).toEqual([]);
});

test.each([
  ["ALTER TABLE t ALTER a TYPE integer USING a / 100", "t WHERE a = 1"],
  [
    "ALTER TABLE t ADD c integer; UPDATE t SET c = a + 1; ALTER TABLE t DROP a; ALTER TABLE t RENAME c TO a",
    "t WHERE a = 101",
  ],
  ["ALTER TABLE t RENAME TO w; ALTER TABLE w RENAME a TO x; ALTER TABLE w RENAME x TO y", "w WHERE y = 100"],
])("the plan for %s ends with the same rows", async (migration, rows) => {
  const check = `SELECT CASE WHEN count(*) = 1 THEN 1 ELSE error('differs') END FROM ${rows}`;
  const script = `${TABLES} ${await sqlFor("duckdb", migration)} ${check}`;
  await expect(runScript("duckdb", ":memory:", script)).resolves.toBeUndefined();
});
