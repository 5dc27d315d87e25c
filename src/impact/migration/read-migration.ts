import { countBefore } from "../../core/collections.js";
import { tablePath } from "../../core/names.js";
import { oneLine, shorten } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import { is, split, type Token, tokenize } from "../../sql/tokens.js";
import type { Operation, Statement, Unread } from "../operation.js";
import { Cursor, NotUnderstood } from "./cursor.js";
import { Ledger } from "./ledger.js";
import { readStatement } from "./statement.js";

export const MIGRATION_DIALECTS = ["postgres", "mysql", "sqlite", "duckdb", "snowflake"] as const;
export type MigrationDialect = (typeof MIGRATION_DIALECTS)[number];

export interface Migration {
  readonly operations: readonly Operation[];
  readonly unread: readonly Unread[];
  /** Statements that change nothing which was there to be read, such as an index or a new table. */
  readonly harmless: readonly Statement[];
  readonly notes: readonly string[];
}

/** Where dbmate, goose and sql-migrate keep the way back. */
const DOWN = /^\s*--\s*(migrate:down|\+goose down|\+migrate down)\b/im;
/** Put after the script. It is no token if a quote or a comment was left open, which would hide all that follows. */
const SENTINEL = "\n;end_of_script";

/** `exists` says whether the catalog has a table, which decides what `CREATE TABLE IF NOT EXISTS` does. */
export async function readMigration(
  script: string,
  dialect: MigrationDialect,
  exists: (table: string) => Promise<boolean>,
): Promise<Migration> {
  const down = script.search(DOWN);
  const text = down < 0 ? script : script.slice(0, down);
  const lexicon: Dialect = dialect === "snowflake" ? "postgres" : dialect;
  const source = dialect === "snowflake" ? text.replace(/^(\s*)\/\//gm, "$1--") : text;
  const all = tokenize(source + SENTINEL, lexicon);
  const whole = all.at(-1)?.end === source.length + SENTINEL.length && is(all.at(-1), "end_of_script");
  // A bracket that is never closed must not swallow the statements after it.
  const statements = split(whole ? all.slice(0, -1) : all, ";", Infinity);
  const breaks = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const place = (start: number, end: number | undefined): Statement => ({
    line: 1 + countBefore(breaks, (at) => at < start),
    sql: shorten(oneLine(text.slice(start, end)), 300),
  });
  const ledger = new Ledger();
  const [unread, harmless]: [Unread[], Statement[]] = [[], []];
  let schema: string | undefined;
  for (const tokens of statements) {
    const statement = place(tokens[0]?.start ?? 0, tokens.at(-1)?.end);
    const cursor = new Cursor(tokens, source);
    const qualified = (table: string): string =>
      schema && tablePath(table).length === 1 ? `${schema}.${table}` : table;
    try {
      checkWhole(tokens);
      const before = [...ledger.operations];
      if (
        cursor.takes("use schema", "set search_path to", "set search_path =") ||
        (dialect !== "snowflake" && cursor.takes("use"))
      ) {
        const named = cursor.table();
        schema = cursor.ended ? named : undefined;
        if (cursor.has("alter", "drop")) throw new NotUnderstood();
      } else if (cursor.takes("use role", "use warehouse", "use database")) {
        cursor.name();
        cursor.end();
      } else if (cursor.sees("insert", "update", "delete", "truncate", "merge"))
        checkRows(cursor, (table, columns) => ledger.isNew(qualified(table), columns));
      else {
        for (const step of readStatement(cursor, lexicon)) {
          const table = qualified(step.table);
          const dropped = ledger.operations.some(
            (other) => other.table.toLowerCase() === table.toLowerCase() && /-table$/.test(other.kind),
          );
          const there = (step.kind === "create" || step.kind === "replace") && !dropped && (await exists(table));
          if (step.kind === "create" && there) continue;
          ledger.add(
            {
              ...step,
              table,
              kind: step.kind === "replace" && !there && !is(tokens[0], "alter") ? "create" : step.kind,
            },
            statement,
          );
        }
      }
      if (ledger.operations.every((operation, i) => operation === before[i])) harmless.push(statement);
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
      unread.push({ ...statement, reason: error.message || "This form of statement is not one that Metamend reads." });
    }
  }
  if (!whole)
    unread.push({
      ...place(statements.at(-1)?.[0]?.start ?? 0, undefined),
      reason: "A quote or a comment is never closed, so the rest of the script was not read.",
    });
  const notes = down < 0 ? [] : [`The way back, from line ${place(down + 1, down + 1).line} on, was not reviewed.`];
  return { operations: ledger.operations, unread, harmless, notes };
}

function checkWhole(tokens: readonly Token[]): void {
  const open = tokens.reduce((depth, token) => depth + Number(is(token, "(")) - Number(is(token, ")")), 0);
  if (open !== 0 || tokens[0]?.depth !== 0)
    throw new NotUnderstood("Its brackets, or those of an earlier statement, do not match.");
  if (tokens.some((token) => is(token, "/*!", "{")))
    throw new NotUnderstood("It has a template, or a comment that the server runs.");
}

/** Filling what the migration has just made is part of making it. */
function checkRows(cursor: Cursor, isNew: (table: string, columns: readonly string[]) => boolean): void {
  const updates = cursor.takes("update");
  if (updates || cursor.takes("insert into", "delete from")) {
    const table = cursor.table();
    const glued = cursor.has("alter", "drop", "truncate", "rename");
    const set = updates && cursor.takes("set") ? cursor.parts().map((part) => part.name()) : [];
    if (!glued && isNew(table, set)) return;
  }
  throw new NotUnderstood("It changes rows that are there, and only changes to a schema are traced.");
}
