import { unique } from "../../core/collections.js";
import { tablePath } from "../../core/names.js";
import type { Definitions, Dialect, TableSchema } from "../../core/schema.js";
import { Tracer } from "../../sql/origins/tracer.js";
import { derive, linksOf, readInOrder } from "./derive.js";
import type { Link } from "./node.js";
import { Routines } from "./routines.js";

/** What one of the warehouse's own views reads. Only names are kept, since its SQL may hold values. */
export interface ViewLineage {
  readonly view: string;
  /** With the names of tables in the place of URNs. Null where its definition could not be seen. */
  readonly links: readonly Link[] | null;
}

interface Schema extends Definitions {
  readonly tables: readonly TableSchema[];
  readonly outOfScope?: readonly TableSchema[];
  readonly defaultSchema: string | null;
}

export function viewLineage(schema: Schema, dialect: Dialect): ViewLineage[] {
  const tables = [...schema.tables, ...(schema.outOfScope ?? [])];
  // Lineage goes a hop at a time, so a view that is read is not looked into.
  const flat = tables.map((table) => ({ ...table, kind: "table" as const }));
  const routines = new Routines(schema, dialect);
  const known = {
    ...schema,
    views: [],
    generated: [],
    routines: schema.routines.filter((name) => routines.mayRead(name)),
  };
  const traceBy = (influence: boolean) => new Tracer(flat, known, dialect, schema.defaultSchema, { influence });
  const [bearing, showing] = [traceBy(true), traceBy(false)];
  const definitions = new Map(schema.views.map(({ name, sql }) => [name, sql]));
  const views = tables.filter(({ kind }) => kind === "view");
  const traces = new Map(views.map(({ name }) => [name, bearing.query(definitions.get(name) ?? "")]));
  const sorted = readInOrder(traces, (_, table) => table);
  return views.map(({ name: view, columns }): ViewLineage => {
    const [sql, names] = [definitions.get(view) ?? "", columns.map(({ name }) => name)];
    const trace = (!sorted.has(view) && traces.get(view)) || bearing.query(sql, true);
    // What is not followed may read any table that is named in it, or in a routine that it calls.
    const words =
      trace.read.some(({ table, column }) => table === null && column === null) && routines.reachedFrom(sql);
    const others = words
      ? flat.filter(({ name }) => name !== view && words.has(tablePath(name).at(-1)?.toLowerCase() ?? ""))
      : [];
    const read = unique([...trace.tables, ...others]);
    if (words && read.length === 0) return { view, links: null };
    const shown = showing.query(sql).result.aligned(names);
    const steers = ({ from, fromColumn, toColumn }: Link): boolean =>
      toColumn !== undefined &&
      !shown[names.indexOf(toColumn)]?.some(({ table, column }) => table === from && column === fromColumn);
    const links = linksOf(view, derive({ ...trace, tables: read }, names));
    return { view, links: links.map((link) => (steers(link) ? { ...link, steers: true } : link)) };
  });
}
