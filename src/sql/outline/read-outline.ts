import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import { ifReadable } from "../syntax/cursor.js";
import { parse } from "../syntax/parse.js";
import type { Query, Sort } from "../syntax/tree.js";
import { is, tokenize } from "../tokens.js";
import { chosen, type Reading, type Scope, tokensIn, written } from "./formulas.js";
import { asFormula, atom, type Clause, type Formula, made, marked, type Outline, shownFields } from "./outline.js";
import { after, outlineSelect, renamed } from "./select.js";

/** Pairs of words that the parser passes over, or that stand for several columns. */
const NOT_OUTLINED = /^(tablesample .*|using sample|with (rollup|ordinality)|columns \(|\) \.|for system_time)$/;

/** Undefined where it cannot be read. `lost` has the marks of the lost columns that it names. */
export function readOutline(
  sql: string,
  dialect: Dialect,
  table: (path: readonly string[]) => Outline,
): (Outline & { readonly lost: readonly string[] }) | undefined {
  const [query, tokens] = [parse(sql, dialect), tokenize(sql, dialect)];
  const isPassedOver = tokens.some((token, i) => {
    const pair = `${token.value} ${tokens[i + 1]?.value}`;
    return is(token, token.value) && NOT_OUTLINED.test(pair) && (pair !== ") ." || is(tokens[i + 2], "*"));
  });
  if (!query || isPassedOver) return undefined;
  const reading: Reading = { sql, tokens, lost: new Set(), query: outlineQuery, table };
  const outline = ifReadable(() => outlineQuery(query, { reading, ctes: new Map(), sources: [], outputs: [] }));
  return outline && { ...outline, lost: [...reading.lost] };
}

function outlineQuery(query: Query, outer: Scope): Outline {
  const ctes = new Map(outer.ctes);
  for (const { name, columns, query: body } of query.ctes) {
    const above = { ...outer, ctes: new Map(ctes) };
    let known: Outline | undefined;
    ctes.set(name.toLowerCase(), () => {
      known ??= renamed(outlineQuery(body, above), columns);
      return known;
    });
  }
  const scope = { ...outer, ctes };
  const branches = query.parts.map(({ body }) =>
    body.kind === "query" ? { outline: outlineQuery(body, scope), scope } : outlineSelect(body, scope),
  );
  const [first, second] = branches;
  const outline =
    first && !second
      ? first.outline
      : stacked(
          query,
          branches.map((one) => one.outline),
          scope.reading,
        );
  const picksRows = query.parts.some(({ body }) => body.kind === "select" && body.distinctOn.length > 0);
  if (query.limits.length === 0 && !picksRows) return outline;
  const inner = { ...((!second && first?.scope) || scope), outputs: outline.fields };
  const sorts = query.order.map((sort) => sorted(sort, inner));
  const limits = query.limits.map((limit) => written(limit, limit.amounts, inner));
  const order = sorts.length > 0 ? [`order by ${sorts.map(({ text }) => text).join(", ")}`] : [];
  const text = [...order, ...limits.map((limit) => limit.text)].join(" ");
  return {
    ...outline,
    clauses: [...outline.clauses, after(outline.clauses, made("top", [...sorts, ...limits], text))],
  };
}

function sorted({ expr, descending, placesNull }: Sort, scope: Scope): Formula {
  const by = chosen(expr, scope, true);
  const following = placesNull ? tokensIn(scope.reading, { start: expr.end, end: scope.reading.sql.length }) : [];
  const nulls = following.find((token) => is(token, "first", "last"))?.value;
  const words = [...(descending ? ["desc"] : []), ...(nulls ? ["nulls", nulls] : [])];
  return made(words, [by], [by.text, ...words].join(" "));
}

/** The branches of a UNION or its like, or the rows of VALUES. */
function stacked(query: Query, branches: readonly Outline[], reading: Reading): Outline {
  const tokens = tokensIn(reading, query);
  // The tree does not tell UNION from UNION ALL.
  const operators = tokens.flatMap((token, i) =>
    token.depth === tokens[0]?.depth && is(token, "union", "intersect", "except")
      ? token.value + (is(tokens[i + 1], "all") ? " all" : "")
      : [],
  );
  const byName = query.parts.some((part) => part.byName);
  const all = branches.map((branch, i) => (i > 0 ? marked(branch, `${i}|`) : branch));
  const lists = all.map(shownFields);
  const heads = byName ? unique(lists.flat(), ({ name }) => name.toLowerCase()) : (lists[0] ?? []);
  const fields = heads.map(({ name }, i) => {
    const parts = lists.map((list) => (byName ? findNamed(list, name) : list[i]) ?? atom("null", "null"));
    return { ...made("stack", parts, unique(parts.map(({ text }) => text)).join(" | ")), name };
  });
  const clauses = all.flatMap((branch) => branch.clauses);
  // Where whole rows are compared, or columns cannot be lined up, every column has a say in the rows.
  const isWhole = operators.some((one) => one !== "union all") || all.some(({ rest }) => rest.length > 0);
  const parts = isWhole ? all.map((branch) => asFormula({ ...branch, clauses: [] })) : [];
  const text = isWhole ? parts.map((part, i) => `${operators[i - 1] ?? ""} ${part.text}`) : unique(operators);
  const own: Clause = { ...made([operators, byName], parts, text.join(" ").trim()), kind: "grouping" };
  const lost = all[0]?.fields.filter((field) => field.lost !== undefined) ?? [];
  return { fields: [...fields, ...lost], rest: all[0]?.rest ?? [], clauses: [...clauses, own] };
}
