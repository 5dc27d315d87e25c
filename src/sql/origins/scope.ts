import type { Dialect } from "../../core/schema.js";
import type { Expr, Query, Select } from "../syntax/tree.js";
import { computed, merge, type Origins, picked } from "./origin.js";
import { Relation } from "./relation.js";

/** Constants that a query holds against a value. */
export interface Comparison {
  readonly origins: Origins;
  readonly constants: readonly string[];
}

/** The tracing of one statement. */
export interface Tracing {
  readonly sql: string;
  readonly dialect: Dialect;
  /** The whole statement, unless the order of its rows counts as part of its result. */
  readonly root: Query | undefined;
  /** It follows all that can change a result, and not only what a result can give away. */
  readonly influence: boolean;
  /** Undefined if the schema lacks it. */
  table(path: readonly string[]): Relation | undefined;
  isRoutine(name: string): boolean;
  /** `after`: the ORDER BY and LIMIT of the query around it, which may name its sources. */
  query(query: Query, scope: Scope, after?: readonly Expr[]): Relation;
  /** Notes that these were read, in any clause, and gives them back. */
  read(origins: Origins): Origins;
  readonly comparisons: Comparison[];
  /** What the statement names, and so cannot run without. */
  readonly named: Origins[];
}

export interface Source {
  /** Every name that may stand for it. */
  readonly aliases: readonly string[];
  readonly relation: Relation;
}

/** What the names in one SELECT can mean. */
export interface Scope {
  readonly tracing: Tracing;
  readonly ctes: ReadonlyMap<string, () => Relation>;
  readonly sources: readonly Source[];
  readonly windows?: Select["windows"];
  /** A name that these sources have may still mean one further out. */
  readonly mayBeHidden?: boolean;
  readonly outer?: Scope | undefined;
}

export function rowOf(sources: readonly Source[]): Relation {
  return Relation.sideBySide(sources.map(({ relation }) => relation));
}

export function lowered(names: readonly string[]): string[] {
  return names.map((name) => name.toLowerCase());
}

/** Words that are no column unless a source has one of that name, or has columns that are not known. */
const KEYWORDS: ReadonlySet<string> = new Set(
  `all and any array as asc at between binary both by collate current_date current_time current_timestamp date day days
  decade desc distinct div dow doy else epoch escape false first for from glob hour hours ilike in interval is isodow
  last leading like localtime localtimestamp millisecond minute minutes mod month months not null nulls or order
  precision quarter regexp rlike second seconds separator similar some then time timestamp timestamptz to trailing true
  varying week weeks when with within without year years zone`.split(/\s+/),
);

/**
 * What `c`, `t.c`, `s.t.c` or `c.field` may mean, or undefined if nothing has it. Where engines differ on that, it
 * means each. That is why this is not `atoms/scope.ts`, which takes the likeliest meaning and so may miss a column.
 */
export function resolve(names: readonly string[], scope: Scope): Origins | undefined {
  const found: Origins[] = [];
  let known = false;
  for (let level: Scope | undefined = scope; level; level = level.outer) {
    const readings = level.sources.flatMap((source) => readingsOf(names, source));
    const [first = ""] = names;
    const certain = readings.some((reading) => reading.certain);
    known ||= readings.length > 0;
    for (const { origins } of readings) found.push(origins);
    if (certain && !level.mayBeHidden) break;
    for (const { relation } of level.sources) found.push(picked(relation.unnamed(first), names.slice(1)));
  }
  const origins = merge(found);
  return known || origins.length > 0 || (names.length === 1 && KEYWORDS.has(names[0] ?? "")) ? origins : undefined;
}

/** Whether a source in reach is known to have this column. */
export function isListed(name: string, { sources, outer }: Scope): boolean {
  return sources.some(({ relation }) => relation.named(name)) || (outer !== undefined && isListed(name, outer));
}

function readingsOf(names: readonly string[], { aliases, relation }: Source): { origins: Origins; certain: boolean }[] {
  const [first = "", ...fields] = names;
  const column = relation.named(first);
  const asColumn = column ? [{ origins: picked(column, fields), certain: true }] : [];
  const asSource = names.slice(0, 3).flatMap((name, i) => {
    if (!aliases.includes(name) || (names.length === 1 && (column || KEYWORDS.has(name)))) return [];
    const [own, ...below] = names.slice(i + 1);
    if (own === undefined) return i === 0 ? { origins: computed(relation.all), certain: false } : [];
    // Postgres also calls a function on a whole row as if it were a column.
    const unknown = relation.rest ? relation.unnamed(own) : computed(relation.all);
    return { origins: picked(relation.named(own) ?? unknown, below), certain: true };
  });
  return [...asColumn, ...asSource];
}
