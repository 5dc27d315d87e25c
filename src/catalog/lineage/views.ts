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
  const tracer = new Tracer(flat, { ...schema, views: [], generated: [] }, dialect, schema.defaultSchema, {
    influence: true,
  });
  const definitions = new Map(schema.views.map(({ name, sql }) => [name, sql]));
  return tables.flatMap(({ name: view, kind, columns }) => {
    if (kind !== "view") return [];
    const trace = tracer.query(definitions.get(view) ?? "");
    const isLost =
      trace.tables.length === 0 && trace.read.some(({ table, column }) => table === null && column === null);
    return {
      view,
      links: isLost
        ? null
        : linksOf(
            view,
            derive(
              trace,
              columns.map(({ name }) => name),
            ),
          ),
    };
  });
}
