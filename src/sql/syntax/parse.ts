import type { Dialect } from "../../core/schema.js";
import { is } from "../tokens.js";
import { Cursor, ifReadable, UnreadableSql } from "./cursor.js";
import { readColumns, readFrom, readSource } from "./from.js";
import { readItem, readSorts, readWindow } from "./operands.js";
import { readExpr } from "./operators.js";
import type { Expr, Item, Query, Select, Window } from "./tree.js";

const LOCK_WORDS = "in no key update share mode nowait skip locked".split(" ");
const STAR: Item = {
  expr: { kind: "star", table: undefined, except: [], replace: [], start: 0, end: 0 },
  alias: undefined,
};
const EMPTY: Select = {
  ...{ kind: "select", distinct: false, distinctOn: [], items: [] },
  ...{ from: [], filters: [], groups: [], windows: new Map() },
};

/** One query of any of the four engines. Undefined for anything else, which says nothing of whether it is valid. */
export function parse(sql: string, dialect: Dialect): Query | undefined {
  return ifReadable(() => {
    const cursor = new Cursor(sql, dialect, readQuery);
    const query = readQuery(cursor);
    while (cursor.take(";"));
    return cursor.peek() ? undefined : query;
  });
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
      if (is(cursor.peek(1), "%")) cursor.next();
      else if (!cursor.at("row", "rows")) cursor.list(read);
      while (cursor.take("row", "rows", "only", "with", "ties", "%", "percent"));
    }
    if (cursor.take("for", "lock")) while (cursor.take(...LOCK_WORDS));
    return { kind: "query", ctes, parts, order, limited };
  });
}

function readCte(cursor: Cursor): Query["ctes"][number] {
  const [name, columns] = [cursor.name(), readColumns(cursor)];
  cursor.expect("as");
  while (cursor.take("not", "materialized"));
  const query = cursor.inBrackets(() => readQuery(cursor));
  if (cursor.at("search", "cycle")) while (!cursor.at("select")) cursor.next();
  return { name, columns, query };
}

/** A UNION of its rows. */
function readValues(cursor: Cursor): Query {
  const parts = cursor.list(() => {
    cursor.take("row");
    const items = cursor.inBrackets(() => cursor.list(() => ({ expr: readExpr(cursor), alias: undefined })));
    return { operator: "union", body: { ...EMPTY, items } };
  });
  return { kind: "query", ctes: [], parts, order: [], limited: false };
}

function readSelect(cursor: Cursor): Select | Query {
  const read = (least?: number): Expr => readExpr(cursor, least);
  if (cursor.take("values")) return readValues(cursor);
  if (cursor.take("pivot", "unpivot")) {
    const from = [readSource(cursor)];
    cursor.skipInside();
    return { ...EMPTY, items: [STAR], from };
  }
  // DuckDB lets FROM come first, and then needs no SELECT.
  const leading = cursor.take("from") ? readFrom(cursor) : undefined;
  const selects = cursor.take("select") !== undefined;
  if (!selects && !leading) throw new UnreadableSql();
  const distinct = (cursor.take("distinct", "distinctrow", "all") ?? "all") !== "all";
  while (cursor.grammar.selectOptions?.test(cursor.peek()?.value ?? "")) cursor.next();
  const distinctOn = distinct && cursor.take("on") ? cursor.inBrackets(() => cursor.list(read)) : [];
  // Postgres lets a subquery select nothing, as in `EXISTS (SELECT FROM …)`.
  const isEmpty = cursor.at("from") && cursor.peek()?.depth !== 0;
  const items = !selects ? [STAR] : isEmpty ? [] : cursor.list(() => readItem(cursor, read));
  const from = leading ?? (cursor.take("from") ? readFrom(cursor) : []);
  const [filters, windows] = [[] as Expr[], new Map<string, Window>()];
  const readNamedWindow = (): void => {
    const name = cursor.name().toLowerCase();
    cursor.expect("as");
    windows.set(name, readWindow(cursor, read));
  };
  const readGroup = (): Expr => {
    if (!is(cursor.peek(1), "(")) cursor.take("grouping", "distinct");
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
