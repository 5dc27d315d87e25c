import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { codeOf, InputError, messageOf } from "../core/errors.js";
import { Kysely, Migrator, SqliteDialect, sql } from "./kysely.js";
import { labelOf, type StoreLocation, storeProblem } from "./location.js";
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

/** Opens a store, creating and migrating it as needed. */
export async function openStore(location: StoreLocation, workspaceId: string): Promise<Store> {
  let db: Kysely<Tables> | undefined;
  try {
    db =
      typeof location === "string"
        ? connectSqlite(location)
        : (await import("./postgres.js")).connectPostgres(location);
    await migrate(db, location);
    if (!(await db.selectFrom("workspaces").select("id").where("id", "=", workspaceId).executeTakeFirst())) {
      await db
        .insertInto("workspaces")
        .values({ id: workspaceId, created_at: new Date().toISOString(), next_number: 1 })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    return new Store(db, workspaceId);
  } catch (error) {
    await db?.destroy();
    throw storeProblem(error, location) ?? error;
  }
}

function connectSqlite(path: string): Kysely<Tables> {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path, { timeout: 5000 });
  try {
    database.pragma("journal_mode = WAL");
    database.pragma("synchronous = NORMAL");
  } catch (error) {
    database.close();
    throw error;
  }
  return new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
}

async function migrate(db: Kysely<Tables>, location: StoreLocation): Promise<void> {
  const known = Object.keys(MIGRATIONS);
  const done = await sql<{ name: string }>`SELECT name FROM kysely_migration`.execute(db).then(
    ({ rows }) => rows,
    (error: unknown) =>
      codeOf(error) === "42P01" || /no such table/.test(messageOf(error)) ? [] : Promise.reject(error),
  );
  if (done.some(({ name }) => !known.includes(name)))
    throw new InputError(
      "state_too_new",
      `${labelOf(location)} was written by a newer Metamend. Upgrade Metamend to open it.`,
    );
  if (done.length === known.length) return;
  const run = async (migrationTableSchema?: string): Promise<void> => {
    const provider = { getMigrations: async () => MIGRATIONS };
    const { error } = await new Migrator({ db, provider, migrationTableSchema }).migrateToLatest();
    if (error) throw error;
  };
  // Kysely's own lock comes only after it has made its tables, which two first starts would both try.
  if (typeof location !== "string")
    return (await import("./postgres.js")).oneAtATime(db, location.schema, () => run(location.schema));
  // On SQLite, Kysely neither locks nor wraps a migration in a transaction.
  await sql`BEGIN IMMEDIATE`.execute(db);
  await run().then(
    () => sql`COMMIT`.execute(db),
    (error: unknown) => sql`ROLLBACK`.execute(db).then(() => Promise.reject(error)),
  );
}
