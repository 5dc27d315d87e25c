import { sameName } from "../core/names.js";
import type { Dialect } from "../core/schema.js";
import { DIALECTS } from "./dialects/index.js";
import { parse } from "./syntax/parse.js";
import {
  type Cte,
  clausesOf,
  type Expr,
  everyNode,
  type Item,
  isCall,
  type Limit,
  type Query,
  type Select,
  type Span,
} from "./syntax/tree.js";
import { is, tokenize } from "./tokens.js";

// How a query rounds, sorts and cuts its result. One that lacks the keyword in question is not parsed.

function unbracketed(query: Query): Query {
  const { parts, ctes, order, limits } = query;
  const body = parts.length + ctes.length + order.length + limits.length === 1 ? parts[0]?.body : undefined;
  return body?.kind === "query" ? unbracketed(body) : query;
}

function read(sql: string, dialect: Dialect): Query | undefined {
  const query = parse(sql, dialect);
  return query && unbracketed(query);
}

function onlySelect({ parts: [first, second] }: Query): Select | undefined {
  return !second && first?.body.kind === "select" ? first.body : undefined;
}

function limitOf({ limits }: Query): Limit | undefined {
  return limits.find(({ word }) => word === "limit");
}

/** For each result column, the decimals that `ROUND` asks for, or null. */
export function roundedDecimals(sql: string, dialect: Dialect): (number | null)[] {
  const decimals = (expr: Expr | undefined): number | null => {
    if (isCall(expr, "cast")) return decimals(expr.args[0]);
    if (!isCall(expr, "round")) return null;
    const [, given] = expr.args;
    if (!given) return 0;
    const digits = isCall(given, "-") && given.args.length === 1 ? given.args[0] : given;
    if (digits?.kind !== "constant" || digits.type !== "number") return null;
    if (digits === given) return Number(digits.value);
    return DIALECTS[dialect].results.ignoresNegativeDecimals ? 0 : -Number(digits.value);
  };
  const first = read(sql, dialect)?.parts[0]?.body;
  const items = first?.kind === "select" ? first.items.map(({ expr }) => expr) : [];
  return items.some(({ kind }) => kind === "star") ? [] : items.map(decimals);
}

/**
 * The query whose ORDER BY places this one's rows: itself, or the one subquery or CTE whose rows it passes on as they
 * come. Undefined if there is none, as after a join or a grouping, where an engine may return any order.
 */
export function sortingQuery(sql: string, dialect: Dialect): string | undefined {
  if (!/order\b/i.test(sql)) return undefined;
  const root = read(sql, dialect);
  // A wrong order must not pass because the query has a form that the parser lacks.
  if (!root) return tokenize(sql, dialect).some((token) => token.depth === 0 && is(token, "order")) ? sql : undefined;
  const text = ({ start, end }: Span): string => sql.slice(start, end);
  let [query, visible, recursive] = [root, [] as Cte[], false];
  while (query.order.length === 0) {
    const source = query.limits.length === 0 ? passedOn(onlySelect(query)) : undefined;
    const ctes = [...visible, ...query.ctes];
    const place = ctes.findLastIndex(({ name }) => source?.kind === "name" && sameName(name, source.path.join(".")));
    const inner = source?.kind === "subquery" ? source.query : ctes[place]?.query;
    if (!inner) return undefined;
    recursive ||= query.recursive;
    [query, visible] = [unbracketed(inner), place < 0 ? ctes : ctes.slice(0, place)];
  }
  if (query === root) return sql;
  if (DIALECTS[dialect].results.dropsSubqueryOrder && !limitOf(query)) return undefined;
  const before = visible.length > 0 ? `WITH ${recursive ? "RECURSIVE " : ""}${visible.map(text).join(", ")} ` : "";
  return before + text(query);
}

/** The one source of a SELECT that can do nothing to the order of its rows. */
function passedOn(select: Select | undefined): Expr | undefined {
  const [source, another] = select?.from ?? [];
  if (!select || !source || another || source.pivot || select.distinct || select.groups === "all") return undefined;
  const windowed = select.items
    .flatMap(({ expr }) => everyNode(expr))
    .some((node) => node.kind === "call" && node.over);
  return windowed || clausesOf(select).length > 0 ? undefined : source.what;
}

export interface Keyed {
  /** The query with its sort keys as further result columns and without its LIMIT, which shows where rows tie. */
  readonly sql: string;
  readonly limited: boolean;
  readonly offset: number;
  /** Its first key says where NULL goes. */
  readonly placesNull: boolean;
}

/** Under a LIMIT with no ORDER BY there are no keys, and all rows tie. Undefined where that cannot be written. */
export function withSortKeys(sql: string, dialect: Dialect): Keyed | undefined {
  const query = read(sql, dialect);
  const items = (query && onlySelect(query)?.items) ?? [];
  const [listEnd, limit] = [items.at(-1)?.end, query && limitOf(query)];
  if (!query || !listEnd || (query.order.length === 0 && !limit)) return undefined;
  const text = ({ start, end }: Span): string => sql.slice(start, end);
  const listed = (key: Expr): Expr | undefined => {
    if (key.kind === "constant") return items[Number(key.value) - 1]?.expr;
    const [name, field] = key.kind === "name" ? key.path : [];
    const called = ({ alias, expr }: Item): string => alias ?? (expr.kind === "name" ? expr.path.join(".") : "");
    return name && !field ? items.find((item) => sameName(called(item), name))?.expr : undefined;
  };
  const keys = query.order.map(({ expr }) => text(listed(expr) ?? expr));
  // It is written as `LIMIT offset, count`, or in a clause after the LIMIT.
  const later = limit && query.limits[query.limits.indexOf(limit) + 1];
  const offset = limit?.amounts.at(-2) ?? later?.amounts[0];
  return {
    sql: `${[sql.slice(query.start, listEnd), ...keys].join(", ")} ${sql.slice(listEnd, limit?.start ?? query.end)}`,
    limited: limit !== undefined,
    offset: offset ? Number(text(offset)) : 0,
    placesNull: query.order[0]?.placesNull ?? false,
  };
}

/** The subqueries and CTEs that have an ORDER BY and a LIMIT of their own, as SQL. */
export function limitedSubqueries(sql: string, dialect: Dialect): string[] {
  const root = /limit\b/i.test(sql) ? read(sql, dialect) : undefined;
  return (root ? everyNode(root).slice(1) : [])
    .flatMap((node) => (node.kind === "query" && node.order.length > 0 && limitOf(node) ? node : []))
    .sort((a, b) => a.end - b.end)
    .map(({ start, end }) => sql.slice(start, end));
}
