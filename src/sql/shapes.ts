import { UNIT_FACTORS } from "../core/units.js";
import type { Analysis, Expression } from "./analyse.js";
import type { Literal } from "./quote.js";
import type { ColumnRef, ColumnUse } from "./resolve.js";
import { at, bodyOf, descend, kindOf, type Node, nodesIn, rewrite, unwrap } from "./tree.js";

// What kind of thing an expression is. With these, no code outside sql/ reads the parser's tree.

const ARITHMETIC = ["add", "sub", "mul", "div"];

export type Aggregate = "sum" | "avg" | "min" | "max";
const AGGREGATES: readonly string[] = ["sum", "avg", "min", "max", "count"];

/** Arithmetic or a CASE over two or more columns. */
export function isFormula({ node, uses, hasSubquery }: Expression): boolean {
  const columns = new Set(uses.map(({ table, column }) => `${table}.${column}`));
  return (
    !hasSubquery && columns.size > 1 && descend(node).some((part) => [...ARITHMETIC, "case"].includes(kindOf(part)))
  );
}

/** A test of whether a flag is on or a value is present: `x IS NULL`, `NOT x`, `x = FALSE`, `x = 0`. */
export function isFlagTest({ node, uses, literals }: Expression): boolean {
  const inner = unwrap(node, "not", "paren");
  if (uses.length !== 1) return false;
  if (["column", "is_null", "is_true", "is_false"].includes(kindOf(inner))) return true;
  return ["eq", "neq"].includes(kindOf(inner)) && literals.every(({ value }) => /^(0|1|true|false)$/i.test(value));
}

/** The unit factor by which each node is divided: 100 for all in `SUM(x)`, of `SUM(x) / 100.0`. */
function divisorsIn(root: Node): Map<Node, number> {
  const divisors = new Map([[root, 1]]);
  for (const part of descend(root)) {
    const divisor = (divisors.get(part) ?? 1) * ownDivisor(part);
    for (const below of Object.values(part).flatMap(nodesIn)) divisors.set(below, divisor);
  }
  return divisors;
}

/** NaN for a ratio: times 100 it is a percentage, which says nothing of how a column is stored. */
function ownDivisor(part: Node): number {
  const kind = kindOf(part);
  if (kind !== "div" && kind !== "mul") return 1;
  const [left, right] = [bodyOf(part).left, bodyOf(part).right].flatMap(nodesIn);
  const constant = Number(at(right, "literal")?.value ?? (kind === "mul" ? at(left, "literal")?.value : undefined));
  if (kind === "div" && Number.isNaN(constant)) return Number.NaN;
  const ratio = kind === "div" ? constant : 1 / constant;
  return UNIT_FACTORS.flatMap((unit) => [unit, 1 / unit]).find((unit) => Math.abs(unit / ratio - 1) < 1e-9) ?? 1;
}

/** The unit factor by which a query's result or filters divide this column's values. Else 1. */
export function divisorIn({ outputs, filters }: Analysis, { table, column }: ColumnRef): number {
  const divisors = [...outputs, ...filters].flatMap(({ node, uses }) => {
    const own = uses.filter((use) => use.table === table && use.column === column);
    const all = own.length > 0 ? divisorsIn(node) : undefined;
    return own.map((use) => all?.get(use.node) || 1);
  });
  return divisors.find((divisor) => divisor !== 1) ?? 1;
}

/** The expression without an outer ROUND, and without its one aggregate if that is of a kind that `drop` lists. */
export function essence(expression: Expression, drop: readonly Aggregate[]): Expression {
  const outer = bodyOf(expression.node);
  const rounded = String(outer.name).toLowerCase() === "round" || kindOf(expression.node) === "round";
  const node = (rounded ? nodesIn(outer.args ?? outer.this)[0] : undefined) ?? expression.node;
  const [aggregate, another] = descend(node).filter((part) => AGGREGATES.includes(kindOf(part)));
  const inner = at(bodyOf(aggregate), "this");
  if (!aggregate || another || !inner || !drop.some((kind) => kind === kindOf(aggregate)))
    return { ...expression, node };
  // The columns' own nodes are put back after the copy, since uses refer to them.
  const keep = expression.uses.map(({ node: column }) => [column, (): Node => column] as const);
  const bare = aggregate === node ? inner : { paren: { this: inner, trailing_comments: [] } };
  return { ...expression, node: rewrite(node, [...keep, [aggregate, () => bare]]) };
}

const CONDITIONS = "eq neq gt gte lt lte between in like i_like is_null not and or paren".split(" ");

/** Whether a function, a cast or arithmetic works on one of its columns, before any aggregate or test does. */
export function isConverted({ node, uses }: Expression): boolean {
  const columns = new Set(uses.map((use) => use.node));
  return descend(node).some(
    (part) =>
      !columns.has(part) &&
      ![...CONDITIONS, ...AGGREGATES].includes(kindOf(part)) &&
      Object.values(bodyOf(part))
        .flatMap(nodesIn)
        .some((operand) => columns.has(operand)),
  );
}

function partsOf({ scopes }: Analysis): Node[] {
  return scopes.flatMap(({ select }) => descend(bodyOf(select)));
}

function usesAt({ uses }: Analysis, nodes: readonly (Node | undefined)[]): ColumnUse[] {
  const wanted = new Set(nodes);
  return uses.filter(({ node }) => wanted.has(node));
}

/** The columns that are tested with `IS NULL` or `IS NOT NULL`. */
export function testedForNull(query: Analysis): ColumnUse[] {
  return usesAt(
    query,
    partsOf(query).map((part) => at(part, "is_null", "this")),
  );
}

/** Each `NULLIF(column, constant)`. */
export function nulledValues(query: Analysis): { use: ColumnUse; literal: Literal }[] {
  const literals = [...query.outputs, ...query.filters, ...query.sortKeys].flatMap((expression) => expression.literals);
  return partsOf(query).flatMap((part) => {
    const body = bodyOf(part);
    if (kindOf(part) !== "null_if" && String(body.name).toLowerCase() !== "nullif") return [];
    const [first, second] = nodesIn(body.args ?? [body.this, body.expression]);
    const literal = literals.find(({ node }) => node === second);
    return literal ? usesAt(query, [first]).map((use) => ({ use, literal })) : [];
  });
}

/** The columns of which each value is taken once: in `COUNT(DISTINCT …)`, or by an inner DISTINCT or GROUP BY. */
export function takenOnce(query: Analysis): ColumnUse[] {
  const counted = partsOf(query).map((part) => (at(part, "count")?.distinct ? at(part, "count", "this") : undefined));
  const inner = query.uses.filter(
    ({ scope, clause }) =>
      scope !== query.scopes[0] && (clause === "group" || (clause === "select" && bodyOf(scope.select).distinct)),
  );
  return [...usesAt(query, counted), ...inner];
}

export function isStar({ node }: Expression): boolean {
  return kindOf(node) === "star";
}
