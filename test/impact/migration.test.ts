import { expect, test } from "vitest";
import { compareTypes } from "../../src/impact/column-types.js";
import { readMigration } from "../../src/impact/migration/read-migration.js";
import { describeOperation } from "../../src/impact/operation.js";

const COLUMNS = ["a", "b", "e"].map((name) => ({ name, type: "int" }));
const TABLES = {
  lookUp: async (name) => (/^(s\.|public\.)?[tuv]$/.test(name) ? { id: name.at(-1), columns: COLUMNS } : undefined),
  hasNamesake: async (name) => /\.[tuv]$/.test(name),
};
const read = (sql, dialect = "postgres") => readMigration(sql, dialect, TABLES);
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
    "rename t to w; drop t.a",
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
  ["sqlite", "ALTER TABLE t RENAME TO o; CREATE TABLE t (a INT); DROP TABLE o", "drop t; redefine t as a"],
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
  ["postgres", "ALTER TABLE t ADD COLUMN IF NOT EXISTS a int; ALTER TABLE t DROP a", "drop t.a"],
  ["postgres", "ALTER TABLE t ADD COLUMN IF NOT EXISTS c int; UPDATE t x SET c = 0", "add t.c"],
  ["postgres", "-- migrate:down is not needed here\nDROP TABLE t", "drop t"],
  ["postgres", "-- +migrate Down notransaction\r\nDROP TABLE u;\r\n-- +migrate Up\r\nDROP TABLE t;", "drop t"],
  ["postgres", "DROP TABLE t; CREATE TABLE public.t (a int)", "drop t; redefine t as a"],
  ["duckdb", "CREATE OR REPLACE TABLE t (a int)", "drop t; redefine t as a"],
  ["duckdb", "CREATE OR REPLACE TABLE t AS SELECT a FROM t LIMIT 0", "drop t; redefine t as a"],
  [
    "sqlite",
    "ALTER TABLE t RENAME TO o; CREATE TABLE t (a INT); INSERT INTO t SELECT a FROM o; DROP TABLE o",
    "redefine t as a",
  ],
  [
    "sqlite",
    "CREATE TEMP TABLE k AS SELECT * FROM t; DROP TABLE t; CREATE TABLE t (a INT); INSERT INTO t SELECT a FROM k; DROP TABLE k",
    "redefine t as a",
  ],
  [
    "postgres",
    "CREATE TABLE n (a int, b int); ALTER TABLE n DROP a; DROP TABLE t; ALTER TABLE n RENAME TO t",
    "drop t; redefine t as b",
  ],
  [
    "postgres",
    "CREATE TABLE n AS SELECT * FROM t; ALTER TABLE n DROP a; DROP TABLE t; ALTER TABLE n RENAME TO t",
    "redefine t; drop t.a",
  ],
  ["snowflake", "CREATE TABLE n (a int); ALTER TABLE t SWAP WITH n; DROP TABLE n", "drop t; redefine t as a"],
  ["postgres", "ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME x TO y", "rename t.a to y"],
  [
    "postgres",
    "ALTER TABLE t RENAME TO x; ALTER TABLE x SET SCHEMA old; ALTER TABLE old.x RENAME TO y",
    "rename t to old.y",
  ],
  ["postgres", "ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME TO w; DROP TABLE w", "drop t"],
  ["postgres", "ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME x TO a", ""],
  [
    "postgres",
    "ALTER TABLE t ADD c int; ALTER TABLE t DROP a; ALTER TABLE t RENAME c TO a",
    "add t.c, to become a; drop t.a",
  ],
  ["postgres", "ALTER TABLE T RENAME A TO Big", "rename t.a to big"],
  ["postgres", "CREATE TEMP TABLE t (a int); DELETE FROM t; DROP TABLE t", ""],
  ["postgres", "CREATE TEMP TABLE t (a int); DROP TABLE t; DROP TABLE t", "drop t"],
  ["postgres", "CREATE TEMP TABLE t (a int); DROP TABLE public.t", "drop public.t"],
  ["mysql", "DROP TEMPORARY TABLE IF EXISTS t", ""],
  ["postgres", "SET LOCAL search_path = 'old'; DROP TABLE t", "drop old.t"],
  ["postgres", "SELECT set_config('search_path', 'old', false); DROP TABLE t", "drop old.t"],
  ["postgres", 'SET search_path TO "$user", s, public; DROP TABLE t', "drop s.t"],
  [
    "snowflake",
    "USE DATABASE d; DROP TABLE s.t, u; USE SCHEMA x; DROP TABLE v",
    "drop d.s.t; drop d.public.u; drop d.x.v",
  ],
  [
    "postgres",
    "ALTER TABLE t RENAME a TO x; CREATE TABLE n AS SELECT * FROM t; ALTER TABLE n DROP x; DROP TABLE t; ALTER TABLE n RENAME TO t",
    "drop t.a; redefine t",
  ],
  ["snowflake", "ALTER TABLE t SWAP WITH u", "redefine t as a,b,e; redefine u as a,b,e"],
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
  ["postgres", "ALTER TABLE t ADD COLUMN IF NOT EXISTS a int; UPDATE t SET a = 0"],
  ["postgres", "ALTER TABLE t ADD a int"],
  ["duckdb", "CREATE OR REPLACE TABLE shop.t AS SELECT 1 AS id"],
  ["mysql", "CREATE TABLE IF NOT EXISTS shop.t (id int)"],
  ["postgres", "CREATE VIEW w AS SELECT * FROM t; DELETE FROM w"],
  ["postgres", "CREATE TABLE n PARTITION OF t DEFAULT; INSERT INTO n VALUES (1)"],
  ["postgres", "CREATE TABLE z AS WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d"],
  ["postgres", "CREATE TABLE z AS WITH d AS (UPDATE t SET a = 0 RETURNING *) SELECT * FROM d"],
  ["mysql", "CREATE TABLE n (a int); UPDATE n JOIN t SET t.a = 0"],
  ["mysql", "CREATE TABLE n (a int); DELETE FROM n, t USING n JOIN t"],
  ["mysql", "ALTER TABLE t MODIFY a INT GENERATED ALWAYS AS (0) STORED"],
  ["mysql", "ALTER TABLE t MODIFY a INT AS (0)"],
  ["postgres", "ALTER TABLE t ENABLE ROW LEVEL SECURITY"],
  ["postgres", "REVOKE SELECT ON t FROM me"],
  ["postgres", "REVOKE USAGE ON SCHEMA s FROM me"],
  ["postgres", "SELECT setval('q', drop_everything())"],
  ["postgres", "ALTER INDEX i RENAME TO j\nDROP TABLE t"],
  ["postgres", "UPDATE alembic_version SET version_num = 'b'\nUPDATE t SET a = 0"],
  ["mysql", "/*!40101 SET @a = 1; DROP TABLE t */"],
  ["mysql", "ALTER TABLE t DROP PARTITION p"],
  ["mysql", "/*!50100 DROP TABLE t */"],
])("%s: %s is unread, with its line, and its neighbours are still read", async (dialect, sql) => {
  const migration = await read(`DROP TABLE u;\n\n${sql};\nDROP TABLE v;`, dialect);
  expect([said(migration), migration.unread.map(({ line }) => line)]).toEqual(["drop u; drop v", [3]]);
});

test.each([
  ["postgres", "UPDATE alembic_version SET version_num='b' WHERE alembic_version.version_num = 'a'"],
  ["postgres", `INSERT INTO "schema_migrations" (version) VALUES ('1'), ('2')`],
  ["postgres", `DELETE FROM public."__EFMigrationsHistory" WHERE "MigrationId" = 'a'`],
  ["postgres", 'ALTER INDEX "a" RENAME TO "b"'],
  ["postgres", "\\restrict aB3\nSELECT pg_catalog.set_config('search_path', '', false)"],
  ["postgres", "ALTER SEQUENCE public.q OWNED BY public.t.a; SELECT pg_catalog.setval('public.q', 1, false)"],
  ["postgres", `SELECT setval(pg_get_serial_sequence('t', 'a'), coalesce(max("a"), 1), max("a") IS NOT null) FROM t`],
  ["postgres", "REVOKE ALL ON SCHEMA public FROM PUBLIC; ALTER SCHEMA public OWNER TO me"],
  ["postgres", "ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT, UPDATE ON TABLES TO me"],
  ["postgres", "CREATE TABLE n (a int); ALTER TABLE n ALTER a ADD GENERATED BY DEFAULT AS IDENTITY (START WITH 1)"],
  ["postgres", "CREATE TABLE n (a int); ALTER TABLE public.n ENABLE ROW LEVEL SECURITY; REVOKE ALL ON TABLE n FROM me"],
  ["postgres", "CREATE TABLE n (a int REFERENCES t (a) ON UPDATE CASCADE ON DELETE CASCADE)"],
  ["mysql", "/*!40101 SET NAMES utf8mb4 */; /*!40014 SET @OLD=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */; UNLOCK TABLES"],
  [
    "mysql",
    "DROP TABLE IF EXISTS `n`; CREATE TABLE `n` (a int); /*!40000 ALTER TABLE `n` DISABLE KEYS */; INSERT INTO `n` VALUES (1)",
  ],
])("%s: %s is harmless", async (dialect, sql) => {
  const { operations, unread, harmless } = await read(sql, dialect);
  expect([operations, unread, harmless.length]).toEqual([[], [], sql.split(";").length]);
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
  ["INTEGER", "int(11)", "same"],
  ["int", "bigint unsigned", "other"],
  ["DECIMAL(8,2)", "numeric(8,3)", "other"],
  ["DECIMAL(8,2)", "decimal", "other"],
  ["", "int", "other"],
  ["date", "text", "other"],
])("from %s to %s is %s", (from, to, change) => {
  expect(compareTypes(from, to)).toBe(change);
});
