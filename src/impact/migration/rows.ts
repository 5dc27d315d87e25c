import { tablePath } from "../../core/names.js";
import { is, nameOf } from "../../sql/tokens.js";
import { type Cursor, NotUnderstood } from "./cursor.js";

/** Where migration tools note what they have run. */
const BOOKKEEPING: ReadonlySet<string> = new Set(
  `alembic_version schema_migrations ar_internal_metadata django_migrations flyway_schema_history databasechangelog
  databasechangeloglock _prisma_migrations __efmigrationshistory __migrationhistory knex_migrations knex_migrations_lock
  sequelizemeta goose_db_version gorp_migrations __drizzle_migrations __diesel_schema_migrations _sqlx_migrations
  seaql_migrations atlas_schema_revisions doctrine_migration_versions phinxlog kysely_migration kysely_migration_lock
  pgmigrations typeorm_metadata mikro_orm_migrations`.split(/\s+/),
);

const INSERTS = ["insert into", "insert ignore into", "insert or ignore into", "insert or replace into"];
export const CHANGES_ROWS = "It changes rows that are there, and only changes to a schema are traced.";

/** A statement that writes to one table. */
export interface Write {
  readonly verb: "insert" | "update" | "delete";
  readonly table: string;
  /** Those that an update sets. */
  readonly columns: readonly string[];
  /** The tables that an insert takes every row of. */
  readonly copies: readonly string[];
}

export function isBookkeeping(table: string): boolean {
  return BOOKKEEPING.has(tablePath(table).at(-1)?.toLowerCase() ?? "");
}

export function readWrite(statement: Cursor): Write {
  const verb = (["insert", "update", "delete"] as const).find((one) => statement.sees(one));
  if (!verb || !statement.takes(...INSERTS, "update", "delete from")) throw new NotUnderstood(CHANGES_ROWS);
  const table = statement.table();
  const glued = statement.has("alter", "drop", "truncate", "rename", "delete from", "insert into");
  // Some engines can update, or delete from, every table that is listed or joined.
  const several = verb === "delete" ? statement.sees(",", ".") : verb === "update" && !takesSet(statement);
  const updatesAgain = statement.rest.some(
    (token, i, all) => is(token, "update") && !is(all[i - 1], "do", "key", "for"),
  );
  if (glued || several || updatesAgain) throw new NotUnderstood(CHANGES_ROWS);
  return {
    verb,
    table,
    copies: verb === "insert" ? copiedTables(statement) : [],
    columns: verb === "update" ? statement.parts().map((part) => part.name()) : [],
  };
}

function takesSet(statement: Cursor): boolean {
  if (statement.takes("set")) return true;
  statement.takes("as");
  if (nameOf(statement.rest[0]) !== undefined) statement.name();
  return statement.takes("set");
}

/** The tables that the rest of the statement reads. None if it may leave rows out. */
export function copiedTables(statement: Cursor): string[] {
  const { rest } = statement;
  if (statement.has("with no data") || rest.some((token) => is(token, "where", "limit", "fetch", "top"))) return [];
  return rest.flatMap((token, i) =>
    is(token, "from", "join", "clone", "table") && nameOf(rest[i + 1]) !== undefined
      ? statement.ahead(i + 1).table()
      : [],
  );
}
