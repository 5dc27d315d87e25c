import { rmSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { OutageError } from "../../src/core/errors.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { spawnedCli } from "../support/cli.js";
import { scratch, scratchFile } from "../support/scratch.js";
import { open } from "../support/warehouse.js";

async function database(engine, script = "CREATE TABLE t (a INTEGER)") {
  const path = join(scratch(), "w.db");
  await runScript(engine, path, script);
  return path;
}

test("DuckDB's types arrive exact, in UTC", async () => {
  const warehouse = await open(await database("duckdb"));
  const { rows } =
    await warehouse.query(`SELECT 12345678901234567890.12::DECIMAL(38, 2), 170141183460469231731687303715884105727::HUGEINT,
    0.1::FLOAT, 'nan'::DOUBLE, 7::TINYINT, TIMESTAMP '2024-01-01 01:02:03.000456', TIMESTAMPTZ '2024-01-01 09:00:00+09', 'a'::BLOB, [1, 2], true`);
  expect(rows[0]).toEqual([
    { type: "decimal", text: "12345678901234567890.12" },
    170141183460469231731687303715884105727n,
    0.1,
    Number.NaN,
    7n,
    "2024-01-01 01:02:03.000456",
    "2024-01-01 00:00:00+00",
    { type: "blob", text: "61" },
    { type: "nested", text: "[1, 2]" },
    true,
  ]);
});

test("DuckDB runs a union of bracketed queries, and an error in the middle of a stream is no result", async () => {
  const warehouse = await open(await database("duckdb"));
  expect((await warehouse.query("(SELECT 1) UNION (SELECT 2) ORDER BY 1")).rows).toEqual([[1n], [2n]]);
  const late = "SELECT CASE WHEN i < 900000 THEN i ELSE error('late') END FROM range(1000000) r (i)";
  expect(await warehouse.query(late)).toMatchObject({ ok: false, message: expect.stringContaining("late") });
});

test("DuckDB's schemas, views, comments and keys are read", async () => {
  const warehouse = await open(
    await database(
      "duckdb",
      `CREATE SCHEMA s; CREATE TABLE s.p (x INT, y INT, PRIMARY KEY (x, y));
       CREATE TABLE s."a.b" (x INT, y INT, FOREIGN KEY (x, y) REFERENCES s.p (x, y)); CREATE VIEW v AS SELECT 1 AS one;
       COMMENT ON TABLE s.p IS 'Parents'; COMMENT ON COLUMN s.p.x IS 'Across'`,
    ),
  );
  expect((await warehouse.schema()).tables).toMatchObject([
    { name: "v", kind: "view", columns: [{ name: "one" }] },
    { name: 's."a.b"', foreignKeys: [{ columns: ["x", "y"], table: "s.p", references: ["x", "y"] }] },
    {
      name: "s.p",
      description: "Parents",
      primaryKey: ["x", "y"],
      columns: [{ description: "Across" }, { description: "" }],
    },
  ]);
});

test("SQLite's loosely written keys are resolved, and a broken view is left out", async () => {
  const script = `CREATE TABLE Parent (Id INTEGER PRIMARY KEY); CREATE TABLE child (p REFERENCES parent, q REFERENCES gone (id));
    CREATE VIEW broken AS SELECT * FROM gone`;
  const { tables, notes } = await (await open(await database("sqlite", script))).schema();
  expect(tables.map(({ name }) => name)).toEqual(["Parent", "child"]);
  expect(tables[1].foreignKeys).toEqual([{ columns: ["p"], table: "Parent", references: ["Id"] }]);
  expect(notes).toEqual([expect.stringContaining("broken")]);
});

test("SQLite reads double quotes as text where no such column exists", async () => {
  const warehouse = await open(
    await database("sqlite", "CREATE TABLE t (a TEXT); INSERT INTO t VALUES ('it''s'), ('b')"),
  );
  expect((await warehouse.query(`SELECT "a", "c" AS "c" FROM t WHERE "a" = "it's"`)).rows).toEqual([["it's", "c"]]);
});

test.each([
  ["duckdb", "SELECT length(repeat('x', 1500000000))"],
  [
    "sqlite",
    "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT length(group_concat(zeroblob(9) || hex(randomblob(50000)))) FROM r",
  ],
])("a %s query past the memory ceiling is stopped", async (engine, sql) => {
  const warehouse = await open(await database(engine), { memoryMb: 256 });
  expect(await warehouse.query(sql)).toMatchObject({ ok: false, kind: "memory" });
  expect(await warehouse.query("SELECT 1")).toMatchObject({ ok: true });
});

test("a locked database is named as such", async () => {
  const [duck, lite] = [await database("duckdb"), await database("sqlite")];
  const writers = [await DuckDBInstance.create(duck), new Database(lite).exec("BEGIN EXCLUSIVE")];
  onTestFinished(() => void [writers[0].closeSync(), writers[1].close()]);
  for (const path of [duck, lite]) {
    // Opening the file in this process, even to read it, would drop this process's lock.
    const { code, err } = await spawnedCli(scratch()).run("init", "--warehouse", path);
    expect([code, err]).toEqual([2, `metamend: ${path} is locked by another program. Close it there and try again.\n`]);
  }
});

test("a file that is no database is refused", async () => {
  await expect(open(scratchFile("w.db", "hello"))).rejects.toThrow("not a DuckDB file, a SQLite file, or a folder");
});

test("a warehouse that vanishes is an outage", async () => {
  const path = await database("sqlite");
  const warehouse = await open(path);
  await warehouse.query("WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r", {
    seconds: 0.1,
  });
  rmSync(path);
  await expect(warehouse.query("SELECT 1")).rejects.toThrow(OutageError);
});
