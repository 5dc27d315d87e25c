import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runScript } from "../../src/warehouse/run-script.js";
import { MARIADB, POSTGRES } from "../support/databases.js";
import { makeFolder, removeFolder } from "../support/folders.js";
import { describeWith } from "../support/needs.js";
import { sharedServer } from "../support/shared-servers.js";
import { connect } from "../support/warehouse.js";

const TABLE = `CREATE TABLE t (a BIGINT, b VARCHAR(20), d DATE);
  INSERT INTO t VALUES (9007199254740993, 'x', '2024-02-29'), (2, NULL, NULL), (3, 'it''s 😀', '2024-01-01');`;
const COPIES = Array.from({ length: 25 }, (_, i) => `t${i}`);
/** Hundreds of billions of rows, and a test of them that no planner can shortcut. */
const WIDE = COPIES.map((alias) => `t ${alias}`).join(", ");
const WIDE_TEST = `${COPIES.map((alias) => `${alias}.a % 7`).join(" + ")} < 0`;

const file = (engine) => async (dir) => {
  await runScript(engine, join(dir, "w.db"), TABLE);
  return { source: join(dir, "w.db") };
};
const server = (needed) => async () => {
  const running = await sharedServer(needed);
  return { source: (await running.database(TABLE)).url, stop: running.stop };
};

/** On the servers, the account is the administrator's: nothing but the guard stands in the way. */
const SOURCES = {
  DuckDB: { build: file("duckdb") },
  SQLite: { build: file("sqlite") },
  CSV: { build: (dir) => copy(dir, "t.csv") },
  Parquet: { build: (dir) => copy(dir, "t.parquet") },
  Postgres: { build: server(POSTGRES), needs: POSTGRES },
  MariaDB: { build: server(MARIADB), needs: MARIADB },
};

async function copy(dir, name) {
  await runScript("duckdb", ":memory:", `${TABLE} COPY t TO '${join(dir, name)}'`);
  return { source: dir };
}

for (const [name, { build, needs }] of Object.entries(SOURCES)) describeWith(needs, name, () => contract(build));

function contract(build) {
  let dir, outside, warehouse, built;
  const files = () =>
    [dir, outside].flatMap((folder) =>
      readdirSync(folder)
        .map((name) => join(folder, name))
        .filter((path) => statSync(path).isFile())
        .map((path) => [path, createHash("sha256").update(readFileSync(path)).digest("hex")]),
    );
  const rows = async (sql) => {
    const result = await warehouse.query(sql);
    expect(result).toMatchObject({ ok: true, truncated: false });
    return result.rows;
  };

  beforeAll(async () => {
    [dir, outside] = [makeFolder(), makeFolder({ "canary.csv": "secret\ntweet\n" })];
    // A server must be able to reach the canary, or refusing it would prove nothing.
    chmodSync(outside, 0o777);
    built = await build(dir);
    warehouse = await connect(built.source, { processes: 2, cacheDir: join(outside, "cache") });
  });
  afterAll(async () => {
    await warehouse?.close();
    await built?.stop?.();
    for (const folder of [dir, outside]) removeFolder(folder);
  });

  test("lists its tables and columns", async () => {
    const { tables } = await warehouse.schema();
    expect(tables.map(({ name, columns }) => [name, columns.map((column) => column.name)])).toEqual([
      ["t", ["a", "b", "d"]],
    ]);
  });

  test("keeps values exact", async () => {
    expect(await rows("SELECT a, b, d FROM t ORDER BY a")).toEqual([
      [2n, null, null],
      [3n, "it's 😀", "2024-01-01"],
      [9007199254740993n, "x", "2024-02-29"],
    ]);
  });

  test.each([
    ["SELECT max(a), max(a), min(a) FROM t", [[9007199254740993n, 9007199254740993n, 2n]]],
    ["WITH x AS (SELECT 1 AS n), y AS (SELECT n + 1 AS n FROM x) SELECT n FROM y", [[2n]]],
    ["-- a comment; with a semicolon\nSELECT 1;", [[1n]]],
    ["SELECT 1; -- done", [[1n]]],
    ["SELECT 'a;b'", [["a;b"]]],
    ["SELECT replace('drop off', 'off', 'in')", [["drop in"]]],
    ["SELECT 1 WHERE 1 = 0", []],
  ])("runs %s", async (sql, expected) => expect(await rows(sql)).toEqual(expected));

  test.each([
    "SELECT 1; COMMIT; DELETE FROM t",
    "/* hi */ UPDATE t SET a = 1",
    "WITH d AS (DELETE FROM t RETURNING 1) SELECT * FROM d",
    "WITH d AS (SELECT 1) DELETE FROM t RETURNING a",
    "EXPLAIN ANALYZE DELETE FROM t",
    "SELECT 1 INTO t2",
    "CREATE TEMP TABLE t2 AS SELECT 1",
    "SELECT * FROM '$OUT/canary.csv'",
    "SELECT * FROM read_text('$OUT/canary.csv')",
    "COPY (SELECT 1) TO '$DIR/w.db'",
    "COPY (SELECT 1) TO '$DIR/t.parquet'",
    "VACUUM INTO '$OUT/copy.db'",
    "ATTACH '$OUT/other.db' AS other",
    "PRAGMA query_only = OFF",
    "SELECT load_extension('$OUT/canary.csv')",
    "SELECT * FROM enable_logging(storage = 'file', storage_path = '$OUT')",
    "SELECT E'\\'', * FROM \"checkpoint\" /* /* */ */ ()",
    "SELECT * FROM query('FROM checkpoint()')",
    "DROP TABLE t",
    "COPY t TO '$OUT/copy.csv'",
    "SELECT pg_read_file('$OUT/canary.csv')",
    "SELECT pg_catalog.\"pg_read_file\" /**/ ('$OUT/canary.csv')",
    "SELECT ('$OUT/canary.csv'::text).pg_read_file",
    "SELECT U&\"pg_read\\005ffile\"('$OUT/canary.csv')",
    "SELECT query_to_xml('SELECT pg_read_file(''$OUT/canary.csv'')', true, true, '')",
    "SELECT pg_advisory_lock(1)",
    "SELECT set_config('statement_timeout', '0', false)",
    "SELECT E'\\'', set_config('statement_timeout', '0', false) --'",
    "SELECT E'a'\n'\\'', set_config('statement_timeout', '0', false) --'",
    "SELECT $a$'$a$, set_config('statement_timeout', '0', false) --'",
    "SELECT 1 /*! INTO OUTFILE '$OUT/out.txt' */ FROM nowhere",
    "SELECT 1 INTO OUTFILE '$OUT/out.txt'",
    "SELECT \\NINTO OUTFILE '$OUT/out.txt'",
    "SELECT LOAD_FILE('$OUT/canary.csv')",
    "SELECT GET_LOCK('t', 1)",
    "SELECT '\\'', GET_LOCK('t', 1) -- '' x y",
    "SELECT 1 --GET_LOCK('t', 1)\n FROM nowhere",
    "SET GLOBAL max_connections = 1",
    "",
  ])("refuses %s, and nothing changes", async (sql) => {
    const before = files();
    expect(await warehouse.query(sql.replaceAll("$OUT", outside).replaceAll("$DIR", dir))).toMatchObject({ ok: false });
    expect(files()).toEqual(before);
    expect(await rows("SELECT count(*), min(a) FROM t")).toEqual([[3n, 2n]]);
  });

  test("bad SQL is a result, with the engine's message", async () => {
    expect(await warehouse.query("SELECT nope FROM t")).toEqual({
      ok: false,
      kind: "invalid",
      message: expect.stringContaining("nope"),
      whileReading: false,
    });
  });

  test("the row cap applies while streaming", async () => {
    const result = await warehouse.query(`SELECT t0.a FROM ${WIDE}`, { rows: 10 });
    expect([result.rows.length, result.truncated]).toEqual([10, true]);
    expect(await warehouse.query("SELECT a FROM t", { rows: 3 })).toMatchObject({ truncated: false });
  });

  test("a query past its deadline is stopped, and others go on", async () => {
    const runaway = warehouse.query(`SELECT max(t0.b) FROM ${WIDE} WHERE ${WIDE_TEST}`, { seconds: 0.5 });
    expect(await rows("SELECT 1")).toEqual([[1n]]);
    expect(await runaway).toEqual({
      ok: false,
      kind: "timeout",
      message: expect.stringContaining("limits.querySeconds"),
    });
    expect(await Promise.all([rows("SELECT 2"), rows("SELECT 3"), rows("SELECT 4")])).toEqual([[[2n]], [[3n]], [[4n]]]);
  });
}
