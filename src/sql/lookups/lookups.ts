import type { Known } from "../atoms/blocks.js";
import type { Names } from "../atoms/names.js";
import { DIALECTS } from "../dialects/index.js";
import { ifReadable } from "../syntax/cursor.js";
import { type Expr, everyNode, isCall } from "../syntax/tree.js";
import { type Operand, Operands } from "./operands.js";
import { offersAnother, succeeding, type Test, testsAmong } from "./predicates.js";
import { AGGREGATES, type Pair, type Search, Searches } from "./searches.js";
import { isView, spellOut } from "./spell-out.js";

/** How many of a query's conditions, and of one IN list's values, are looked at. */
const MAX_TESTS = 100;

/** A place where a query counts on finding something in the data. */
export interface Lookup extends Search {
  readonly test: Test | undefined;
  /** It stands in the query's own text, and no NOT, OR or other branch makes up for it. */
  readonly direct: boolean;
}

export interface Lookups {
  readonly all: readonly Lookup[];
  /** The query as it would be if these found every row. */
  succeeding(lookups: readonly Lookup[]): string;
}

/** Undefined where the query cannot be read. */
export function lookupsIn(sql: string, known: Known): Lookups | undefined {
  const names = spellOut(sql, known);
  const all = names && ifReadable(() => lookupsOf(names, known));
  if (!all) return undefined;
  const testsOf = (chosen: readonly Lookup[]): Test[] => chosen.flatMap(({ test }) => test ?? []);
  return { all, succeeding: (chosen) => succeeding(testsOf(chosen), names.text) };
}

function lookupsOf(names: Names, known: Known): Lookup[] {
  const operands = new Operands(names, DIALECTS[known.dialect].quote);
  const searches = new Searches(known);
  const nodes = everyNode(names.query);
  const direct = new Set(everyNode(names.query, (node) => !isView(node) && !offersAnother(node)));
  const tests = testsAmong(nodes).slice(0, MAX_TESTS);
  const joins = [
    ...tests.flatMap((test) => joined(test, names, operands).map((pair) => ({ test, place: test.node, pair }))),
    ...names.shared.map(({ what, outputs: [a, b] }) => {
      const pair: Pair = [operands.ofOutput(a), operands.ofOutput(b)];
      return { test: undefined, place: what, pair };
    }),
  ];
  const pairs = joins.map(({ pair }) => pair);
  const lookups = (found: readonly Search[], test: Test | undefined, isDirect: boolean): Lookup[] =>
    found.map((search) => ({ ...search, test, direct: isDirect && !test?.negative }));
  const values = (forms: readonly Operand[]): Search[] => searches.value(forms, pairs);
  return [
    ...tests.flatMap((test) => lookups(values(positive(test, operands)), test, direct.has(test.node))),
    ...joins.flatMap(({ pair, test, place }) => lookups(searches.join(pair), test, direct.has(place))),
    ...tests.flatMap((test) => lookups(members(test, operands).flatMap(values), test, false)),
    ...[...direct]
      .flatMap((node) => (isCall(node, ...AGGREGATES) && node.name !== "count" && node.args[0]) || [])
      .flatMap((measured) => lookups(searches.any(operands.of(measured)), undefined, true)),
  ];
}

/** The forms of what a test looks for, which for `a <> b` is `a = b`. */
function positive({ node, name, sides, negative, choice }: Test, operands: Operands): readonly Operand[] {
  if (choice) return operands.combine(name, sides, ([a, b]) => `(${a}) = (${b})`);
  return operands.of(node).map((form) => ({ ...form, call: name, sql: negative ? `NOT (${form.sql})` : form.sql }));
}

/** A list of several values, as one test for each. */
function members({ name, sides: [subject, ...list] }: Test, operands: Operands): Operand[][] {
  if (name !== "in" || !subject || list.length < 2) return [];
  return list
    .slice(0, MAX_TESTS)
    .map((value) => operands.combine(name, [subject, value], ([a, b]) => `${a} IN (${b})`));
}

/** The two sides of `a = b`, `a = (SELECT b …)` or `a IN (SELECT b …)`. */
function joined({ name, sides, negative }: Test, { meanings }: Names, operands: Operands): Pair[] {
  const keys = (side: Expr): readonly Operand[] => {
    if (isCall(side, "()") && side.args[0]) return keys(side.args[0]);
    const first = side.kind === "subquery" ? meanings.get(side) : undefined;
    if (first) return operands.ofOutput(first.output);
    return operands.of(side).some(({ columns }) => columns.length > 0) ? operands.of(side) : [];
  };
  const joins = name === "=" ? !negative : name === "in" && sides.length === 2 && sides[1]?.kind === "subquery";
  const [a, b] = joins ? sides.map(keys) : [];
  return a?.length && b?.length ? [[a, b]] : [];
}
