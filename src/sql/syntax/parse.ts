import type { Dialect } from "../../core/schema.js";
import { Cursor, UnreadableSql } from "./cursor.js";
import { readAlias, readItem, readOperand, readSorts, readWindow } from "./operands.js";
import { readExpr } from "./operators.js";
import type { Expr, From, Query, Select, Window } from "./tree.js";

const JOIN_WORDS = [
  "natural",
  "inner",
  "left",
  "right",
  "full",
  "outer",
  "cross",
  "semi",
  "anti",
  "asof",
  "positional",
];
const EMPTY: Select = {
  ...{ kind: "select", distinct: false, distinctOn: [], items: [] },
  ...{ from: [], filters: [], groups: [], windows: new Map() },
};

/** One query of any of the four engines. Undefined for anything else, which says nothing of whether it is valid. */
export function parse(sql: string, dialect: Dialect): Query | undefined {
  const cursor = new Cursor(sql, dialect, readQuery);
  try {
    const query = readQuery(cursor);
    while (cursor.take(";"));
    return cursor.peek() ? undefined : query;
  } catch (error) {
    if (error instanceof UnreadableSql) return undefined;
    throw error;
  }
}

function readQuery(cursor: Cursor): Query {
  return cursor.nested(() => {
    const read = (least?: number): Expr => readExpr(cursor, least);
    const ctes = cursor.takeAll("with", "recursive") || cursor.take("with") ? cursor.list(() => readCte(cursor)) : [];
    const parts: Query["parts"][number][] = [];
    let operator: string | undefined;
    do {
      cursor.take("all", "distinct");
      cursor.takeAll("by", "name");
      parts.push({ operator, body: cursor.at("(") ? cursor.inBrackets(() => readQuery(cursor)) : readSelect(cursor) });
      operator = cursor.take("union", "intersect", "except");
    } while (operator);
    const order = cursor.takeAll("order", "by") ? readSorts(cursor, read) : [];
    const limited = cursor.at("limit", "offset", "fetch");
    while (cursor.take("limit", "offset", "fetch")) {
      cursor.take("first", "next");
      if (!cursor.at("row", "rows")) cursor.list(read);
      while (cursor.take("row", "rows", "only", "with", "ties"));
    }
    return { kind: "query", ctes, parts, order, limited };
  });
}

function readCte(cursor: Cursor): Query["ctes"][number] {
  const [name, columns] = [cursor.name(), readNames(cursor)];
  cursor.expect("as");
  while (cursor.take("not", "materialized"));
  return { name, columns, query: cursor.inBrackets(() => readQuery(cursor)) };
}

function readNames(cursor: Cursor): string[] {
  return cursor.at("(") ? cursor.inBrackets(() => cursor.list(() => cursor.name())) : [];
}

function readSelect(cursor: Cursor): Select {
  const read = (least?: number): Expr => readExpr(cursor, least);
  if (cursor.take("values")) {
    const [row] = cursor.list(read);
    return { ...EMPTY, items: (row?.kind === "call" ? row.args : []).map((expr) => ({ expr, alias: undefined })) };
  }
  // DuckDB lets FROM come first, and then needs no SELECT.
  const leading = cursor.take("from") ? readFrom(cursor) : undefined;
  const selects = cursor.take("select") !== undefined;
  if (!selects && !leading) throw new UnreadableSql();
  const distinct = cursor.take("distinct", "all") === "distinct";
  const distinctOn = distinct && cursor.take("on") ? cursor.inBrackets(() => cursor.list(read)) : [];
  const star: Expr = { kind: "star", table: undefined, except: [], replace: [], start: 0, end: 0 };
  const items = selects ? cursor.list(() => readItem(cursor, read)) : [{ expr: star, alias: undefined }];
  const from = leading ?? (cursor.take("from") ? readFrom(cursor) : []);
  const [filters, windows] = [[] as Expr[], new Map<string, Window>()];
  const readNamedWindow = (): void => {
    const name = cursor.name().toLowerCase();
    cursor.expect("as");
    windows.set(name, readWindow(cursor, read));
  };
  const readGroup = (): Expr => {
    cursor.take("grouping");
    return read();
  };
  let groups: Select["groups"] = [];
  for (;;) {
    if (cursor.take("where", "having", "qualify")) filters.push(read());
    else if (cursor.take("window")) cursor.list(readNamedWindow);
    else if (cursor.takeAll("group", "by", "all")) groups = "all";
    else if (cursor.takeAll("group", "by")) groups = cursor.list(readGroup);
    else if (!cursor.takeAll("with", "rollup")) break;
  }
  const isPlain = distinct && distinctOn.length === 0;
  return { kind: "select", distinct: isPlain, distinctOn, items, from, filters, groups, windows };
}

/** Brackets around joins only change their order, so the list is flat. */
function readFrom(cursor: Cursor): From[] {
  const all: From[] = [];
  for (let join: string[] | undefined = []; join; join = readJoin(cursor)) {
    cursor.take("lateral");
    const inner = cursor.at("(") && !cursor.atQuery(1);
    const items = inner ? cursor.nested(() => cursor.inBrackets(() => readFrom(cursor))) : [readSource(cursor)];
    const last = items.pop();
    if (!last) throw new UnreadableSql();
    const own = cursor.take("on") ? readExpr(cursor) : undefined;
    const on: Expr | undefined = own && last.on ? { ...own, kind: "call", name: "and", args: [last.on, own] } : own;
    const using = cursor.take("using") ? readNames(cursor) : last.using;
    all.push(...items, { ...last, join: inner ? last.join : join, on: on ?? last.on, using });
  }
  return all;
}

function readJoin(cursor: Cursor): string[] | undefined {
  const words: string[] = [];
  while (cursor.at(...JOIN_WORDS)) words.push(cursor.next().value);
  if (cursor.take("join", "straight_join") || (words.length === 0 && cursor.take(","))) return words;
  if (words.length > 0) throw new UnreadableSql();
  return undefined;
}

function readSource(cursor: Cursor): From {
  const what = readOperand(cursor, (least) => readExpr(cursor, least));
  if (what.kind === "constant" || what.kind === "star") throw new UnreadableSql();
  cursor.takeAll("with", "ordinality");
  const alias = readAlias(cursor);
  return { what, alias, columns: alias === undefined ? [] : readNames(cursor), join: [], on: undefined, using: [] };
}
