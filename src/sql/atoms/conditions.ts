import type { Edit, Span } from "../syntax/tree.js";
import { isOverRows } from "./canonical.js";
import { bothOf, flagged, type Tested, testOf, valuesOf } from "./predicates.js";
import { type Column, columnsOf, descend, isOperation, type Term, type Value } from "./term.js";

/**
 * `rows`: it picks the rows. `measure`: it picks those of one aggregate. `branch`: it chooses between results.
 * `option`: it is one side of an OR. `excluded`: it picks rows that a NOT EXISTS or an EXCEPT takes away.
 */
export type Place = "rows" | "measure" | "branch" | "option" | "excluded";

/** The same atom in WHERE, ON, EXISTS, FILTER or CASE. */
export interface Condition extends Tested {
  /** Set where the subject is one column, but for its case, its padding or a cast. */
  readonly column: Column | undefined;
  /** Its subject's case is ignored. */
  readonly folded: boolean;
  readonly columns: readonly Column[];
  readonly constants: readonly Value[];
  /** It is about a group of rows, or about a row's neighbours. */
  readonly overRows: boolean;
  readonly place: Place;
  readonly sql: string;
  readonly key: string;
  /** Each place where the query has it, and whether it has to hold there. Undefined if one has no text of its own. */
  readonly sites: readonly (Span & { readonly holds: boolean })[] | undefined;
  /** Other edits that take it out of the query. */
  readonly removal?: readonly Edit[] | undefined;
  /** The aliases and CTEs around it. */
  readonly names: readonly string[];
  /** What a CASE calls the rows that meet it. */
  readonly label?: string | undefined;
}

export interface Conjunct {
  readonly term: Term;
  readonly holds: boolean;
}

/** The parts that must all be so, through NOT and De Morgan's law. */
export function conjuncts(term: Term, holds = true): Conjunct[] {
  const flag = flagged(term);
  if (flag) {
    const parts = conjuncts(flag.inner, holds === flag.holds);
    return parts.length > 1 ? parts : [{ term, holds }];
  }
  return isOperation(term, holds ? "and" : "or")
    ? term.args.flatMap((part) => conjuncts(part, holds))
    : [{ term, holds }];
}

export function conditionOf({ term, holds }: Conjunct, place: Place, names: readonly string[]): Condition {
  const { at, sql } = term;
  // A flag is read by its name, and the text behind that name is not here.
  return withTest({
    ...testOf(term, !holds),
    columns: columnsOf(term),
    constants: constantsIn(term),
    overRows: descend(term).some(isOverRows),
    place,
    sql: holds ? sql : `NOT (${sql})`,
    sites: at && [{ ...at, holds }],
    names: [...names, ...term.names],
  });
}

/** Those of a subquery's tests too, and not the 1 of `SELECT 1`. */
function constantsIn(term: Term): Value[] {
  const below = descend(term);
  const blocks = below.flatMap((part) => (isOperation(part, "select") && part.block) || []);
  const listed = blocks.flatMap(({ outputs }) => outputs.map((output) => output.term));
  const own = below.filter((part) => part.kind === "value").filter((part) => !listed.includes(part));
  return [...own, ...blocks.flatMap(({ filters }) => filters.flatMap(constantsIn))];
}

/** Works out what follows from its subject and its test. */
export function withTest(given: Omit<Condition, "column" | "folded" | "key">): Condition {
  const { subject, test } = given;
  let [bare, folded] = [subject, false];
  while (
    isOperation(bare, "lower", "upper", "trim", "ltrim", "rtrim", "cast", "arg_max", "arg_min", "any_value") &&
    bare.args[0]
  ) {
    folded ||= bare.name === "lower" || bare.name === "upper";
    bare = bare.args[0];
  }
  const values = valuesOf(test).map(({ value, ...bound }) => ("strict" in bound ? `${value} ${bound.strict}` : value));
  const said =
    test.kind === "in" || test.kind === "like"
      ? [test.kind, test.negated, values.sort()]
      : test.kind === "range"
        ? [!test.low, values]
        : test;
  const key = `${bare.key} ${JSON.stringify(said)}${test.kind === "other" && given.sql.startsWith("NOT (") ? "!" : ""}`;
  return { ...given, column: bare.kind === "column" ? bare : undefined, folded, key };
}

/** Conditions that stand side by side, with the two ends of each range made one. */
export function joined(conditions: readonly Condition[]): Condition[] {
  const done = new Map<string, Condition[]>();
  for (const next of conditions) {
    const same = done.get(next.subject.key) ?? [];
    const last = same.at(-1);
    const both = last && bothOf(last, next);
    if (last && both) {
      const [constants, sql] = [[...last.constants, ...next.constants], `${last.sql} AND ${next.sql}`];
      same.splice(-1, 1, withTest({ ...last, ...both, constants, sql, sites: allSites([last, next]) }));
    } else same.push(next);
    done.set(next.subject.key, same);
  }
  return [...done.values()].flat();
}

export function allSites(same: readonly Condition[]): Condition["sites"] {
  return same.every(({ sites }) => sites) ? same.flatMap(({ sites }) => sites ?? []) : undefined;
}

/** Puts another test in its place, or none. Undefined where the query has no text for it, as behind a view. */
export function restate({ sites, removal }: Condition, sql?: string): readonly Edit[] | undefined {
  if (removal) return sql === undefined ? removal : undefined;
  return sites?.map(({ holds, ...site }, i) => {
    const own = (i === 0 || sites.length > 2 ? sql : undefined) ?? "1 = 1";
    return { ...site, text: holds ? `(${own})` : `NOT (${own})` };
  });
}
