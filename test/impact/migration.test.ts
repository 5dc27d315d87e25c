import { expect, test } from "vitest";
import { readMigration } from "../../src/impact/migration/read-migration.js";
import { describeOperation } from "../../src/impact/operation.js";
import { compareTypes } from "../../src/impact/types.js";

const read = (sql, dialect = "postgres") => readMigration(sql, dialect, async (name) => /^(s\.)?[tuv]$/.test(name));
const said = ({ operations }) =>
  operations
    .map(
      (one) =>
        describeOperation(one) +
        (one.required ? "!" : "") +
        (one.columns ? ` as ${one.columns.map(({ name }) => name)}` : ""),
    )
    .join("; ");

test.each([
  ["postgres", "ALTER TABLE IF EXISTS ONLY s.t DROP COLUMN IF EXISTS a CASCADE", "drop s.t.a"],
  ["postgres", 'ALTER TABLE t RENAME "A b" TO "😀"', "rename t.A b to 😀"],
  [
    "postgres",
    "ALTER TABLE t ADD COLUMN c numeric(10, 2) NOT NULL, ADD d int NOT NULL DEFAULT 0, DROP e",
    "add t.c!; add t.d; drop t.e",
  ],
  [
    "postgres",
    "ALTER TABLE t ALTER COLUMN a TYPE timestamp with time zone USING a::timestamptz",
    "change the type of t.a to timestamp with time zone",
  ],
  [
    "postgres",
    "ALTER TABLE t ALTER a SET NOT NULL, ALTER COLUMN b DROP NOT NULL, ALTER c SET DEFAULT 1",
    "require a value in t.a; allow NULL in t.b",
  ],
  ["postgres", "ALTER TABLE t OWNER TO me, DROP COLUMN a", "drop t.a"],
  ["postgres", "BEGIN; DROP TABLE t, s.u; DROP MATERIALIZED VIEW v; COMMIT", "drop t; drop s.u; drop v"],
  ["postgres", "ALTER TABLE t SET SCHEMA old", "rename t to old.t"],
  ["postgres", "SET search_path TO s; DROP TABLE t", "drop s.t"],
  [
    "postgres",
    'CREATE OR REPLACE VIEW v AS WITH x AS (SELECT 1) SELECT x.a, sum(b) total, c AS "D" FROM x',
    "redefine v as a,total,D",
  ],
  ["postgres", "CREATE OR REPLACE VIEW v AS SELECT a, b + c FROM t", "redefine v"],
  ["postgres", "DROP VIEW v; CREATE VIEW v (x, y) AS SELECT * FROM t", "redefine v as x,y"],
  [
    "postgres",
    "ALTER TABLE t RENAME TO w; ALTER TABLE w RENAME a TO b; ALTER TABLE w DROP b",
    "rename t to w; rename t.a to b; drop t.a",
  ],
  ["postgres", "ALTER TABLE t ADD c int; UPDATE t SET c = 1; ALTER TABLE t ALTER c SET NOT NULL", "add t.c"],
  ["postgres", "DROP TABLE t;\n-- migrate:down\nDROP TABLE u;", "drop t"],
  [
    "mysql",
    "ALTER TABLE `t` MODIFY COLUMN `a` VARCHAR(20) NOT NULL DEFAULT 'x;y' AFTER b, ALGORITHM=INPLACE",
    "change the type of t.a to VARCHAR(20); require a value in t.a",
  ],
  [
    "mysql",
    "ALTER TABLE t CHANGE a b BIGINT UNSIGNED, DROP INDEX i, ADD KEY k (b)",
    "rename t.a to b; change the type of t.a to BIGINT UNSIGNED",
  ],
  ["mysql", "RENAME TABLE t TO w, u TO x # gone", "rename t to w; rename u to x"],
  [
    "sqlite",
    "CREATE TABLE n (a INT, [b c] TEXT, PRIMARY KEY (a)); INSERT INTO n SELECT a, 1 FROM t; DROP TABLE t; ALTER TABLE n RENAME TO t",
    "redefine t as a,b c",
  ],
  ["sqlite", "ALTER TABLE t RENAME TO o; CREATE TABLE t (a INT); DROP TABLE o", "redefine t as a"],
  ["duckdb", "CREATE OR REPLACE TABLE t AS SELECT * EXCLUDE (a) FROM t", "redefine t"],
  [
    "duckdb",
    "ALTER TABLE t ALTER a SET DATA TYPE STRUCT(x INT, y INT)",
    "change the type of t.a to STRUCT(x INT, y INT)",
  ],
  ["snowflake", "// note\nALTER TABLE t DROP COLUMN a, b", "drop t.a; drop t.b"],
  [
    "snowflake",
    "ALTER TABLE t MODIFY COLUMN a SET DATA TYPE NUMBER(38,0), COLUMN b DROP NOT NULL",
    "change the type of t.a to NUMBER(38,0); allow NULL in t.b",
  ],
  ["snowflake", "ALTER TABLE t SWAP WITH u", "redefine t; redefine u"],
  [
    "postgres",
    "CREATE INDEX CONCURRENTLY i ON t (a); COMMENT ON TABLE t IS 'drop'; GRANT UPDATE ON t TO me; CREATE TABLE IF NOT EXISTS t (a int); CREATE TABLE n (a int); ALTER TABLE n DROP a; ALTER TYPE e ADD VALUE 'x'",
    "",
  ],
])("%s: %s", async (dialect, sql, operations) => {
  const migration = await read(sql, dialect);
  expect([said(migration), migration.unread]).toEqual([operations, []]);
});

test.each([
  ["postgres", "DO $$ BEGIN ALTER TABLE t DROP a; END $$"],
  ["postgres", "ALTER TYPE e RENAME VALUE 'a' TO 'b'"],
  ["postgres", "hello world"],
  ["postgres", "TRUNCATE t"],
  ["postgres", "UPDATE t SET a = a * 100"],
  ["postgres", "DROP SCHEMA s CASCADE"],
  ["postgres", "SELECT drop_everything()"],
  ["postgres", "ALTER TABLE t"],
  ["postgres", "ALTER TABLE t DROP CONSTRAINT k CASCADE"],
  ["postgres", "ALTER TABLE {{ this }} DROP a"],
  ["postgres", "CREATE INDEX i ON t (a)\nDROP TABLE t"],
  ["postgres", "ALTER TABLE t ADD c int\nALTER TABLE t DROP a"],
  ["postgres", "CREATE TABLE n (a int)\nDROP TABLE t"],
  ["mysql", "ALTER TABLE t DROP PARTITION p"],
  ["mysql", "/*!50100 DROP TABLE t */"],
])("%s: %s is unread, with its line, and its neighbours are still read", async (dialect, sql) => {
  const migration = await read(`DROP TABLE u;\n\n${sql};\nDROP TABLE v;`, dialect);
  expect([said(migration), migration.unread.map(({ line }) => line)]).toEqual(["drop u; drop v", [3]]);
});

test.each(["COMMENT ON TABLE t IS 'x; DROP TABLE t;", "/* DROP TABLE t;", "CREATE INDEX i ON t (a; DROP TABLE t;"])(
  "what is left open hides nothing: %s",
  async (sql) => {
    expect((await read(sql)).unread.length).toBeGreaterThan(0);
  },
);

test.each([
  ["INTEGER", "int4", "same"],
  ["VARCHAR(40)", "character varying(80)", "wider"],
  ["VARCHAR(40)", "text", "wider"],
  ["text", "varchar(10)", "other"],
  ["int", "bigint", "wider"],
  ["int", "bigint unsigned", "other"],
  ["DECIMAL(8,2)", "numeric(8,3)", "other"],
  ["DECIMAL(8,2)", "decimal", "other"],
  ["", "int", "other"],
  ["date", "text", "other"],
])("from %s to %s is %s", (from, to, change) => {
  expect(compareTypes(from, to)).toBe(change);
});
