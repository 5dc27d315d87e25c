import { groupBy, unique } from "../../core/collections.js";
import { findNamed, sameName } from "../../core/names.js";
import type { TableSchema } from "../../core/schema.js";
import { isAggregate } from "./canonical.js";
import type { Condition } from "./conditions.js";
import { type Column, type ColumnRef, columnsOf, descend, isOperation, type Source, type Term } from "./term.js";

/** Two expressions that are set equal, each on one column of another table. */
export interface Pair {
  readonly terms: readonly [Term, Term];
  readonly columns: readonly [Column, Column];
}

/** All that ties two tables together, by ON, USING, IN, EXISTS or WHERE. */
export interface Join {
  readonly sources: readonly [Source, Source];
  /** Each in the order of `sources`. */
  readonly pairs: readonly Pair[];
  /** Bounds in time that pick the version of a row. */
  readonly during: readonly Condition[];
}

const VALIDITY = /valid|eff|from|until|since|(^|_)(to|start|end)(_|$)/i;

/** What an `=` or an IN sets equal, element by element. */
export function equated(term: Term): (readonly [Term, Term])[] {
  if (!isOperation(term, "=", "is", "in") || term.args.length !== 2) return [];
  const [left = [], right = []] = term.args.map((side) => (isOperation(side, "row", "select") ? side.args : [side]));
  return left.flatMap((own, i) => (right[i] ? [[own, right[i]] as const] : []));
}

export function pairOf(given: readonly [Term, Term]): Pair | undefined {
  // The value of the row that was picked for a group is a value of that column still.
  const own = (term: Term): Term => (isOperation(term, "arg_max", "arg_min", "any_value") && term.args[0]) || term;
  const terms = [own(given[0]), own(given[1])] as const;
  const [a, b] = terms.map((term) => (descend(term).some(isAggregate) ? [] : columnsOf(term)));
  if (a?.length !== 1 || b?.length !== 1 || !a[0] || !b[0] || a[0].source === b[0].source) return undefined;
  return { terms, columns: [a[0], b[0]] };
}

/** Whether the keys join the two: one references the other, or both reference a third. */
export function isDeclared(tables: readonly TableSchema[], a: ColumnRef, b: ColumnRef): boolean {
  const reach = ({ table, column }: ColumnRef): string[] =>
    [
      `${table}.${column}`,
      ...(findNamed(tables, table)?.foreignKeys ?? []).flatMap((key) =>
        key.columns.flatMap((own, i) => (sameName(own, column) ? `${key.table}.${key.references[i]}` : [])),
      ),
    ].map((name) => name.toLowerCase());
  return reach(a).some((name) => reach(b).includes(name));
}

export function joinsOf(pairs: readonly Pair[], conditions: readonly Condition[]): Join[] {
  const ordered = pairs.map(({ terms, columns }): Pair => {
    const inOrder = columns[0].source.id < columns[1].source.id;
    return inOrder ? { terms, columns } : { terms: [terms[1], terms[0]], columns: [columns[1], columns[0]] };
  });
  return [...groupBy(ordered, ({ columns }) => columns.map(({ source }) => source.id).join()).values()].map((same) => {
    const sources = [same[0].columns[0].source, same[0].columns[1].source] as const;
    const during = conditions.filter(
      ({ test, columns, place }) =>
        test.kind === "other" &&
        place === "rows" &&
        sources[0].table !== sources[1].table &&
        sources.every((source) => columns.some((column) => column.source === source)) &&
        columns.every(({ source, family }) => sources.includes(source) && family !== "number") &&
        columns.some(({ column }) => VALIDITY.test(column)),
    );
    return { sources, pairs: unique(same, pairKey), during };
  });
}

/** The same whichever side comes first. */
export function pairKey({ columns }: Pair): string {
  return columns
    .map(({ key }) => key)
    .sort()
    .join(" = ");
}
