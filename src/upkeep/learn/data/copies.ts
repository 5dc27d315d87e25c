import type { ColumnRef } from "../../../sql/atoms/term.js";
import { Tracer } from "../../../sql/origins/tracer.js";
import type { Survey } from "../../survey.js";

/** The table whose column a view's column shows unchanged. Undefined for any other column. */
export type CopiedFrom = (ref: ColumnRef) => string | undefined;

export function copies(survey: Survey): CopiedFrom {
  const { schema, dialect } = survey;
  const all = [...schema.tables, ...(schema.outOfScope ?? [])];
  const tracer = new Tracer(all, schema, dialect, schema.defaultSchema);
  const views = new Set<string | null>(all.flatMap(({ name, kind }) => (kind === "view" ? name : [])));
  const inScope = new Set(schema.tables.map(({ name }) => name));
  return ({ table, column }) => {
    const origins = views.has(table) ? tracer.column(table, column) : [];
    const [origin, another] = origins.filter((one) => !views.has(one.table));
    const source = origin?.use === "copy" && origin.fields.length === 0 && !another ? origin.table : null;
    return source !== null && inScope.has(source) ? source : undefined;
  };
}
