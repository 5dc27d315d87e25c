import type { Dialect } from "../core/schema.js";
import { DIALECTS } from "./dialects/index.js";
import { outline } from "./outline.js";
import { is, nameOf, split, type Token } from "./tokens.js";

/**
 * The query whose ORDER BY places this one's rows: itself, or the one subquery or CTE whose rows it passes on as they
 * come. Undefined if there is none, as after a join or a grouping, where an engine may return any order.
 */
export function sortingQuery(sql: string, dialect: Dialect): string | undefined {
  const { tokens, items, orderBy, compound } = outline(sql, dialect);
  if (orderBy.length > 0) return sql;
  const outer = tokens.filter(({ depth }) => depth === 0);
  const select = outer.findIndex((token) => is(token, "select"));
  const from = outer.findIndex((token, i) => i > select && is(token, "from"));
  const mayReorder = is(outer[select + 1], "distinct") || items.flat().some((token) => is(token, "over"));
  if (compound || select < 0 || from < 0 || mayReorder) return undefined;

  const source = outer.slice(from + 1).filter((token) => !is(token, "as"));
  const isSubquery = is(source[0], "(");
  // Nothing but an alias may follow.
  if (source.length > (isSubquery ? 3 : 2)) return undefined;
  const ctes = split(outer.slice(1, select), ",");
  const place = isSubquery ? ctes.length : ctes.findIndex(([name]) => nameOf(name) === nameOf(source[0]));
  const [open, close]: readonly Token[] = isSubquery ? source : (ctes[place]?.slice(-2) ?? []);
  if (!open || !close) return undefined;
  const body = sql.slice(open.end, close.start);
  const clauses = outline(body, dialect);
  if (DIALECTS[dialect].results.dropsSubqueryOrder && clauses.orderBy.length > 0 && !clauses.limit) return undefined;
  const earlier = ctes[place - 1]?.at(-1);
  return sortingQuery(earlier ? `${sql.slice(tokens[0]?.start, earlier.end)} ${body}` : body, dialect);
}
