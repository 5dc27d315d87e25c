import { DIALECTS } from "../dialects/index.js";
import { originsOf } from "./expression.js";
import { columnNames, relationOf } from "./from.js";
import { has, inside, isQuery, nameIn, type Part, pathAt, SET_OPERATORS, splitAt } from "./nest.js";
import { Relation } from "./relation.js";
import type { Scope } from "./scope.js";
import { traceSelect } from "./select.js";

interface Cte {
  readonly name: string;
  readonly columns: readonly string[];
  readonly body: readonly Part[];
}

/** The columns of a query: its CTEs, and each branch of a UNION. */
export function traceQuery(parts: readonly Part[], outer: Scope): Relation {
  const { ctes, next } = ctesAt(parts);
  const recursive = has(parts[1], "recursive") || DIALECTS[outer.tracing.dialect].names.looksAhead === true;
  const scope = ctes.length > 0 ? withCtes(ctes, recursive, outer) : outer;
  return splitAt(parts.slice(next), ...SET_OPERATORS).reduce((above, branch) => {
    const start = branch.findIndex((part) => !has(part, "all", "distinct", "by", "name"));
    const byName = branch.slice(0, start).some((part) => has(part, "name"));
    return above.stacked(traceBranch(branch.slice(start), scope), byName);
  }, Relation.EMPTY);
}

function traceBranch(parts: readonly Part[], scope: Scope): Relation {
  const [first] = parts;
  const bracket = inside(first);
  if (bracket) return scope.tracing.query(bracket, scope);
  if (has(first, "select", "from")) return traceSelect(parts, scope);
  if (has(first, "table")) return relationOf(pathAt(parts, 1).names, undefined, scope);
  if (!has(first, "values")) return Relation.UNTOLD;
  return parts
    .flatMap((part) => (part.kind === "group" ? [isQuery(part.parts) ? [[part]] : splitAt(part.parts, ",")] : []))
    .map((row) => new Relation(row.map((cell) => ({ name: undefined, origins: originsOf(cell, scope) }))))
    .reduce((above, row) => above.stacked(row), Relation.EMPTY);
}

function ctesAt(parts: readonly Part[]): { ctes: Cte[]; next: number } {
  const ctes: Cte[] = [];
  if (!has(parts[0], "with")) return { ctes, next: 0 };
  for (let start = has(parts[1], "recursive") ? 2 : 1; ; ) {
    let body = start + 1;
    while (body < parts.length && !(inside(parts[body]) && has(parts[body - 1], "as", "materialized"))) body++;
    const columns = columnNames(inside(parts[start + 1]));
    ctes.push({ name: nameIn(parts[start]) ?? "", columns, body: inside(parts[body]) ?? [] });
    if (!has(parts[body + 1], ",")) return { ctes, next: body + 1 };
    start = body + 2;
  }
}

/** A CTE that is read before it is defined is traced again, until no column gains an origin. */
function withCtes(list: readonly Cte[], recursive: boolean, outer: Scope): Scope {
  const { tracing } = outer;
  const ctes = new Map(outer.ctes);
  const scope = { ...outer, ctes };
  const traced = new Map<string, Relation>();
  let early = false;
  const declare = (name: string): void => {
    ctes.set(name, () => {
      early ||= !traced.has(name);
      // Until then, DuckDB takes the name for a table's.
      return traced.get(name) ?? outer.ctes.get(name)?.() ?? tracing.table([name]) ?? Relation.EMPTY;
    });
  };
  if (recursive) for (const { name } of list) declare(name);
  for (let before = -1, size = 0; size > before; ) {
    before = size;
    size = 0;
    for (const { name, columns, body } of list) {
      const found = tracing.query(body, scope).renamed(columns);
      const relation = found.stacked(traced.get(name) ?? Relation.EMPTY);
      traced.set(name, relation);
      declare(name);
      size += relation.columns.reduce((sum, { origins }) => sum + origins.length + 1, relation.rest?.length ?? 0);
    }
    if (!early) break;
  }
  return scope;
}
