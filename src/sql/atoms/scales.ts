import { groupBy } from "../../core/collections.js";
import type { Literal } from "../quoting.js";
import { conditionOf } from "./conditions.js";
import { type Column, columnsOf, isOperation, numberOf, type Operation, type Term } from "./term.js";

/** The rows that have, or lack, some values in one column. */
export interface Rows {
  readonly column: Column;
  readonly values: readonly Literal[];
  readonly negated: boolean;
}

/** How one column's numbers go into a result, wherever the arithmetic stands: before an aggregate, inside it or after it. */
export interface Scale {
  readonly column: Column;
  /** What it is multiplied by, for the rows that meet all of `when`. */
  readonly cases: readonly { readonly when: readonly Rows[]; readonly factor: number }[];
  /** It stands both above and below a division, so its unit cancels out. */
  readonly cancels: boolean;
  /** What is added to each value first. */
  readonly offset: number;
  /** It divides something. */
  readonly inverse: boolean;
  /** The other columns that it is multiplied or divided with. They share its factor. */
  readonly partners: readonly Column[];
  /** The other columns that it is added to or taken from. */
  readonly beside: readonly Column[];
  /** The result that it goes into. */
  readonly root: Term;
}

type Path = Omit<Scale, "column" | "cases" | "root" | "cancels"> & Scale["cases"][number];
type Found = Path & { readonly column: Column };

const MAX_PATHS = 200;
const KEEPS_SCALE =
  "cast round abs sum avg min max median coalesce nullif any_value arg_max arg_min greatest least select floor ceil";

export function scalesIn(root: Term): Scale[] {
  const found: Found[] = [];
  const path = { factor: 1, when: [], offset: 0, inverse: false, partners: [], beside: [] };
  follow(root, path, found, { left: MAX_PATHS });
  return [...groupBy(found, ({ column }) => column.key).values()].map((same) => {
    const [{ factor: _, when: __, ...first }] = same;
    const cancels = same.some(({ inverse }) => inverse !== first.inverse);
    return { ...first, root, cancels, cases: same.map(({ when, factor }) => ({ when, factor })) };
  });
}

function follow(term: Term, path: Path, found: Found[], budget: { left: number }): void {
  if (budget.left-- <= 0) return;
  if (term.kind === "column") found.push({ ...path, column: term });
  if (term.kind !== "operation") return;
  const [a, b] = term.args;
  const go = (part: Term | undefined, change: Partial<Path> = {}): void =>
    part && follow(part, { ...path, ...change }, found, budget);
  const others = (part: Term, other: Term): Column[] =>
    valuesIn(other).filter(({ key }) => !columnsOf(part).some((own) => own.key === key));
  if (term.name === "case") {
    for (const { when, result } of branchesOf(term)) go(result, { when: [...path.when, ...when] });
  } else if (term.name === "-" && !b) go(a, { factor: -path.factor });
  else if ((term.name === "+" || term.name === "-") && a && b) {
    const sign = term.name === "+" ? 1 : -1;
    go(a, { offset: sign * (numberOf(b) ?? 0), beside: [...path.beside, ...others(a, b)] });
    go(b, { factor: sign * path.factor, offset: sign * (numberOf(a) ?? 0), beside: [...path.beside, ...others(b, a)] });
  } else if (["*", "/", "//"].includes(term.name) && a && b) {
    const times = (part: Term, other: Term, power: number, inverse: boolean): void => {
      const partners = [...path.partners, ...others(part, other)];
      for (const { when, factor } of factorsOf(other))
        go(part, { when: [...path.when, ...when], factor: path.factor * factor ** power, partners, inverse });
    };
    times(a, b, term.name === "*" ? 1 : -1, path.inverse);
    if (valuesIn(b).length > 0) times(b, a, 1, path.inverse !== (term.name !== "*"));
  } else if (KEEPS_SCALE.split(" ").includes(term.name)) {
    const when = [...path.when, ...(term.filter ? rowsOf(term.filter) : [])];
    for (const part of term.name === "coalesce" ? term.args : [a]) go(part, { when });
  }
}

/** The columns whose values go into it, and not those that it only tests. */
function valuesIn(term: Term): readonly Column[] {
  if (isOperation(term, "case")) return branchesOf(term).flatMap(({ result }) => valuesIn(result));
  if (isOperation(term, "count")) return [];
  return isOperation(term, "nullif", "cast") && term.args[0] ? valuesIn(term.args[0]) : columnsOf(term);
}

/** A constant, or a CASE of constants. Anything else counts as 1. */
function factorsOf(term: Term): Scale["cases"] {
  const branches = isOperation(term, "case") ? branchesOf(term) : [{ when: [], result: term }];
  const cases = branches.flatMap(({ when, result }) => {
    const factor = numberOf(result);
    return factor === undefined ? [] : { when, factor };
  });
  return cases.length === branches.length ? cases.filter(({ factor }) => factor !== 0) : [{ when: [], factor: 1 }];
}

function branchesOf({ args }: Operation): { when: Rows[]; result: Term }[] {
  const tests = args.filter((_, i) => i % 2 === 0 && i < args.length - 1).map(rowsOf);
  const branches = tests.flatMap((when, i) => {
    const result = args[2 * i + 1];
    return result ? { when, result } : [];
  });
  const otherwise = args.length % 2 === 1 ? args.at(-1) : undefined;
  const rest = [...groupBy(tests.flat(), ({ column, negated }) => `${column.key} ${negated}`).values()].map(
    (same): Rows => ({
      column: same[0].column,
      values: same.flatMap(({ values }) => values),
      negated: !same[0].negated,
    }),
  );
  return otherwise ? [...branches, { when: rest, result: otherwise }] : branches;
}

function rowsOf(term: Term): Rows[] {
  const { column, test } = conditionOf({ term, holds: true }, "branch", []);
  return column && test.kind === "in" ? [{ column, values: test.values, negated: test.negated }] : [];
}
