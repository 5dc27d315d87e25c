import type { PostgresPoolClient } from "kysely";
import pg from "pg";
import Cursor from "pg-cursor";
import { Kysely, PostgresDialect, sql } from "./kysely.js";
import type { PostgresLocation } from "./location.js";
import type { Tables } from "./tables.js";

const CONNECT_SECONDS = 10;
/** A machine that dies inside a transaction would otherwise hold its workspace's lock until TCP gives up. */
const IDLE_TRANSACTION_SECONDS = 60;

// Postgres's text cannot hold NUL, and a user's can. It is stored as a noncharacter and a digit, and so is that noncharacter.
const escaped = (value: unknown): unknown =>
  typeof value === "string" ? value.replaceAll("\uFFFF", "\uFFFF1").replaceAll("\0", "\uFFFF0") : value;
const unescaped = (text: string): string => text.replaceAll("\uFFFF0", "\0").replaceAll("\uFFFF1", "\uFFFF");

export function newPool({ url }: PostgresLocation, max: number): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.TEXT, unescaped);
  const pool = new pg.Pool({
    ...{ connectionString: url, max, types, application_name: "metamend", keepAlive: true },
    connectionTimeoutMillis: CONNECT_SECONDS * 1000,
  });
  // A connection that breaks is dropped, and any query on it gets the error.
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}

export function connectPostgres(location: PostgresLocation): Kysely<Tables> {
  const pool = newPool(location, 8);
  const prepared = new WeakSet<pg.PoolClient>();
  const connect = async (): Promise<PostgresPoolClient> => {
    const client = await pool.connect();
    if (!prepared.has(client)) {
      const settings = `SET search_path TO "${location.schema}"; SET idle_in_transaction_session_timeout TO '${IDLE_TRANSACTION_SECONDS}s'`;
      await client.query(settings).catch((error: unknown) => {
        client.release(true);
        throw error;
      });
      prepared.add(client);
    }
    const query = (text: string | Cursor, values: readonly unknown[] = []): unknown =>
      typeof text === "string" ? client.query(text, values.map(escaped)) : client.query(text);
    return { query: query as PostgresPoolClient["query"], release: () => client.release() };
  };
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: { connect, end: () => pool.end() }, cursor: Cursor }),
  });
}

/** Does the work while no other process does any under this name. */
export function oneAtATime(
  db: Kysely<Tables>,
  name: string,
  work: (db: Kysely<Tables>) => Promise<void>,
): Promise<void> {
  return db.transaction().execute(async (inside) => {
    await sql`SELECT pg_advisory_xact_lock(hashtext(${`metamend ${name}`}))`.execute(inside);
    // The work may be a long migration, on another connection.
    await sql`SET LOCAL idle_in_transaction_session_timeout TO '1h'`.execute(inside);
    await work(inside);
  });
}
