import { basename, join } from "node:path";
import mysql from "mysql2/promise";
import pg from "pg";
import { afterAll, beforeAll } from "vitest";
import { runScript } from "../../src/warehouse/run-script.js";
import { MARIADB, MYSQL, PASSWORD, POSTGRES } from "./databases.js";
import { makeFolder, removeFolder } from "./folders.js";
import { describeWith } from "./needs.js";
import { sharedServer } from "./shared-servers.js";

/** One session on each engine, which `clear` empties. */
const SESSIONS = {
  async sqlite() {
    const { default: Database } = await import("better-sqlite3");
    let database = new Database(":memory:");
    return {
      run: async (sql) => database.exec(sql),
      rows: async (sql) => database.prepare(sql).raw().all(),
      clear() {
        database.close();
        database = new Database(":memory:");
      },
      end: () => database.close(),
    };
  },
  async duckdb() {
    const instance = await (await import("@duckdb/node-api")).DuckDBInstance.create(":memory:", { threads: "1" });
    const connection = await instance.connect();
    const rows = async (sql) => (await connection.runAndReadAll(sql)).getRowsJson();
    const clear = () => rows("USE memory; DETACH DATABASE IF EXISTS own; ATTACH ':memory:' AS own; USE own");
    return { run: rows, rows, clear, end: () => [connection, instance].map((one) => one.closeSync()) };
  },
  async postgres({ port }, database) {
    const client = new pg.Client({ host: "127.0.0.1", port, user: "postgres", password: PASSWORD, database });
    await client.connect();
    const rows = async (text) => (await client.query({ text, rowMode: "array" })).rows;
    async function clear() {
      const schemas = await rows("SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_)'");
      await rows(`RESET ALL; DROP SCHEMA ${schemas} CASCADE; CREATE SCHEMA public`);
    }
    return { run: rows, rows, clear, end: () => client.end() };
  },
  async mysql({ port }, own) {
    const login = { host: "127.0.0.1", port, user: "admin", password: PASSWORD };
    const connection = await mysql.createConnection({ ...login, multipleStatements: true, rowsAsArray: true });
    const rows = async (sql) => (await connection.query(sql))[0];
    const clear = () => rows(`DROP DATABASE ${own}; CREATE DATABASE ${own}; USE ${own}`);
    return { run: rows, rows, clear, end: () => connection.end() };
  },
};

const ENGINES = [
  ["sqlite", "sqlite"],
  ["duckdb", "duckdb"],
  ["postgres", "postgres", POSTGRES],
  ["mariadb", "mysql", MARIADB],
  ["mysql", "mysql", MYSQL],
];

/**
 * Describes the same tests on each engine. `fresh(script)` gives the one scratch database, made anew, with its `run(sql)`
 * and `rows(sql)`. `warehouse(script)` gives the source of another, for a project, and `change(source, sql)` writes to that.
 */
export function onEachEngine(body) {
  for (const [name, dialect, needed] of ENGINES)
    describeWith(needed, name, () => {
      let [server, session, dir, made] = [undefined, undefined, "", 0];
      beforeAll(async () => {
        [server, dir] = [needed && (await sharedServer(needed)), makeFolder({})];
      });
      afterAll(async () => {
        await session?.end();
        await server?.stop();
        removeFolder(dir);
      });
      async function fresh(script = "SELECT 1") {
        session ??= await SESSIONS[dialect](server, (await server?.database("SELECT 1"))?.name);
        await session.clear();
        await session.run(script);
        return session;
      }
      const change = (source, sql) => (server ? server.admin(sql, basename(source)) : runScript(dialect, source, sql));
      async function warehouse(script) {
        const source = server ? (await server.database("SELECT 1")).url : join(dir, `${++made}.db`);
        await change(source, script);
        return source;
      }
      body({ dialect, fresh, warehouse, change });
    });
}
