import { join } from "node:path";
import { expect, test } from "vitest";
import { reviewMigration } from "../../src/app/impact.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const TABLES = `CREATE TABLE t (a INTEGER, b INTEGER); INSERT INTO t VALUES (100, 2);
  CREATE TABLE u (a INTEGER, b INTEGER); CREATE TABLE "LensCap" ("capSize" INTEGER, c INTEGER);`;

async function sqlFor(dialect, migration) {
  const { plan, unread } = await reviewMigration(await observatory({ more: TABLES }), migration, { dialect });
  expect([unread, plan.length > 0]).toEqual([[], true]);
  return plan.flatMap(({ sql }) => sql?.split("\n") ?? []).join(" ");
}

test.each([
  [
    "sqlite",
    "ALTER TABLE t RENAME a TO old; ALTER TABLE t RENAME b TO a",
    "ALTER TABLE t ADD COLUMN old INTEGER; UPDATE t SET old = a; ALTER TABLE t DROP COLUMN a;",
  ],
  ["sqlite", "ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME b TO a; ALTER TABLE t RENAME x TO b", ""],
  ["sqlite", "ALTER TABLE t DROP a; ALTER TABLE t ADD a TEXT; UPDATE t SET a = 'x'", ""],
  ["mysql", "ALTER TABLE t CHANGE a x TEXT", ""],
  [
    "postgres",
    "ALTER TABLE t ADD c int; UPDATE t SET c = u.a FROM u; ALTER TABLE t DROP a",
    "ALTER TABLE t ADD COLUMN c int;",
  ],
  [
    "postgres",
    "ALTER TABLE t ADD c int; ALTER TABLE t ALTER a TYPE text USING a + c",
    "ALTER TABLE t ADD COLUMN c int;",
  ],
  [
    "postgres",
    'ALTER TABLE "LensCap" RENAME "capSize" TO Size',
    'ALTER TABLE "LensCap" ADD COLUMN size INTEGER; UPDATE "LensCap" SET size = "capSize"; ALTER TABLE "LensCap" DROP COLUMN "capSize";',
  ],
  ["postgres", "DROP TABLE T", "DROP TABLE t;"],
  ["snowflake", 'ALTER TABLE "LensCap" DROP COLUMN c', 'ALTER TABLE "LensCap" DROP COLUMN c;'],
  [
    "mysql",
    "RENAME TABLE t TO old.t, u TO old.u",
    "RENAME TABLE t TO old.t; CREATE VIEW t AS SELECT * FROM old.t; RENAME TABLE u TO old.u; CREATE VIEW u AS SELECT * FROM old.u; DROP VIEW t; DROP VIEW u;",
  ],
  [
    "postgres",
    "ALTER TABLE t SET SCHEMA old",
    "ALTER TABLE t SET SCHEMA old; CREATE VIEW t AS SELECT * FROM old.t; DROP VIEW t;",
  ],
  ["postgres", "ALTER TABLE t RENAME TO t_old; ALTER TABLE u RENAME TO t", ""],
  ["postgres", "DROP TABLE t; CREATE TABLE t (a int)", ""],
])("%s: the plan's SQL for %s", async (dialect, migration, sql) => {
  expect(await sqlFor(dialect, migration)).toBe(sql);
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
  await runScript(
    "duckdb",
    join(scratch({}), "copy.duckdb"),
    `${TABLES} ${await sqlFor("postgres", migration)} ${check}`,
  );
});
