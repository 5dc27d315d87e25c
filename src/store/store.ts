import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { codeOf, InputError, messageOf } from "../core/errors.js";
import { Kysely, Migrator, SqliteDialect, sql } from "./kysely.js";
import { MIGRATIONS } from "./migrations/index.js";
import type { Tables } from "./tables.js";

/** One workspace's view of the database. Every query filters on `workspaceId`. */
export class Store {
  constructor(
    readonly db: Kysely<Tables>,
    readonly workspaceId: string,
  ) {}

  /** All or nothing, and one at a time per workspace, also between processes. Inside one, it joins that one. */
  transaction<T>(work: (store: Store) => Promise<T>): Promise<T> {
    if (this.db.isTransaction) return work(this);
    return this.db.transaction().execute(async (db) => {
      const store = new Store(db, this.workspaceId);
      // Writing first takes the lock before anything is read.
      await store.takeNumbers(0);
      return work(store);
    });
  }

  /** Reserves the next numbers, which order rows where clocks cannot. Returns the first. */
  async takeNumbers(amount: number): Promise<number> {
    const { next_number } = await this.db
      .updateTable("workspaces")
      .set((row) => ({ next_number: row("next_number", "+", amount) }))
      .where("id", "=", this.workspaceId)
      .returning("next_number")
      .executeTakeFirstOrThrow();
    return next_number - amount;
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}

/** Opens a SQLite store, creating and migrating it as needed. */
export async function openStore(path: string, workspaceId: string): Promise<Store> {
  let database: Database.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    database = new Database(path, { timeout: 5000 });
    database.pragma("journal_mode = WAL");
    database.pragma("synchronous = NORMAL");
    const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
    await migrate(db, path);
    if (!(await db.selectFrom("workspaces").select("id").where("id", "=", workspaceId).executeTakeFirst())) {
      await db
        .insertInto("workspaces")
        .values({ id: workspaceId, created_at: new Date().toISOString(), next_number: 1 })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    return new Store(db, workspaceId);
  } catch (error) {
    database?.close();
    throw storeProblem(error, path) ?? error;
  }
}

async function migrate(db: Kysely<Tables>, path: string): Promise<void> {
  const known = Object.keys(MIGRATIONS);
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  const { rows: done } = tables.some(({ name }) => name === "kysely_migration")
    ? await sql<{ name: string }>`SELECT name FROM kysely_migration`.execute(db)
    : { rows: [] };
  if (done.some(({ name }) => !known.includes(name))) {
    throw new InputError("state_too_new", `${path} was written by a newer Metamend. Upgrade Metamend to open it.`);
  }
  if (done.length === known.length) return;
  // On SQLite, Kysely neither locks nor wraps a migration in a transaction.
  await sql`BEGIN IMMEDIATE`.execute(db);
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } }).migrateToLatest();
  await (error ? sql`ROLLBACK` : sql`COMMIT`).execute(db);
  if (error) throw error;
}

/** Puts a fault of the store's file into the user's terms. Undefined for any other error. */
export function storeProblem(error: unknown, path: string): InputError | undefined {
  const code = codeOf(error);
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) {
    return new InputError("database_locked", `${path} is locked by another program. Let it finish and try again.`);
  }
  if (/^SQLITE_(NOTADB|CORRUPT|CANTOPEN|READONLY|FULL|IOERR)|^(EACCES|EROFS|EEXIST|ENOTDIR)$/.test(code)) {
    return new InputError("state_unusable", `${path} cannot be used: ${messageOf(error)}.`);
  }
  return undefined;
}
