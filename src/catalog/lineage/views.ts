import type { Definitions, Dialect, TableSchema } from "../../core/schema.js";
import { Tracer } from "../../sql/origins/tracer.js";
import { derive, linksOf } from "./derive.js";
import type { Link } from "./node.js";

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
  const traceBy = (influence: boolean) =>
    new Tracer(flat, { ...schema, views: [], generated: [] }, dialect, schema.defaultSchema, { influence });
  const [bearing, showing] = [traceBy(true), traceBy(false)];
  const definitions = new Map(schema.views.map(({ name, sql }) => [name, sql]));
  return tables.flatMap(({ name: view, kind, columns }): ViewLineage | [] => {
    if (kind !== "view") return [];
    const [sql, names] = [definitions.get(view) ?? "", columns.map(({ name }) => name)];
    const trace = bearing.query(sql);
    if (trace.tables.length === 0 && trace.read.some(({ table, column }) => table === null && column === null))
      return { view, links: null };
    const shown = showing.query(sql).result.aligned(names);
    const steers = ({ from, fromColumn, toColumn }: Link): boolean =>
      toColumn !== undefined &&
      !shown[names.indexOf(toColumn)]?.some(({ table, column }) => table === from && column === fromColumn);
    const links = linksOf(view, derive(trace, names));
    return { view, links: links.map((link) => (steers(link) ? { ...link, steers: true } : link)) };
  });
}
