import type { Dialect } from "../core/schema.js";
import { DIALECTS } from "./dialects/index.js";
import { is, nameOf, split, type Token, tokenize } from "./tokens.js";

/** The outermost clauses of a query, read from its tokens. */
export interface Outline {
  readonly tokens: readonly Token[];
  /** The first SELECT list, item by item. */
  readonly items: readonly (readonly Token[])[];
  readonly orderBy: readonly (readonly Token[])[];
  /** The LIMIT keyword. */
  readonly limit: Token | undefined;
  /** Two or more SELECTs joined by UNION, INTERSECT or EXCEPT. */
  readonly compound: boolean;
}

export function outline(sql: string, dialect: Dialect): Outline {
  let tokens = split(tokenize(sql, dialect), ";")[0] ?? [];
  while (is(tokens[0], "(") && tokens.slice(1, -1).every(({ depth }) => depth > 0) && is(tokens.at(-1), ")")) {
    tokens = tokens.slice(1, -1).map((token) => ({ ...token, depth: token.depth - 1 }));
  }
  const outer = (token: Token, ...keywords: string[]): boolean => token.depth === 0 && is(token, ...keywords);
  const clause = (start: number, ...enders: string[]): Token[][] => {
    const end = tokens.findIndex((token, i) => i >= start && outer(token, ...enders));
    return split(tokens.slice(start, end < 0 ? undefined : end), ",");
  };
  const select = tokens.findIndex((token) => outer(token, "select"));
  const order = tokens.findLastIndex((token, i) => outer(token, "order") && is(tokens[i + 1], "by"));
  const firstItem = select + (is(tokens[select + 1], "distinct", "all") ? 2 : 1);
  return {
    tokens,
    items: select < 0 ? [] : clause(firstItem, "from", "where", "group", "order", "limit", ...SET_OPERATORS),
    orderBy: order < 0 ? [] : clause(order + 2, "limit", "offset", "fetch"),
    limit: tokens.find((token) => outer(token, "limit")),
    compound: tokens.some((token) => outer(token, ...SET_OPERATORS)),
  };
}

const SET_OPERATORS = ["union", "intersect", "except"];

function isStar(item: readonly Token[]): boolean {
  return item.some((token, i) => token.depth === 0 && is(token, "*") && (i === 0 || is(item[i - 1], ".")));
}

/** For each result column, the decimals that `ROUND` asks for, or null. */
export function roundedDecimals({ items }: Outline, dialect: Dialect): (number | null)[] {
  if (items.some(isStar)) return [];
  return items.map((item) => {
    const start = is(item[0], "cast") ? 2 : 0;
    const depth = item[start]?.depth ?? 0;
    const close = item.findIndex((token, i) => i > start + 1 && token.depth === depth);
    const next = item[close + 1];
    if (!is(item[start], "round") || close < 0 || (next?.kind === "symbol" && !is(next, ":"))) return null;
    const [, decimals] = split(item.slice(start + 2, close), ",", depth + 1);
    if (!decimals) return 0;
    const [digits, ...rest] = decimals.slice(is(decimals[0], "-") ? 1 : 0);
    if (digits?.kind !== "number" || rest.length > 0) return null;
    if (digits === decimals[0]) return Number(digits.value);
    return DIALECTS[dialect].results.ignoresNegativeDecimals ? 0 : -Number(digits.value);
  });
}

/**
 * The query with its sort keys as further result columns and without its LIMIT, which shows where rows tie.
 * Under a LIMIT with no ORDER BY there are no keys, and all rows tie. Null where that cannot be written.
 */
export function withSortKeys(sql: string, dialect: Dialect): { sql: string; limited: boolean; offset: number } | null {
  const { tokens, items, orderBy, limit, compound } = outline(sql, dialect);
  const listEnd = items.at(-1)?.at(-1)?.end;
  if (compound || (orderBy.length === 0 && !limit) || listEnd === undefined) return null;
  const text = (part: readonly Token[]): string => sql.slice(part[0]?.start, part.at(-1)?.end);
  const keys = orderBy.map((term) => {
    const end = term.findIndex((token) => token.depth === 0 && is(token, "asc", "desc", "nulls"));
    const key = end < 0 ? term : term.slice(0, end);
    const [only] = key.length === 1 ? key : [];
    const item =
      only?.kind === "number"
        ? items[Number(only.value) - 1]
        : items.find((candidate) => only && nameOf(aliasOf(candidate)) === nameOf(only));
    if (!item) return text(key);
    return text(aliasOf(item) ? item.slice(0, is(item.at(-2), "as") ? -2 : -1) : item);
  });
  const tail = limit ? tokens.slice(tokens.indexOf(limit) + 1) : [];
  const offset = is(tail[1], ",") ? tail[0] : is(tail[1], "offset") ? tail[2] : undefined;
  const rest = sql.slice(listEnd, limit?.start ?? tokens.at(-1)?.end);
  return {
    sql: `${[sql.slice(tokens[0]?.start, listEnd), ...keys].join(", ")} ${rest}`,
    limited: limit !== undefined,
    offset: Number(offset?.value ?? 0),
  };
}

function aliasOf(item: readonly Token[]): Token | undefined {
  const [before, last] = item.slice(-2);
  const separate = before?.kind !== "symbol" || is(before, ")");
  return separate && nameOf(last) !== undefined && !is(last, "end", "null") ? last : undefined;
}

/** The subqueries and CTEs that have a LIMIT of their own, as SQL. */
export function limitedSubqueries(sql: string, dialect: Dialect): string[] {
  const { tokens } = outline(sql, dialect);
  return tokens.flatMap((token, i) => {
    if (token.depth === 0 || !is(token, "limit")) return [];
    const open = tokens.findLast((other, place) => place < i && other.depth < token.depth);
    const close = tokens.find((other, place) => place > i && other.depth < token.depth);
    return sql.slice(open?.end, close?.start);
  });
}
