import { findNamed } from "../../core/names.js";
import type { Operation } from "../operation.js";
import type { Entry, Relation } from "./relation.js";

/**
 * Judges a table of the catalog's by what has its name when the script ends. A name that went and came back, as when
 * a table is rebuilt, was redefined. Its drop still stands unless the rows came back too.
 */
export function settle(old: Relation, holder: Relation | null | undefined, journal: Set<Entry>): void {
  const { departure, was } = old;
  if (!departure || was === null) return;
  if (holder === old) {
    journal.delete(departure);
    return;
  }
  const { kind, object } = departure.operation;
  const hasRows = holder?.holds.has(old) === true;
  const renamed = new Set<string>();
  for (const entry of old.columnEntries) {
    const { kind: own, to } = entry.operation;
    if (kind === "drop-table" && !hasRows) journal.delete(entry);
    if (!hasRows || own !== "rename-column" || to === null) continue;
    renamed.add(to);
    if (holder.columns ? !findNamed(holder.columns, to) : holder.lost.has(to.toLowerCase()))
      entry.operation = { ...entry.operation, kind: "drop-column", to: null };
  }
  if (!holder?.arrival) return;
  const swapped = kind === "rename-table" && holder.was !== null;
  // A view has no rows of its own to lose.
  if (hasRows || swapped || object !== undefined) journal.delete(departure);
  const { arrival, columns } = holder;
  const statements = [...departure.statements, arrival];
  const whole: Operation = { ...arrival, kind: "replace", table: was, column: null, to: null };
  journal.add({ operation: { ...whole, ...(columns && { columns }) }, statements });
  for (const { name } of columns ? [] : (old.columns ?? [])) {
    if (holder.lost.has(name.toLowerCase()) && !renamed.has(name))
      journal.add({ operation: { ...whole, kind: "drop-column", column: name }, statements });
  }
}
