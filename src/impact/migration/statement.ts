import type { Dialect } from "../../core/schema.js";
import { outline } from "../../sql/outline.js";
import { is } from "../../sql/tokens.js";
import { readActions, readDefinition, type Step } from "./alter.js";
import { type Cursor, NotUnderstood } from "./cursor.js";

const RELATIONS = ["table", "view", "materialized view", "dynamic table"];
const MODIFIERS = [
  "or replace",
  "or alter",
  "temp",
  "temporary",
  "global",
  "local",
  "transient",
  "unlogged",
  "secure",
  "recursive",
];
/** These change nothing that a query can name or read. */
const HARMLESS =
  `begin|start transaction|commit|end|savepoint|release|set|pragma|analyze|vacuum|reindex|checkpoint|lock|grant|comment on|create index|create unique index|drop index|alter index|create schema|create sequence|create type|create extension|refresh materialized view`.split(
    "|",
  );
const VERBS = ["alter", "drop", "rename", "truncate", "create", "delete", "update", "insert"];

/** What one statement does. Throws `NotUnderstood` for any form that is not known. */
export function readStatement(statement: Cursor, dialect: Dialect): Step[] {
  const isGrant = statement.sees("grant");
  if (statement.takes(...HARMLESS)) {
    if (isGrant) statement.until("to");
    if (statement.has(...VERBS, "writable_schema")) throw new NotUnderstood();
    return [];
  }
  if (statement.takes("alter type")) {
    statement.table();
    if (statement.takes("add value") && !statement.has(...VERBS)) return [];
  } else if (statement.takes(...RELATIONS.map((kind) => `alter ${kind}`))) return alter(statement, dialect);
  else if (statement.takes(...RELATIONS.map((kind) => `drop ${kind}`))) {
    statement.takes("if exists");
    return statement.parts().map((part) => {
      const table = part.table();
      part.takes("cascade", "restrict");
      part.end();
      return { kind: "drop-table", table, column: null, to: null };
    });
  } else if (statement.takes("rename table", "rename tables")) {
    return statement.parts().map((part) => {
      const [table, hasTo, to] = [part.table(), part.takes("to"), part.table()];
      part.end();
      if (!hasTo) throw new NotUnderstood();
      return { kind: "rename-table", table, column: null, to };
    });
  } else if (statement.takes("create")) {
    const replaces = statement.sees("or replace", "or alter");
    while (statement.takes(...MODIFIERS));
    if (statement.sees("algorithm", "definer", "sql security")) statement.until("view");
    if (statement.takes(...RELATIONS)) {
      const keeps = statement.takes("if not exists");
      const table = statement.table();
      const made = definition(statement, dialect);
      return [{ kind: replaces && !keeps ? "replace" : "create", table, column: null, to: null, ...made }];
    }
  }
  throw new NotUnderstood();
}

function alter(statement: Cursor, dialect: Dialect): Step[] {
  statement.takes("if exists");
  statement.takes("only");
  const table = statement.table();
  const whole = { table, column: null, to: null };
  if (statement.sees("as", "(")) return [{ kind: "replace", ...whole, ...definition(statement, dialect) }];
  if (statement.takes("swap with")) {
    const other = statement.table();
    statement.end();
    return [table, other].map((name) => ({ kind: "replace", ...whole, table: name }));
  }
  if (!statement.takes("set schema")) return readActions(statement, table);
  const schema = statement.table();
  statement.end();
  return [{ kind: "rename-table", ...whole, to: `${schema}.${table.split(".").at(-1)}` }];
}

/** The columns, from their list or else from the query's. A `*`, a `LIKE` or an unnamed expression leaves them unknown. */
function definition(statement: Cursor, dialect: Dialect): Pick<Step, "columns"> {
  const parts = statement.bracketed();
  if (statement.has("alter", "drop", "create", "truncate", "rename")) throw new NotUnderstood();
  if (parts)
    return parts.some((part) => part.sees("like")) || statement.has("inherits")
      ? {}
      : { columns: parts.flatMap((part) => readDefinition(part) ?? []) };
  statement.until("as");
  const query = statement.takes("as") ? statement.until() : "";
  const names = outline(query, dialect).items.map((item) => {
    const [before, last] = [item.at(-2), item.at(-1)];
    const isName = last?.kind === "quoted" || (last?.kind === "word" && !is(last, "end", "null"));
    const starred = item.some((token, i) => token.depth === 0 && is(token, "*") && (i === 0 || is(item[i - 1], ".")));
    const named = isName && !starred && (before?.kind !== "symbol" || is(before, ".", ")"));
    return named ? (last.kind === "quoted" ? last.value : query.slice(last.start, last.end)) : undefined;
  });
  const known = names.filter((name) => name !== undefined);
  return known.length > 0 && known.length === names.length
    ? { columns: known.map((name) => ({ name, type: "" })) }
    : {};
}
