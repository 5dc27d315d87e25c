import { sameName } from "../../core/names.js";
import { nameOf } from "../../sql/tokens.js";
import { compareTypes } from "../column-types.js";
import { type Cursor, NotUnderstood } from "./cursor.js";
import type { Step } from "./step.js";

type Action = Omit<Step, "table">;

const CONSTRAINTS = "constraint|primary key|foreign key|unique|check|index|key|fulltext|spatial|exclude".split("|");
const AFTER_TYPE = `not null|null|default|primary key|unique|references|check|constraint|generated|as|collate|comment
  |using|first|after|auto_increment|autoincrement|identity|character set|on update`.split(/\s*\|/);
/** These change nothing that a query can name or read. */
const HARMLESS = `owner to|validate constraint|rename constraint|rename index|rename key|alter constraint|set tablespace
  |set (|reset (|cluster by|cluster on|set comment|set tag|unset|comment|engine|algorithm|lock|auto_increment
  |replica identity|disable keys|enable keys`.split(/\s*\|/);
const SET_UP = ["enable", "disable", "force", "no force"].map((verb) => `${verb} row level security`);

function action(kind: Action["kind"], column: string | null, to: string | null = null): Action {
  return { kind, column, to };
}

/** Undefined for a constraint. Not every engine reserves `key` and `index`, so those may be a column's name. */
export function readDefinition(part: Cursor): { name: string; type: string } | undefined {
  const isColumn = part.sees("key", "index") && !part.has("(");
  return part.sees(...CONSTRAINTS) && !isColumn ? undefined : { name: part.name(), type: part.until(...AFTER_TYPE) };
}

/** What follows `ALTER TABLE name`. */
export function readActions(statement: Cursor, table: string): Step[] {
  /** The verb may be said once for a list: `DROP COLUMN a, b`. */
  let again: ((part: Cursor) => Action[]) | undefined;
  const parts = statement.parts();
  if (parts.length === 0) throw new NotUnderstood();
  const actions = parts.flatMap((part): Action[] => {
    if (part.takes(...HARMLESS)) return skipRest(part);
    if (part.takes(...SET_UP)) return [...skipRest(part), action("set-up", null)];
    if (part.takes("rename")) return [rename(part)];
    if (part.takes("change column", "change")) {
      const [old, now] = [part.name(), part.name()];
      return [...(sameName(old, now) ? [] : [action("rename-column", old, now)]), ...redefine(part, now)];
    }
    again = part.takes("add") ? add : part.takes("drop") ? drop : part.takes("alter", "modify") ? alter : again;
    if (!again) throw new NotUnderstood();
    return (part.bracketed() ?? [part]).flatMap(again);
  });
  return actions.map((own) => ({ ...own, table }));
}

function skipRest(part: Cursor): [] {
  if (part.has("alter table", "drop", "rename", "create")) throw new NotUnderstood();
  return [];
}

function add(part: Cursor): Action[] {
  const named = part.takes("column");
  const conditional = part.takes("if not exists");
  if (part.sees("partition")) return skipRest(part);
  const column = named ? { name: part.name(), type: part.until(...AFTER_TYPE) } : readDefinition(part);
  if (!column) return skipRest(part);
  if (/\b(alter|drop|create)\s/i.test(column.type)) throw new NotUnderstood();
  const fillsItself =
    /^(small|big)?serial\d?$/i.test(column.type) ||
    part.has("default", "generated", "as", "identity", "auto_increment", "autoincrement");
  const required = part.has("not null") && !fillsItself;
  return [...skipRest(part), { ...action("add-column", column.name, column.type), required, conditional }];
}

function drop(part: Cursor): Action[] {
  if (!part.takes("column") && part.takes(...CONSTRAINTS)) {
    if (part.has("cascade")) throw new NotUnderstood();
    return skipRest(part);
  }
  part.takes("if exists");
  const column = part.name();
  part.takes("cascade", "restrict");
  part.end();
  return [action("drop-column", column)];
}

function rename(part: Cursor): Action {
  const column = part.takes("column") || (!part.sees("to", "as") && part.has("to")) ? part.name() : null;
  part.takes("to", "as");
  const to = column === null ? part.table() : part.name();
  part.end();
  return action(column === null ? "rename-table" : "rename-column", column, to);
}

function alter(part: Cursor): Action[] {
  part.takes("column");
  const column = part.name();
  const nullability = part.takes("set not null", "not null")
    ? "set-not-null"
    : part.takes("drop not null") && "drop-not-null";
  if (nullability) {
    part.end();
    return [action(nullability, column)];
  }
  if (part.takes("set default", "drop default", "comment", "unset comment", "set statistics", "set storage"))
    return skipRest(part);
  if (part.takes("add generated")) return [...skipRest(part), action("set-up", null)];
  part.takes("set data type", "type");
  if (part.sees("set", "drop", "add", "unset", "reset", "restart")) throw new NotUnderstood();
  return redefine(part, column);
}

/** MODIFY and CHANGE restate the whole column, so the type may be the one that it has. That shows against the catalog. */
function redefine(part: Cursor, column: string): Action[] {
  const type = part.until(...AFTER_TYPE);
  if (type === "" || /\b(alter|drop|create)\s/i.test(type)) throw new NotUnderstood();
  if (part.has("generated", "as", "invisible")) return [...skipRest(part), action("set-up", null)];
  skipRest(part);
  const change = action("change-type", column, type);
  if (part.has("using")) {
    part.until("using");
    part.takes("using");
    return [isPlainCast(part.ahead(), column, type) ? change : { ...change, converts: true, using: part.until() }];
  }
  const nullability = part.has("not null") ? "set-not-null" : part.sees("null") && "drop-not-null";
  return [change, ...(nullability ? [action(nullability, column)] : [])];
}

/** Whether the expression is only the column, or its cast to the new type, which is what happens with no USING. */
function isPlainCast(expression: Cursor, column: string, type: string): boolean {
  const isCall = expression.sees("cast (") && expression.takes("cast");
  const [inner, more] = expression.bracketed() ?? [];
  if (inner && (more || !expression.ended)) return false;
  if (inner && !isCall) return isPlainCast(inner, column, type);
  const value = inner ?? expression;
  if (nameOf(value.rest[0]) !== column.toLowerCase()) return false;
  value.name();
  return value.ended || (value.takes(isCall ? "as" : ": :") && compareTypes(type, value.until()) === "same");
}
