import { unique } from "../../core/collections.js";
import { sameName, type Target } from "../../core/names.js";
import type { Origins } from "../../sql/origins/origin.js";
import type { Trace } from "../../sql/origins/tracer.js";
import type { Link } from "./node.js";

export interface ColumnRead extends Target {
  readonly column: string;
}

export interface DerivedColumn {
  readonly name: string;
  /** The columns that give its value: those in its expression, and in its windows, filters and subqueries. */
  readonly from: readonly ColumnRead[];
  /** It shows one column's values as they are, though perhaps under another name or for fewer rows. */
  readonly unchanged: boolean;
  /** What shows in its values, which a column that is only counted or orders a window does not. */
  readonly shown?: Origins;
}

/** What one query makes of the tables that it reads. */
export interface Derived {
  readonly columns: readonly DerivedColumn[];
  /** The columns that decide which rows it has, and so bear on all of its own. */
  readonly rows: readonly ColumnRead[];
  /** The columns that it cannot run without, even if nothing comes of them. One that only a `*` takes is not here. */
  readonly named: readonly ColumnRead[];
  /** Each table that it reads. `exact`: no column of it has a bearing but those that are listed. */
  readonly tables: readonly { readonly table: string; readonly exact: boolean; readonly passesOn?: boolean }[];
}

/** From a trace of influence, given the names of the result's columns. */
export function derive({ result, read, named, tables }: Trace, names: readonly string[]): Derived {
  const known = new Set<string | null>(tables.map(({ name }) => name));
  const columnsIn = (origins: Origins): ColumnRead[] =>
    distinctReads(
      origins.flatMap(({ table, column }) => (table && column && known.has(table) ? { table, column } : [])),
    );
  const aligned = result.aligned(names);
  // With no table either, it is a function of the users' own, or a form that is not followed.
  const vague = [...result.all, ...aligned.flat(), ...result.rows, ...read.filter(({ table }) => table === null)];
  const inDoubt = new Set(vague.flatMap(({ table, column }) => (column === null ? [table] : [])));
  return {
    columns: aligned.map((origins, i) => {
      const from = columnsIn(origins);
      const isCopy = origins.every(
        ({ table, column, use, fields }) => known.has(table) && column && use === "copy" && fields.length === 0,
      );
      return { name: names[i] ?? "", from, unchanged: from.length === 1 && isCopy };
    }),
    rows: columnsIn(result.rows),
    named: columnsIn(named),
    tables: tables.map(({ name: table }) => ({ table, exact: !inDoubt.has(null) && !inDoubt.has(table) })),
  };
}

/** All that is upstream of a query that takes rows as they come. There, an ORDER BY has a bearing with no LIMIT. */
export function readInOrder(
  traces: ReadonlyMap<string, Trace>,
  keyOfTable: (reader: string, table: string) => string,
): Set<string> {
  const readBy = (key: string): string[] => traces.get(key)?.tables.map(({ name }) => keyOfTable(key, name)) ?? [];
  const all = new Set([...traces].flatMap(([key, { mindsOrder }]) => (mindsOrder ? readBy(key) : [])));
  for (const key of all) for (const parent of readBy(key)) all.add(parent);
  return all;
}

export function distinctReads(reads: readonly ColumnRead[]): ColumnRead[] {
  return unique(reads, keyOf);
}

/** With the names of tables in the place of URNs. */
export function linksOf(to: string, { columns, rows, named, tables }: Derived): Link[] {
  const needed = new Set(named.map(keyOf));
  const whole = new Set(tables.flatMap(({ table, exact }) => (exact ? table : [])));
  const used = new Set([...columns.flatMap(({ from }) => from), ...rows].map(keyOf));
  const link = (read: ColumnRead): Link => ({
    ...{ from: read.table, to, fromColumn: read.column },
    ...(whole.has(read.table) && !needed.has(keyOf(read)) && { starred: true }),
  });
  return [
    ...tables.map(({ table: from, exact, passesOn }) => ({
      from,
      to,
      ...(exact && { exact }),
      ...(passesOn && { passesOn }),
    })),
    ...columns.flatMap(({ name: toColumn, from, shown }) =>
      from.map((read) => ({ ...link(read), toColumn, ...(shown && showing(read, shown)) })),
    ),
    ...rows.map((read) => ({ ...link(read), rows: true })),
    ...named.flatMap((read) => (used.has(keyOf(read)) ? [] : { ...link(read), idle: true })),
  ];
}

/** An origin that cannot be told may be this column. */
function showing(read: ColumnRead, shown: Origins): Pick<Link, "shows" | "steers"> {
  const shows = shown
    .filter(({ table, column }) => (table ?? read.table) === read.table && sameName(column ?? read.column, read.column))
    .map(({ fields, use }) => ({ fields, use }));
  return shows.length > 0 ? { shows } : { steers: true };
}

function keyOf({ table, column }: ColumnRead): string {
  return `${table}\0${column.toLowerCase()}`;
}
