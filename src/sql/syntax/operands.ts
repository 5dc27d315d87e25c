import { is } from "../tokens.js";
import { type Cursor, UnreadableSql } from "./cursor.js";
import type { Call, Expr, Item, Sort, Star, Window } from "./tree.js";

/** Reads an expression, as far as its operators bind at least this tightly. */
export type Read = (least?: number) => Expr;

/** Words that end an expression or a table's name, and so are no alias or column. */
export const CLAUSE_WORDS = `and anti as asof by cross else end except fetch from full group having inner intersect join
  left limit natural offset on or order positional qualify right select semi straight_join then union using when where
  window with`.split(/\s+/);
export const TIME_UNIT = /^(micro|milli)?(second|minute|hour|day|week|month|quarter|year)s?$/;
const TYPED = ["date", "time", "timestamp", "timestamptz", "datetime"];
const TYPE_WORDS = ["precision", "varying", "with", "without", "time", "zone", "integer", "int", "unsigned"];
/** What stands between the arguments of SUBSTRING, TRIM, GROUP_CONCAT and their like. */
const SEPARATORS = [
  ",",
  "from",
  "for",
  "using",
  "separator",
  "placing",
  ":=",
  "=>",
  ":",
  "both",
  "leading",
  "trailing",
];
const TIGHT = 9;

export function readOperand(cursor: Cursor, read: Read): Expr {
  const { start } = cursor;
  const call = (name: string, args: readonly Expr[], word?: string): Call => ({
    ...{ kind: "call", name, args, word },
    ...cursor.since(start),
  });
  if (cursor.at("(") && cursor.atQuery(1)) {
    const query = cursor.inBrackets(() => cursor.readQuery(cursor));
    return { kind: "subquery", query, ...cursor.since(start) };
  }
  if (cursor.at("(")) {
    const items = cursor.inBrackets(() => cursor.list(read));
    return call(items.length > 1 ? "row" : "()", items);
  }
  if (cursor.takeAll("array", "[") || cursor.take("[")) return call("list", readUntil(cursor, read, "]"));
  if (cursor.take("{")) return call("struct", readUntil(cursor, read, "}"));
  if (cursor.take("*")) return readStar(cursor, read, start, undefined);
  if (cursor.take("case")) return readCase(cursor, read, call);
  if (cursor.at("exists") && is(cursor.peek(1), "(")) return call(cursor.next().value, [readOperand(cursor, read)]);
  if (cursor.at("interval") && !is(cursor.peek(1), ",", ")", ".", "from")) {
    cursor.next();
    const amount = cursor.peek()?.kind === "word" && !is(cursor.peek(1), "(") ? readName(cursor, read) : read(TIGHT);
    return call("interval", [amount], TIME_UNIT.test(cursor.peek()?.value ?? "") ? cursor.next().value : undefined);
  }
  if (cursor.at(...TYPED) && cursor.peek(1)?.kind === "string") cursor.next();
  const { kind, value } = cursor.peek() ?? {};
  const type = kind === "string" ? "text" : kind === "number" ? kind : undefined;
  const word = cursor.at("true", "false") ? "boolean" : cursor.at("null") ? "null" : undefined;
  if (!(type ?? word)) return readName(cursor, read);
  cursor.next();
  return { kind: "constant", type: type ?? word ?? "null", value: value ?? "", ...cursor.since(start) };
}

function readName(cursor: Cursor, read: Read): Expr {
  const { start } = cursor;
  if (cursor.at(...CLAUSE_WORDS) && !(cursor.at("left", "right") && is(cursor.peek(1), "("))) throw new UnreadableSql();
  const path = [cursor.name()];
  while (cursor.take(".")) {
    if (cursor.take("*")) return readStar(cursor, read, start, path.at(-1));
    path.push(cursor.name());
  }
  if (cursor.at("(")) return readCall(cursor, read, start, path.at(-1)?.toLowerCase() ?? "");
  return { kind: "name", path, quoted: cursor.peek(-1)?.kind === "quoted", ...cursor.since(start) };
}

function readUntil(cursor: Cursor, read: Read, close: string): Expr[] {
  const items: Expr[] = [];
  while (!cursor.take(close)) if (!cursor.take(",", ":", "for", "if")) items.push(read());
  return items;
}

function readStar(cursor: Cursor, read: Read, start: number, table: string | undefined): Star {
  const some = <T>(word: string, one: () => T): T[] => {
    if (!cursor.take(word)) return [];
    return cursor.at("(") ? cursor.inBrackets(() => cursor.list(one)) : [one()];
  };
  const except = some("exclude", () => cursor.name());
  const replace = some("replace", () => readItem(cursor, read));
  return { kind: "star", table, except, replace, ...cursor.since(start) };
}

/** `CASE x WHEN …` is `case of`, with x as its first argument. */
function readCase(cursor: Cursor, read: Read, call: (name: string, args: readonly Expr[]) => Call): Call {
  const args = cursor.at("when") ? [] : [read()];
  const name = args.length > 0 ? "case of" : "case";
  while (cursor.take("when", "then", "else")) args.push(read());
  cursor.expect("end");
  return call(name, args);
}

function readCall(cursor: Cursor, read: Read, start: number, name: string): Call {
  cursor.expect("(");
  const distinct = cursor.take("distinct", "all") === "distinct";
  const args: Expr[] = [];
  let word = name === "extract" ? cursor.name().toLowerCase() : undefined;
  let order: Sort[] = [];
  while (!cursor.take(")")) {
    const { start: own } = cursor;
    if (args.length === 0 && name !== "extract" && cursor.atQuery() && !cursor.at("from", "("))
      args.push({ kind: "subquery", query: cursor.readQuery(cursor), ...cursor.since(own) });
    else if (cursor.take("as")) word = readType(cursor);
    else if (cursor.takeAll("order", "by")) order = readSorts(cursor, read);
    else if (!cursor.take(...SEPARATORS) && !takeNulls(cursor)) args.push(read());
  }
  if (cursor.takeAll("within", "group"))
    order = cursor.inBrackets(() => (cursor.takeAll("order", "by") ? readSorts(cursor, read) : []));
  const readFilter = (): Expr => {
    cursor.take("where");
    return read();
  };
  const filter = is(cursor.peek(1), "(") && cursor.take("filter") ? cursor.inBrackets(readFilter) : undefined;
  takeNulls(cursor);
  const over = cursor.take("over") ? readWindow(cursor, read) : undefined;
  return { kind: "call", name, args, word, distinct, order, filter, over, ...cursor.since(start) };
}

function takeNulls(cursor: Cursor): boolean {
  return cursor.takeAll("ignore", "nulls") || cursor.takeAll("respect", "nulls");
}

export function readWindow(cursor: Cursor, read: Read): Window {
  const { start } = cursor;
  if (!cursor.take("(")) return { name: cursor.name().toLowerCase(), partition: [], order: [], ...cursor.since(start) };
  const name = cursor.at("partition", "order", "rows", "range", "groups", ")")
    ? undefined
    : cursor.name().toLowerCase();
  const partition = cursor.takeAll("partition", "by") ? cursor.list(read) : [];
  const order = cursor.takeAll("order", "by") ? readSorts(cursor, read) : [];
  cursor.skipInside();
  cursor.expect(")");
  return { name, partition, order, ...cursor.since(start) };
}

export function readSorts(cursor: Cursor, read: Read): Sort[] {
  return cursor.list(() => {
    const sort = { expr: read(), descending: cursor.take("asc", "desc") === "desc" };
    if (cursor.take("nulls")) cursor.next();
    return sort;
  });
}

/** The type's first word. */
export function readType(cursor: Cursor): string {
  const type = cursor.name().toLowerCase();
  for (;;) {
    if (cursor.at("(")) cursor.inBrackets(() => cursor.skipInside());
    else if (!cursor.takeAll("[", "]") && !cursor.take(...TYPE_WORDS)) return type;
  }
}

export function readAlias(cursor: Cursor): string | undefined {
  const { kind } = cursor.peek() ?? {};
  const isBare = kind === "quoted" || kind === "string" || (kind === "word" && !cursor.at(...CLAUSE_WORDS));
  return cursor.take("as") || isBare ? cursor.name() : undefined;
}

export function readItem(cursor: Cursor, read: Read): Item {
  // DuckDB also writes `alias: expression`.
  const prefix = is(cursor.peek(1), ":") ? cursor.name() : undefined;
  if (prefix !== undefined) cursor.next();
  return { expr: read(), alias: prefix ?? readAlias(cursor) };
}
