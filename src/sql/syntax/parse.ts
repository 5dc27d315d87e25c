import type { Dialect } from "../../core/schema.js";
import { is } from "../tokens.js";
import { Cursor, ifReadable, UnreadableSql } from "./cursor.js";
import { readColumns, readFrom, readSource } from "./from.js";
import { readItem, readSorts, readWindow } from "./operands.js";
import { readExpr } from "./operators.js";
import type { Cte, Expr, Item, Limit, Part, Query, Select, Window } from "./tree.js";

const LOCK_WORDS = "in no key update share mode nowait skip locked".split(" ");
/** For a form that selects all and has no text for it. */
const STAR: Item = {
  expr: { kind: "star", path: [], except: [], replace: [], renames: false, start: 0, end: 0 },
  alias: undefined,
  start: 0,
  end: 0,
};
const EMPTY: Select = {
  ...{ kind: "select", distinct: false, distinctOn: [], items: [] },
  ...{ from: [], filters: [], groups: [], windows: new Map() },
};

/** One query of any engine. Undefined for anything else, which says nothing of whether it is valid. */
export function parse(sql: string, dialect: Dialect): Query | undefined {
  return ifReadable(() => {
    const cursor = new Cursor(sql, dialect, { query: readQuery, expr: readExpr });
    const query = cursor.query();
    while (cursor.take(";"));
    return cursor.peek() ? undefined : query;
  });
}

function readQuery(cursor: Cursor): Query {
  const { start } = cursor;
  const recursive = cursor.takeAll("with", "recursive");
  const ctes = recursive || cursor.take("with") ? cursor.list(() => readCte(cursor)) : [];
  const parts: Part[] = [];
  let operator: string | undefined;
  do {
    const all = cursor.take("all", "distinct") === "all";
    const byName = cursor.takeAll("by", "name");
    const body = cursor.at("(") ? cursor.inBrackets(cursor.query) : readSelect(cursor);
    parts.push({ operator, all, byName, body });
    operator = cursor.take("union", "intersect", "except");
  } while (operator);
  const order = cursor.takeAll("order", "by") ? readSorts(cursor) : [];
  const limits: Limit[] = [];
  while (cursor.at("limit", "offset", "fetch")) limits.push(readLimit(cursor));
  if (cursor.take("for", "lock")) while (cursor.take(...LOCK_WORDS));
  return { kind: "query", ctes, recursive, parts, order, limits, ...cursor.since(start) };
}

function readLimit(cursor: Cursor): Limit {
  const { start, value: word } = cursor.next();
  cursor.take("first", "next");
  if (is(cursor.peek(1), "%")) cursor.next();
  const amounts = cursor.at("row", "rows", "%") ? [] : cursor.list(cursor.expr);
  while (cursor.take("row", "rows", "only", "with", "ties", "%", "percent"));
  return { word, amounts, ...cursor.since(start) };
}

function readCte(cursor: Cursor): Cte {
  const { start } = cursor;
  const [name, columns] = [cursor.name(), readColumns(cursor)];
  cursor.expect("as");
  while (cursor.take("not", "materialized"));
  const query = cursor.inBrackets(cursor.query);
  const extended = cursor.at("search", "cycle");
  if (extended) while (!cursor.at("select")) cursor.next();
  return { name, columns, query, extended, ...cursor.since(start) };
}

/** A UNION of its rows. */
function readValues(cursor: Cursor): Query {
  const { start } = cursor;
  const parts = cursor.list(() => {
    cursor.take("row");
    const items = cursor.inBrackets(() => cursor.list(() => readItem(cursor)));
    return { operator: "union", all: true, body: { ...EMPTY, items } };
  });
  return { kind: "query", ctes: [], recursive: false, parts, order: [], limits: [], ...cursor.since(start) };
}

function readSelect(cursor: Cursor): Select | Query {
  if (cursor.take("values")) return readValues(cursor);
  if (cursor.take("table")) return { ...EMPTY, items: [STAR], from: [readSource(cursor)] };
  if (cursor.take("pivot", "unpivot")) {
    const from = [{ ...readSource(cursor), pivot: "statement" as const }];
    cursor.skipInside();
    return { ...EMPTY, items: [STAR], from };
  }
  // DuckDB lets FROM come first, and then needs no SELECT.
  const leading = cursor.take("from") ? readFrom(cursor) : undefined;
  const selects = cursor.take("select") !== undefined;
  if (!selects && !leading) throw new UnreadableSql();
  const distinct = (cursor.take("distinct", "distinctrow", "all") ?? "all") !== "all";
  while (cursor.grammar.selectOptions?.test(cursor.peek()?.value ?? "")) cursor.next();
  const distinctOn = distinct && cursor.take("on") ? cursor.inBrackets(() => cursor.list(cursor.expr)) : [];
  // Postgres lets a subquery select nothing, as in `EXISTS (SELECT FROM …)`.
  const isEmpty = cursor.at("from") && cursor.peek()?.depth !== 0;
  const items = !selects ? [STAR] : isEmpty ? [] : cursor.list(() => readItem(cursor));
  const from = leading ?? (cursor.take("from") ? readFrom(cursor) : []);
  const [filters, windows] = [[] as Expr[], new Map<string, Window>()];
  const readNamedWindow = (): void => {
    const name = cursor.name().toLowerCase();
    cursor.expect("as");
    windows.set(name, readWindow(cursor));
  };
  const readGroup = (): Expr => {
    if (!is(cursor.peek(1), "(")) cursor.take("grouping", "distinct");
    return cursor.expr();
  };
  let groups: Select["groups"] = [];
  for (;;) {
    if (cursor.take("where", "having", "qualify")) filters.push(cursor.expr());
    else if (cursor.take("window")) cursor.list(readNamedWindow);
    else if (cursor.takeAll("group", "by", "all")) groups = "all";
    else if (cursor.takeAll("group", "by")) groups = cursor.list(readGroup);
    else if (!cursor.takeAll("with", "rollup")) break;
  }
  const isPlain = distinct && distinctOn.length === 0;
  return { kind: "select", distinct: isPlain, distinctOn, items, from, filters, groups, windows };
}
