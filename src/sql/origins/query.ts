import { tableName } from "../../core/names.js";
import { DIALECTS } from "../dialects/index.js";
import {
  clausesOf,
  type Expr,
  everyNode,
  type From,
  type Item,
  isCall,
  type Query,
  type Select,
} from "../syntax/tree.js";
import { anyOf } from "../words.js";
import { originsOf, traceStar } from "./expression.js";
import { picksFirstOfEach } from "./order.js";
import { computed, merge, originAt } from "./origin.js";
import { Relation } from "./relation.js";
import { joinedBy, rowsOf } from "./rows.js";
import { lowered, type Scope, type Source } from "./scope.js";

/** Table functions whose rows come from their arguments alone. Any other may read anything. */
const FROM_ARGUMENTS = anyOf(String.raw`unnest range generate_(series|subscripts) repeat xmltable (regexp|string)_\w+
  jsonb?_(each|tree|table|array|object|to|path|populate)\w*`);
/** In brackets, such a statement and its table look like a table and its alias. */
const STATEMENTS = anyOf("summarize describe show pivot_wider pivot_longer");
/** After these joins, as after USING, `*` does not give each side's columns in turn. */
const MERGING = ["natural", "semi", "anti"];

/** The columns of a query: its CTEs, and each branch of a UNION. */
export function traceQuery(query: Query, outer: Scope, around: readonly Expr[]): Relation {
  const { ctes, parts, order, limits } = query;
  const scope = ctes.length > 0 ? withCtes(query, outer) : outer;
  // A number there is no place of a column, as it is in ORDER BY.
  const amounts = limits
    .flatMap((limit) => limit.amounts)
    .filter((one) => one.kind !== "constant" || one.type !== "number");
  const last = [...order.map(({ expr }) => expr), ...amounts, ...around];
  // The order of an inner query may decide what the one around it takes first.
  const picks = last.length > 0 && (limits.length > 0 || picksFirstOfEach(query) || query !== scope.tracing.root);
  return parts.reduce((above, { body, operator, all, byName }, i) => {
    const after = i === parts.length - 1 ? last : [];
    const own =
      body.kind === "query" ? scope.tracing.query(body, scope, after) : traceSelect(body, scope, after, picks);
    const both = above.stacked(own, byName);
    if (!scope.tracing.influence || i === 0) return both;
    const compares = operator !== "union" || !all || (picks && after.length > 0);
    const mixed = both.columns.map(({ name, origins }) => ({ name, origins: computed(origins) }));
    return both.with(mixed).decidedBy(compares ? both.all : []);
  }, Relation.EMPTY);
}

/** A CTE that is read before it is defined is traced again, until no column gains an origin. */
function withCtes(query: Query, outer: Scope): Scope {
  const { tracing } = outer;
  const ctes = new Map(outer.ctes);
  const scope = { ...outer, ctes };
  const list = query.ctes.map((cte) => ({ ...cte, name: cte.name.toLowerCase() }));
  const traced = new Map<string, Relation>();
  let early = false;
  const declare = (name: string): void => {
    ctes.set(name, () => {
      early ||= !traced.has(name);
      // Until then, an engine may take the name for a table's.
      return traced.get(name) ?? outer.ctes.get(name)?.() ?? tracing.table([name]) ?? Relation.EMPTY;
    });
  };
  if (query.recursive || DIALECTS[tracing.dialect].names.looksAhead) for (const { name } of list) declare(name);
  for (let before = -1, size = 0; size > before; ) {
    before = size;
    size = 0;
    for (const { name, columns, query: body, extended } of list) {
      const found = extended ? Relation.UNTOLD : tracing.query(body, scope).renamed(lowered(columns));
      const relation = found.stacked(traced.get(name) ?? Relation.EMPTY);
      traced.set(name, relation);
      declare(name);
      size += relation.rows.length;
      size += relation.columns.reduce((sum, { origins }) => sum + origins.length + 1, relation.rest?.length ?? 0);
    }
    if (!early) break;
  }
  return scope;
}

function traceSelect(select: Select, outer: Scope, after: readonly Expr[], picks: boolean): Relation {
  // An item may use the names of those before it.
  const earlier: Source[] = [];
  const scope: Scope = {
    ...outer,
    sources: sourcesOf(select.from, outer),
    windows: select.windows,
    mayBeHidden: false,
    outer: { ...outer, sources: earlier, mayBeHidden: true, outer },
  };
  const results = select.items.map((item) => {
    if (item.expr.kind === "star") return traceStar(item.expr, scope);
    const relation = traceItem(item, scope);
    if (relation.columns[0]?.name !== undefined) earlier.push({ aliases: [], relation });
    return relation;
  });
  for (const expr of [...clausesOf(select), ...after]) originsOf(expr, scope);
  const result = Relation.sideBySide(results);
  outer.tracing.read(result.all);
  return outer.tracing.influence ? result.decidedBy(rowsOf(select, picks ? after : [], result, scope)) : result;
}

function traceItem({ expr, alias }: Item, scope: Scope): Relation {
  const origins = originsOf(expr, scope);
  const { spreadingFunctions = [] } = DIALECTS[scope.tracing.dialect].names;
  // `* LIKE 'a%'` and `(x).*` are several columns too.
  const several = everyNode(expr).some((node) =>
    node.kind === "star"
      ? node.start === expr.start
      : isCall(node, ...spreadingFunctions, ".") && (node.name !== "." || node.word === "*"),
  );
  const name = alias ?? (expr.kind === "name" ? expr.path.at(-1) : undefined);
  return new Relation([{ name: name?.toLowerCase(), origins }], several ? origins : undefined);
}

function sourcesOf(from: readonly From[], outer: Scope): Source[] {
  const sources: Source[] = [];
  const siblings: Scope = { ...outer, sources, mayBeHidden: true, outer };
  const { looksAhead } = DIALECTS[outer.tracing.dialect].names;
  const isLate = ({ what }: From): number => Number(looksAhead === true && what.kind === "call");
  const traced = new Map<From, Source>();
  for (const item of from.toSorted((a, b) => isLate(a) - isLate(b))) {
    const source = sourceOf(item, siblings);
    sources.push(source);
    traced.set(item, source);
  }
  for (const expr of from.flatMap(joinedBy)) originsOf(expr, siblings);
  const merged = from.some(({ join, using }) => using.length > 0 || join.some((word) => MERGING.includes(word)));
  const inOrder = from.flatMap((item) => traced.get(item) ?? []);
  return merged ? inOrder.map((source) => ({ ...source, relation: source.relation.unordered() })) : inOrder;
}

function sourceOf({ what, alias, outerAliases, columns, pivot }: From, scope: Scope): Source {
  const name = what.kind === "name" ? what.path.slice(-1) : what.kind === "call" ? [what.name] : [];
  const aliases = lowered(name.concat(alias ?? [], outerAliases));
  const { tracing } = scope;
  if (pivot === "statement" && !tracing.influence) return { aliases, relation: Relation.UNTOLD };
  const own = relationOf(what, scope);
  if (!pivot) return { aliases, relation: own.renamed(lowered(columns)) };
  const all = tracing.read(computed(own.all));
  return { aliases, relation: new Relation([], all, tracing.influence ? merge([all, own.rows]) : []) };
}

function relationOf(what: From["what"], scope: Scope): Relation {
  const { tracing, ctes } = scope;
  if (what.kind === "subquery") return tracing.query(what.query, scope);
  if (what.kind === "call") {
    const origins = computed(originsOf(what, scope));
    return FROM_ARGUMENTS.test(what.name)
      ? new Relation([], origins, tracing.influence ? origins : [])
      : Relation.UNTOLD;
  }
  const path = lowered(what.path);
  const name = tableName(path);
  const known = (path.length === 1 && ctes.get(path.join())?.()) || tracing.table(path);
  if (known) return known;
  if (STATEMENTS.test(name)) return Relation.UNTOLD;
  return name === "dual" ? Relation.EMPTY : new Relation([], [originAt(name, null)]);
}
