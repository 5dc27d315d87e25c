import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { exportComments } from "../../src/app/catalog/export-comments.js";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { changeOf, factKey, opposites } from "../../src/catalog/facts.js";
import { appendSentence } from "../../src/core/prose.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { cli } from "../support/cli.js";
import { MARIADB, MYSQL, POSTGRES } from "../support/databases.js";
import { textOf } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { column, describeIn, observatory, openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { sharedServer } from "../support/shared-servers.js";

const AWKWARD = `It's "a" \\ \\' \`b\` $$ %s; DROP TABLE t; -- /* é 日本\r\n\\q\nend\\`;

/** A synced project on the warehouse. `run` changes the warehouse, and `round` exports and runs. */
async function project(source, run) {
  const dir = scratch({ "metamend.yaml": `warehouse: ${JSON.stringify(source)}` });
  const workspace = await openWorkspace({ dir, env: {}, actor: "tester" });
  await syncCatalog(workspace);
  async function round(before = "", after = "") {
    const result = await exportComments(workspace);
    return { ...result, ran: result.sql && (await run(before + result.sql + after)) };
  }
  async function describeAll(text) {
    const { tables } = await workspace.catalog.read();
    const named = ({ name }) => ({ name, description: text });
    await describeIn(workspace, { tables: tables.map((one) => ({ ...named(one), columns: one.columns.map(named) })) });
  }
  const comments = async () =>
    Object.fromEntries(
      (await (await workspace.warehouse()).schema()).tables.flatMap(({ name, description, columns }) => [
        [name, description],
        ...columns.map((own) => [`${name}.${own.name}`, own.description]),
      ]),
    );
  return { workspace, run, round, describeAll, comments };
}

function onServer(needed, body) {
  describeWith(needed, needed.name, () => {
    let server;
    beforeAll(async () => {
      server = await sharedServer(needed);
    });
    afterAll(() => server.stop());
    async function open(script) {
      const { url, admin } = await server.database(script);
      return project(url, admin);
    }
    body(open, () => server);
  });
}

onServer(POSTGRES, (open, server) => {
  test("each kind of relation takes any text, however the session reads a backslash", async () => {
    const { round, describeAll, comments } = await open(`CREATE SCHEMA "a.b";
      CREATE TABLE "a.b"."Order" ("x""; y" int); CREATE TABLE t (n int) PARTITION BY RANGE (n);
      CREATE VIEW v AS TABLE t; CREATE MATERIALIZED VIEW m AS TABLE t;
      CREATE FOREIGN DATA WRAPPER w; CREATE SERVER s FOREIGN DATA WRAPPER w; CREATE FOREIGN TABLE f (n int) SERVER s;
      ALTER DATABASE $DB SET standard_conforming_strings = off`);
    await describeAll(AWKWARD);
    expect((await round("SET search_path = '';")).skipped).toEqual([]);
    expect(Object.values(await comments())).toEqual(Array(10).fill(AWKWARD));
    expect((await round()).sql).toBe("");
  });

  test("a character that the database's encoding lacks is reported", async () => {
    const name = `latin${process.pid}`;
    await server().admin(`CREATE DATABASE ${name} ENCODING LATIN1 TEMPLATE template0`);
    await server().admin("CREATE TABLE t (a int, b int)", name);
    const { workspace, round, comments } = await project(server().url(name), (sql) => server().admin(sql, name));
    await describeIn(workspace, column("t.a", "In €."));
    await describeIn(workspace, column("t.b", "In £."));
    expect((await round()).skipped).toEqual([{ target: "t.a", reason: expect.stringContaining("LATIN1") }]);
    expect(await comments()).toEqual({ t: "", "t.a": "", "t.b": "In £." });
  });

  test.each([
    ["a fixed point", "add: Ours. | run | sync", "Old. Ours.", "Old. Ours."],
    ["a revert after the sync", "add: Ours. | run | sync | revert | run | sync", "Old.", "Old."],
    ["a revert before the sync", "add: Ours. | run | revert | run", "Old.", "Old."],
    ["a revert, and then the sync", "add: Ours. | run | revert | sync | run", "Old.", "Old."],
    ["a revert to no comment", "comment: | sync | add: Ours. | run | sync | revert | run | sync", "", ""],
    ["a reverted replacement", "replace: Ours. | run | sync | revert | run | sync", "Old.", "Old."],
    ["one of two reverted", "add: One. | run | add: Two. | run | sync | revert | run", "Old. One.", "Old. One."],
    ["a person's comment is left", "add: Ours. | comment: New. | run", "Old. Ours.", "New."],
    ["and then added to", "add: Ours. | comment: New. | sync | run", "New. Ours.", "New. Ours."],
    ["a person's going back", "add: Ours. | run | sync | comment: Old. | run | sync | run", "Old.", "Old."],
    ["a person's deletion", "add: Ours. | run | sync | comment: | run | sync | run", "", ""],
    ["a person's rewording", "add: Ours. | run | comment: Old. Mine. | sync | run", "Old. Mine.", "Old. Mine."],
    ["an export that arrives after a later import", "file: One. | run | file: Two. | sync | run", "Two.", "Two."],
    ["a later import", "file: One. | add: Ours. | run | sync | file: Two. | run", "Two. Ours.", "Two. Ours."],
  ])("whose text wins: %s", async (_, steps, inCatalog, inWarehouse) => {
    const { workspace, run, round, comments } = await open("CREATE TABLE t (a int); COMMENT ON COLUMN t.a IS 'Old.'");
    const [{ catalog }, applied] = [workspace, []];
    const text = () => textOf(workspace, "t.a");
    async function replace(after) {
      const changes = [changeOf(factKey("description", { table: "t", column: "a" }), (await text()) || null, after)];
      await catalog.write(changes, { proposal: `p-${applied.push(changes)}`, actor: "me" });
    }
    const actions = {
      replace,
      add: async (words) => replace(appendSentence(await text(), words)),
      revert: () =>
        catalog.write(opposites(applied.at(-1)), { proposal: `p-${applied.length}`, actor: "me", undo: true }),
      comment: (words) => run(`COMMENT ON COLUMN t.a IS '${words}'`),
      file: (words) => describeIn(workspace, column("t.a", words)),
      sync: () => syncCatalog(workspace),
      run: () => round(),
    };
    for (const [action, words] of steps.split(" | ").map((step) => step.split(/: ?/))) await actions[action](words);
    expect([await text(), (await comments())["t.a"]]).toEqual([inCatalog, inWarehouse]);
    const { sql, skipped } = await exportComments(workspace);
    expect([sql, skipped.length]).toEqual(["", inCatalog === inWarehouse ? 0 : 1]);
  });
});

const COLUMNS = `id int unsigned PRIMARY KEY AUTO_INCREMENT, \`a\`\`, b\` decimal(6,2) zerofill NOT NULL DEFAULT 1.5,
  \`comment\` varchar(40) DEFAULT ' COMMENT ''x'', \\\\ CHECK (' COMMENT 'It''s old?', parent int unsigned, FOREIGN KEY (parent) REFERENCES t (id),
  latin char(3) CHARSET latin1 COLLATE latin1_german1_ci DEFAULT 'é', own varchar(5) COLLATE utf8mb4_bin UNIQUE,
  wide varchar(9) DEFAULT '😀é', bytes varbinary(4) DEFAULT 0xFF00, flags bit(3) DEFAULT b'101', ratio float DEFAULT -1.2345678,
  exact double DEFAULT 0.12345678901234567, state enum('a','b''c') NOT NULL DEFAULT 'b''c', many set('x','y') DEFAULT 'x,y',
  first timestamp NOT NULL, fixed timestamp NULL DEFAULT '2020-06-01 12:00:00', never date DEFAULT '0000-00-00',
  touched datetime(3) DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3), made varchar(20) DEFAULT (concat('é''', '\\\\')),
  doc json, body text, n int CHECK (n > 0), hidden int INVISIBLE DEFAULT 7, twice int AS (n * 2) VIRTUAL,
  kept varchar(30) AS (concat(wide, 'é')) STORED`;

for (const [needed, own, more] of [
  [MYSQL, "place point SRID 4326", "CREATE TABLE u (a int, KEY ((a + 1)))"],
  [
    MARIADB,
    "place point REF_SYSTEM_ID=4326, packed text COMPRESSED, note text DEFAULT '😀?'",
    "CREATE TABLE u (a int, b int WITHOUT SYSTEM VERSIONING) WITH SYSTEM VERSIONING",
  ],
])
  onServer(needed, (open) => {
    test("a column keeps all but its comment, whatever the session's modes", async () => {
      const { run, round, describeAll, comments } = await open(`
        SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'; CREATE TABLE t (${COLUMNS}, ${own}) COLLATE utf8mb4_bin; ${more};
        INSERT INTO t (id, first, n) VALUES (0, '2021-01-01', 1), (5, '2022-01-01', 2)`);
      const systems =
        needed === MARIADB
          ? "SELECT SRID FROM information_schema.GEOMETRY_COLUMNS WHERE G_TABLE_SCHEMA = DATABASE()"
          : "SELECT 1";
      const state = async () => [
        ...(await run("SHOW CREATE TABLE t; SHOW CREATE TABLE u")).map(([[, sql]]) =>
          sql.replace(/'(?:[^'\\]|\\.|'')*'| COMMENT[ =]'(?:[^'\\]|\\.|'')*'/g, (part) =>
            part[0] === "'" ? part : "",
          ),
        ),
        await run(`SELECT *, hidden FROM t; ${systems};
          SELECT HEX(DEFAULT(wide)), HEX(DEFAULT(bytes)), DEFAULT(ratio) + 0e0, DEFAULT(exact) = exact FROM t`),
      ];
      const before = await state();
      await describeAll(AWKWARD);
      const modes = "sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,NO_ZERO_DATE,STRICT_ALL_TABLES', time_zone = '+05:00'";
      const session = `SET NAMES latin1; SET ${modes}, explicit_defaults_for_timestamp = OFF;`;
      const { skipped, notes, ran } = await round(session, "SELECT @@sql_mode LIKE '%NO_BACKSLASH%', @@time_zone");
      expect([skipped, ran.at(-1)]).toEqual([[], [[1, "+05:00"]]]);
      expect(notes).toEqual([expect.stringContaining("t.kept, the server copies")]);
      expect(await state()).toEqual(before);
      expect(new Set(Object.values(await comments()))).toEqual(new Set([AWKWARD]));
      expect((await round()).sql).toBe("");
    });

    test("what cannot be set is listed, and a view's own text outlives its table's comment", async () => {
      const { workspace, round, comments } = await open(`
        CREATE TABLE t (a int, b int, c int, d enum('😀'), e int); CREATE VIEW v AS SELECT c FROM t`);
      const texts = { a: "é".repeat(1025), b: "Good 👍", c: "é".repeat(1024), d: "A mood.", e: "A\0B" };
      const columns = Object.entries(texts).map(([name, description]) => ({ name, description }));
      const view = { name: "v", description: "A view.", columns: [{ name: "c", description: "Its own." }] };
      await describeIn(workspace, { tables: [{ name: "t", description: "x".repeat(2049), columns }, view] });
      const { targets, skipped } = await round();
      expect(targets).toEqual(["t.c"]);
      expect(Object.fromEntries(skipped.map(({ target, reason }) => [target, reason]))).toEqual({
        t: "It has 2,049 characters, and a table's comment holds 2,048 characters.",
        "t.a": "It has 1,025 characters, and a column's comment holds 1,024 characters.",
        "t.b": expect.stringContaining("👍"),
        "t.d": expect.stringContaining('showing as "?"'),
        "t.e": expect.stringContaining("no SQL text"),
        v: expect.stringContaining("no comments on views"),
        "v.c": expect.stringContaining("no comments on views"),
      });
      expect((await comments())["t.c"]).toBe(texts.c);
      await syncCatalog(workspace);
      expect(await textOf(workspace, "v.c")).toBe("Its own.");
    });
  });

test("DuckDB takes comments on tables that keys, indexes and views depend on", async () => {
  const dir = scratch({
    "metamend.yaml": "warehouse: log.db",
    "texts.json": JSON.stringify({
      tables: ["p", "c", "v", "log.t"].map((name) => ({
        name,
        description: AWKWARD,
        columns: [{ name: "id", description: AWKWARD }],
      })),
    }),
  });
  const run = (sql) => runScript("duckdb", join(dir, "log.db"), sql);
  await run(`CREATE TABLE p (id int PRIMARY KEY); CREATE TABLE c (id int REFERENCES p (id)); CREATE INDEX i ON c (id);
    CREATE VIEW v AS FROM c; CREATE SCHEMA log; CREATE TABLE log.log.t (id int); INSERT INTO p VALUES (1); INSERT INTO c VALUES (1)`);
  const metamend = cli(dir);
  await metamend.run("catalog", "sync");
  await metamend.run("catalog", "import", "texts.json");
  const { out, err } = await metamend.run("catalog", "export", "--comments");
  expect(err).toBe("The SQL sets 8 comments. Nothing has been run.\n");
  await run(out);
  expect(await metamend.run("catalog", "export", "--comments")).toEqual({
    code: 0,
    out: "",
    err: "There is no comment to set.\n",
  });
  await expect(run("DELETE FROM p")).rejects.toThrow(/foreign key/);
  await expect(run("INSERT INTO c VALUES (2)")).rejects.toThrow(/foreign key/);
});

test("a warehouse that keeps no comments is refused by name", async () => {
  await expect(exportComments(await observatory())).rejects.toThrow("is a SQLite file, which keeps no comments");
  const dir = scratch({ "metamend.yaml": "warehouse: data", "data/t.csv": "a\n1\n" });
  expect((await cli(dir).run("catalog", "export", "--comments")).err).toContain("CSV or Parquet files, which keeps no");
});
