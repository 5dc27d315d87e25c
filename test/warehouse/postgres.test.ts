import { once } from "node:events";
import { createServer, connect as dial } from "node:net";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { LastingOutageError } from "../../src/core/errors.js";
import { PASSWORD, PGBOUNCER, POSTGRES, startPgBouncer } from "../support/databases.js";
import { judgesValues, passes, rowsOf } from "../support/equal-values.js";
import { describeWith } from "../support/needs.js";
import { sharedServer } from "../support/shared-servers.js";
import { connect, open } from "../support/warehouse.js";

const SCRIPT = `
  CREATE EXTENSION citext; CREATE TYPE size AS ENUM ('s', 'S'); CREATE DOMAIN wait AS interval;
  CREATE TYPE leg AS (km numeric, took wait, note text, stops int[]);
  CREATE TABLE one (code char(5), tag citext, took wait, day date, wide numeric(38, 18));
  INSERT INTO one VALUES ('ab', 'Été', '1 day', '2024-03-01', 1.000000000000000001);
  CREATE TABLE towns (name citext, n int); INSERT INTO towns VALUES ('Ely', 1), ('ELY', 2), ('Rye', 3);
  CREATE TABLE slots (day int, hour int, room int, PRIMARY KEY (day, hour));
  CREATE TABLE talks (id int PRIMARY KEY, day int, hour int, FOREIGN KEY (day, hour) REFERENCES slots);
  CREATE USER $DB PASSWORD 'plain-words'; GRANT SELECT (day, room) ON slots TO $DB; GRANT SELECT ON talks TO $DB;
  CREATE SCHEMA other; CREATE TABLE other.one AS SELECT 'other' AS code;
  ALTER DATABASE $DB SET TimeZone = 'Europe/Amsterdam'; ALTER DATABASE $DB SET IntervalStyle = sql_standard;
  ALTER DATABASE $DB SET DateStyle = German; ALTER DATABASE $DB SET extra_float_digits = -3`;

const as = (type, ...texts) => texts.map((text) => `'${text}'::${type}`);

describeWith(POSTGRES, "Postgres", () => {
  let server, kinds, warehouse;
  beforeAll(async () => {
    server = await sharedServer(POSTGRES);
    kinds = await server.database(SCRIPT);
    warehouse = await connect(kinds.url);
  });
  afterAll(async () => {
    await warehouse?.close();
    await server?.stop();
  });

  judgesValues(() => warehouse, {
    families: {
      padding: ["code", "'ab'::char(3)", ...as("text", "ab", "ab  ", "AB"), "'ab '::varchar"],
      citext: ["tag", ...as("citext", "ÉTé", "Été ", "éTÉ"), "'ÉTé'::text"],
      enums: [...as("size", "s", "S"), "enum_first(NULL::size)"],
      intervals: [
        "took",
        ...as("interval", "24 hours", "2 days -24:00", "-1 day", "1 day 0.000001 s", "1 year", "360 days"),
      ],
      instants: [
        "day",
        "date_trunc('month', day)",
        "'2024-02-29 23:00'::timestamp",
        "'2024-03-01 00:00:00.4'::timestamp(0)",
        "'2024-03-01 00:00Z'::timestamptz",
      ],
      "far dates": ["date", "timestamp", "timestamptz"].flatMap((type) =>
        as(type, "infinity", "0044-03-15 BC", "1900-01-01"),
      ),
      numbers: [...as("numeric", "0.10", "0", "NaN", "Infinity"), ...as("float8", "0.1", "-0", "NaN", "Infinity")],
      "short floats": ["0.1::float4", "0.1::float4::float8", "0.2::float4", "0.10000001::float8"],
      "wide decimals": ["wide", ...as("numeric(30, 20)", "1.000000000000000001", "1.000000000000000002")],
      documents: as(
        "jsonb",
        '{"a": 1, "b": [1.0]}',
        '{"b": [1], "a": 1e0}',
        '{"a": true, "b": [1]}',
        '{"a": "1", "b": [1]}',
      ),
      arrays: as("numeric[]", "{1.0,NULL}", "{1,null}", "{NULL,1}", "{{1,NULL}}", "[0:1]={1,NULL}", "{}"),
      "arrays of text": [...as("text[]", '{"a,b"}', "{a,b}", '{"NULL"}', "{NULL}", "{1.0}", "{1}"), "ARRAY['a', 'b']"],
      "arrays of domains": as("wait[]", "{1 day}", "{24:00}", "{25:00}"),
      "arrays of padded text": [...as("char(3)[]", "{a}", "{b}"), "'{a}'::char(2)[]"],
      ranges: as("numrange", "[1.0,2)", "[1,2.00)", "[1,2]", "[1,)", "empty", "[3,3)"),
      multiranges: as("nummultirange", "{[1.0,2),[3,4]}", "{[1,2),[3,4.0]}", "{[1,2)}", "{}"),
      records: as(
        "leg",
        '(1.0,1 day,"x ""y""","{1,2}")',
        '(1,24:00,"x ""y""","{1,2}")',
        '(1,24:00,"",)',
        "(1,24:00,,)",
      ),
      addresses: [...as("inet", "10.0.0.1", "10.0.0.1/8"), "'10.0.0.1/32'::cidr"],
      bits: ["B'01'", "B'01'::varbit", "B'1'"],
    },
    equal: [
      ['\'{"b":1,  "a":2, "b":1.50}\'::json', "jsonb_build_object('a', 2, 'b', 1.5)"],
      ["'{\"a\": \"5\"}'::jsonb -> 'a'", "'{\"a\": \"5\"}'::jsonb ->> 'a'"],
      ["'5.0'::jsonb", "5"],
      ["ARRAY[1, 2]", "json_build_array(1, 2.0)"],
      ["ARRAY[day]", "json_build_array(day)"],
      ["ARRAY[0.1::float8 + 0.2]", "ARRAY[0.3]"],
      ["ROW(1.0, 'a')", "ROW(1, 'a')"],
      ["'-1234.5'::money", "-1234.50"],
      ["'01:30+01'::timetz", "'23:30-01'::timetz"],
      ["'10:00'::time", "interval '600 min'"],
      ["26::oid", "26"],
      ["0.1::float4", "0.1"],
      [["ab"], "code"],
      [["ab   "], "code"],
      [["ÉTé"], "tag"],
      [["24 hours"], "took"],
      [["P1Y2M3DT4H5M6.5S"], "interval '423 days 04:05:06.5'"],
      [["2024-03-01"], "day::timestamptz"],
      [["2024-02-29T23:00:00Z"], "day::timestamptz"],
      [["A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"], "'a0eebc999c0b4ef8bb6d6bb9bd380a11'::uuid"],
      [["08-00-2B-01-02-03"], "'08:00:2b:01:02:03'::macaddr"],
      [["2001:DB8:0::1/128"], "'2001:db8::1'::inet"],
      [["$1,234.50"], "1234.5::money"],
      [[1234.5], "1234.5::money"],
      [["{1, 2.0}"], "ARRAY[1, 2]"],
      [['["a b"]'], "ARRAY['a b']"],
      [['{"b": 1, "a": 2}'], '\'{"a": 2, "b": 1}\'::jsonb'],
      [["NaN"], "'NaN'::numeric"],
      [["\\x6A"], "'j'::bytea"],
    ],
    unequal: [
      ["'1 day'::text", "'24:00:00'::text"],
      ["'null'::jsonb", "NULL"],
      ["'\"5\"'::jsonb", "5"],
      ["'[9007199254740993]'::json", "'[9007199254740992]'::json"],
      ["'01:30+01'::timetz", "'01:30+02'::timetz"],
      ["12345678901.230000000000::numeric", "12345678901.240000000000::numeric"],
      [[12345678.91], "12345678.92"],
      [["1 day or so"], "took"],
      [["2024-02-30"], "day"],
      [["$123,450"], "1234.5::money"],
    ],
  });

  test("rows whose keys the engine holds equal tie, and a spelling that is asked for counts", async () => {
    const sorted = (by) => `SELECT n FROM towns ORDER BY ${by}`;
    const both = async (key) =>
      Promise.all(
        ["n", "n DESC"].map((by) => passes(warehouse, sorted(key), sorted(`${key}, ${by}`), { ordered: true })),
      );
    expect(await both("name")).toEqual([true, true]);
    expect(await both("CASE n WHEN 1 THEN interval '1 day' ELSE (n - 1) * interval '24 hours' END")).toEqual([
      true,
      true,
    ]);
    expect(await passes(warehouse, "SELECT upper(name)::citext FROM towns", "SELECT name FROM towns")).toBe(false);
  });

  test("literal rows may spell one value in two ways", async () => {
    expect(await passes(warehouse, [["1 day"], ["24 hours"]], "SELECT took FROM one, generate_series(1, 2)")).toBe(
      true,
    );
  });

  test("a key that names a column which the account may not read is left out whole", async () => {
    const { tables } = await (await open(server.url(kinds.name, `${kinds.name}:plain-words`))).schema();
    expect(tables.map(({ name, primaryKey, foreignKeys }) => [name, primaryKey, foreignKeys])).toEqual([
      ["slots", [], []],
      ["talks", ["id"], []],
    ]);
  });

  test("an extension's own tables and views are not the user's", async () => {
    const { url } = await server.database(`CREATE EXTENSION pg_stat_statements; CREATE TABLE mine (n int);
      CREATE TABLE its (n int); ALTER EXTENSION pg_stat_statements ADD TABLE its;
      CREATE VIEW busy AS SELECT calls FROM pg_stat_statements`);
    expect((await (await open(url)).schema()).tables.map(({ name }) => name)).toEqual(["busy", "mine"]);
  });

  test("a server that lacks a setting which the guard needs, as Redshift does, is refused for good", async () => {
    // The real server is asked for a name that it lacks, and its answer gets the true name back.
    const [name, unknown] = ["standard_conforming_strings", "standard_conforming_strangs"];
    const relay = (from, to, a, b) =>
      from
        .on("data", (data) => to.write(data.toString("latin1").replaceAll(a, b), "latin1"))
        .on("error", () => {})
        .on("close", () => to.destroy());
    const proxy = createServer((client) => {
      const real = dial(server.port, "127.0.0.1");
      relay(client, real, name, unknown);
      relay(real, client, unknown, name);
    }).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    onTestFinished(() => proxy.close());
    const error = await open(
      `${kinds.url.replace(`:${server.port}/`, `:${proxy.address().port}/`)}?sslmode=disable`,
    ).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(LastingOutageError);
    expect(error.message).toMatch(/parameter "standard_conforming_strings".*Redshift is not supported/);
  });

  describeWith(PGBOUNCER, "behind PgBouncer, with one backend", () => {
    let pooler;
    beforeAll(async () => {
      pooler = await startPgBouncer(server);
    });
    afterAll(() => pooler?.stop());
    const neighbour = async () => {
      const client = new pg.Client({
        host: "127.0.0.1",
        port: pooler.port,
        user: "postgres",
        password: PASSWORD,
        database: kinds.name,
      });
      await client.connect();
      onTestFinished(() => client.end());
      return async (text) => (await client.query({ text, rowMode: "array" })).rows;
    };

    test("a wait for the backend is no part of the deadline, and harms no other client", async () => {
      const [ours, theirs] = [await open(pooler.url(kinds.name)), await neighbour()];
      await theirs("BEGIN");
      const waiting = ours.query("SELECT 1", { seconds: 0.3 });
      await theirs("SELECT pg_sleep(2.5)");
      await theirs("COMMIT");
      expect(await waiting).toMatchObject({ rows: [[1n]] });
    });

    test("a query that outlives its deadline is cancelled, and the backend lives on", async () => {
      await server.admin(
        `CREATE FUNCTION stubborn() RETURNS void LANGUAGE plpgsql AS
         'BEGIN PERFORM pg_sleep(600); EXCEPTION WHEN query_canceled THEN PERFORM pg_sleep(600); END'`,
        kinds.name,
      );
      const ours = await open(pooler.url(kinds.name));
      expect(await ours.query("SELECT stubborn()", { seconds: 0.2 })).toMatchObject({ kind: "timeout" });
      await expect
        .poll(() =>
          kinds.admin("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"),
        )
        .toEqual([]);
      expect(await rowsOf(ours, "SELECT 2")).toEqual([[2n]]);
    });

    test("no setting is left on the backend, and none that another client left there is used", async () => {
      const theirs = await neighbour();
      await theirs("SET search_path = other; SET bytea_output = escape; SET standard_conforming_strings = off");
      const settings = () => theirs("SELECT name, setting FROM pg_settings ORDER BY name");
      const before = await settings();
      const ours = await open(pooler.url(kinds.name));
      expect(await rowsOf(ours, "SELECT code, 'a\\', 'a'::bytea, took, day FROM one")).toEqual([
        ["ab", "a\\", { type: "blob", text: "61" }, "1 day", "2024-03-01"],
      ]);
      expect((await ours.schema()).defaultSchema).toBe("public");
      expect(await ours.query("SELECT code FROM one FOR UPDATE")).toMatchObject({ kind: "refused" });
      expect(await settings()).toEqual(before);
    });

    test("a wrong password, or an option that the pooler will not pass on, is refused for good", async () => {
      for (const url of [
        pooler.url(kinds.name, "postgres:wrong-words"),
        `${pooler.url(kinds.name)}?options=-c%20work_mem%3D1MB`,
      ])
        await expect(open(url)).rejects.toBeInstanceOf(LastingOutageError);
    });
  });
});
