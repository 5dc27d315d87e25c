import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import type { Insertable, OnConflictBuilder, SelectQueryBuilder } from "kysely";
import { chunks } from "../core/collections.js";
import { codeOf, InputError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import { Kysely, Migrator, SqliteDialect, sql } from "./kysely.js";
import { labelOf, type StoreLocation, storeProblem } from "./location.js";
import { MIGRATIONS } from "./migrations/index.js";
import type { Stamp, Tables } from "./tables.js";

type Owned = Exclude<keyof Tables, "workspaces" | "accounts" | "sent_forms">;
type Row<T extends Owned> = Omit<Tables[T], "workspace_id">;
/** The rows with these values. A list stands for any one of its values, and undefined for any value at all. */
type Match<T extends Owned> = { readonly [C in keyof Row<T>]?: NonNullable<Row<T>[C]> | readonly Row<T>[C][] };
/** Kysely cannot type a query on a table that is itself a type's parameter. */
type Untyped = Record<string, Record<string, unknown>>;

/** One workspace's view of the database. Its methods reach only that workspace's rows, and a query on `db` must see to that itself. */
export class Store {
  constructor(
    readonly db: Kysely<Tables>,
    readonly workspaceId: string,
  ) {}

  select<T extends Owned>(table: T, match: Match<T> = {}): SelectQueryBuilder<Tables, T, object> {
    return this.#untyped.selectFrom<string>(table).where(this.#matching(table, match)) as never;
  }

  /** Whole rows, in no order. */
  rows<T extends Owned>(table: T, match: Match<T> = {}): Promise<Tables[T][]> {
    return this.select(table, match).selectAll().execute() as never;
  }

  async count<T extends Owned>(table: T, match: Match<T>): Promise<number> {
    const counting = this.select(table, match).select(sql`COUNT(*)`.as("count"));
    return Number((await counting.executeTakeFirstOrThrow()).count);
  }

  /** A row whose key is taken is an error, or is skipped, or replaces the old one. Replacing needs the key's columns. */
  async insert<T extends Owned>(
    table: T,
    rows: readonly Insertable<Row<T>>[],
    taken?: "skip" | { readonly replace: readonly (keyof Row<T> & string)[] },
  ): Promise<void> {
    for (const part of chunks(rows, 500)) {
      const query = this.#untyped
        .insertInto(table as string)
        .values(part.map((row) => ({ ...row, workspace_id: this.workspaceId })));
      const fresh = Object.fromEntries(Object.keys(part[0] ?? {}).map((name) => [name, sql.ref(`excluded.${name}`)]));
      const resolve = (conflict: OnConflictBuilder<Untyped, string>) =>
        typeof taken === "object"
          ? conflict.columns(["workspace_id", ...taken.replace]).doUpdateSet(fresh)
          : conflict.doNothing();
      await (taken ? query.onConflict(resolve) : query).execute();
    }
  }

  /** Says whether any row matched. */
  async update<T extends Owned>(table: T, match: Match<T>, values: Partial<Row<T>>): Promise<boolean> {
    const query = this.#untyped
      .updateTable<string>(table)
      .set(values as Untyped[string])
      .where(this.#matching(table, match));
    return (await query.executeTakeFirstOrThrow()).numUpdatedRows > 0;
  }

  async delete<T extends Owned>(table: T, match: Match<T>): Promise<void> {
    await this.#untyped.deleteFrom<string>(table).where(this.#matching(table, match)).execute();
  }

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

  async stamp(prefix: string): Promise<Stamp> {
    return { id: newId(prefix), number: await this.takeNumbers(1), created_at: new Date().toISOString() };
  }

  close(): Promise<void> {
    return this.db.destroy();
  }

  get #untyped(): Kysely<Untyped> {
    return this.db as never;
  }

  #matching(table: string, match: object) {
    const tests = Object.entries({ ...match, workspace_id: this.workspaceId }).flatMap(([name, value]) => {
      const column = sql.ref(`${table}.${name}`);
      if (value === undefined) return [];
      if (!Array.isArray(value)) return sql`${column} = ${value}`;
      return value.length > 0 ? sql`${column} IN (${sql.join(value)})` : sql`1 = 0`;
    });
    return sql<boolean>`${sql.join(tests, sql` AND `)}`;
  }
}

/** Opens a store, creating and migrating it as needed. */
export async function openStore(location: StoreLocation, workspaceId: string): Promise<Store> {
  let db: Kysely<Tables> | undefined;
  try {
    if (typeof location === "string") db = connectSqlite(location);
    else db = (await import("./postgres.js")).connectPostgres(location);
    await migrate(db, location);
    const row = { id: workspaceId, created_at: new Date().toISOString(), next_number: 1 };
    const add = db.insertInto("workspaces").values(row);
    // Looking first takes no lock.
    if (!(await db.selectFrom("workspaces").select("id").where("id", "=", workspaceId).executeTakeFirst()))
      await add.onConflict((conflict) => conflict.doNothing()).execute();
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
  const [known, label] = [Object.keys(MIGRATIONS), labelOf(location)];
  const done = await sql<{ name: string }>`SELECT name FROM kysely_migration`.execute(db).then(
    ({ rows }) => rows,
    // A new store lacks the table. SQLite has no code for that alone.
    (error: unknown) => (["42P01", "SQLITE_ERROR"].includes(codeOf(error)) ? [] : Promise.reject(error)),
  );
  if (done.some(({ name }) => !known.includes(name)))
    throw new InputError("state_too_new", `${label} was written by a newer Metamend. Upgrade Metamend to open it.`);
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
