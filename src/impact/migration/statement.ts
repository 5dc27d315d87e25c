import { tableName, tablePath } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import { parse } from "../../sql/syntax/parse.js";
import { readActions, readDefinition } from "./alter.js";
import { type Cursor, NotUnderstood } from "./cursor.js";
import { checkAlone } from "./harmless.js";
import { copiedTables } from "./rows.js";
import type { Step } from "./step.js";

const RELATIONS = ["table", "view", "materialized view", "dynamic table"];
const MODIFIERS = ["global", "local", "transient", "unlogged", "secure", "recursive"];

/** What one statement does. Throws `NotUnderstood` for any form that is not known. */
export function readStatement(statement: Cursor, dialect: Dialect): Step[] {
  if (statement.takes("alter")) return alter(statement, dialect);
  if (statement.takes("create")) return [create(statement, dialect)];
  if (statement.takes("revoke")) return revoke(statement);
  if (statement.takes("drop")) {
    const temporary = statement.takes("temporary");
    const object = relationKind(statement);
    const conditional = statement.takes("if exists");
    return statement.parts().map((part) => {
      const table = part.table();
      part.takes("cascade", "restrict");
      part.end();
      return { kind: "drop-table", table, column: null, to: null, ...object, conditional, temporary };
    });
  }
  if (!statement.takes("rename table", "rename tables")) throw new NotUnderstood();
  return statement.parts().map((part) => {
    const [table, hasTo, to] = [part.table(), part.takes("to"), part.table()];
    part.end();
    if (!hasTo) throw new NotUnderstood();
    return { kind: "rename-table", table, column: null, to };
  });
}

function relationKind(statement: Cursor): Pick<Step, "object"> {
  const kind = RELATIONS.find((one) => statement.takes(one));
  if (kind === undefined) throw new NotUnderstood();
  return kind === "table" ? {} : { object: kind.toUpperCase() };
}

function create(statement: Cursor, dialect: Dialect): Step {
  const [replaces, alters] = [statement.takes("or replace"), statement.takes("or alter")];
  while (statement.takes(...MODIFIERS));
  const temporary = statement.takes("temp", "temporary");
  while (statement.takes(...MODIFIERS));
  if (statement.sees("algorithm", "definer", "sql security")) statement.until("view");
  const object = relationKind(statement);
  const keeps = statement.takes("if not exists");
  const table = statement.table();
  return {
    kind: (replaces || alters) && !keeps ? "replace" : "create",
    ...{ table, column: null, to: null, ...object, temporary, conditional: replaces || alters || keeps },
    passesRows: object.object !== undefined || statement.has("inherits", "partition of", "union =", "connection"),
    copies: alters ? [table] : copiedTables(statement),
    ...definition(statement, dialect),
  };
}

function alter(statement: Cursor, dialect: Dialect): Step[] {
  const object = relationKind(statement);
  statement.takes("if exists");
  statement.takes("only");
  const table = statement.table();
  const whole = { table, column: null, to: null, ...object };
  if (statement.sees("as", "("))
    return [{ kind: "replace", ...whole, passesRows: true, ...definition(statement, dialect) }];
  const swaps = statement.takes("swap with");
  if (!swaps && !statement.takes("set schema"))
    return readActions(statement, table).map((step) => ({ ...step, ...object }));
  const other = statement.table();
  statement.end();
  if (swaps) return [{ kind: "swap", ...whole, to: other }];
  return [{ kind: "rename-table", ...whole, to: `${other}.${tableName(tablePath(table).slice(-1))}` }];
}

/** It can lock readers out, unless it is of a new table, or is the one that pg_dump writes before its grants. */
function revoke(statement: Cursor): Step[] {
  statement.until("on");
  if (statement.takes("on schema public from public")) {
    statement.end();
    return [];
  }
  if (!statement.takes("on table", "on")) throw new NotUnderstood();
  const table = statement.table();
  if (!statement.takes("from")) throw new NotUnderstood();
  checkAlone(statement);
  return [{ kind: "set-up", table, column: null, to: null }];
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
  let body = parse(query, dialect)?.parts[0]?.body;
  while (body?.kind === "query") body = body.parts[0]?.body;
  const names = (body?.items ?? []).map(
    ({ alias, expr }) => alias ?? (expr.kind === "name" ? expr.path.at(-1) : undefined),
  );
  const known = names.filter((name) => name !== undefined);
  return known.length > 0 && known.length === names.length
    ? { columns: known.map((name) => ({ name, type: "" })) }
    : {};
}
