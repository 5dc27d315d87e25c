import type { TableSchema } from "../../core/schema.js";
import { type FactKey, factId, isStructure, schemaFacts } from "../facts.js";
import type { Edits, StoredFact, StoredFacts } from "./fact-rows.js";

/**
 * The edits that bring the catalog in step with the warehouse. What people wrote is never removed: text about a
 * dropped column stays out of sight, and returns if the column does.
 */
export function planSync(stored: StoredFacts, tables: readonly TableSchema[]): Edits {
  const found = tables.flatMap(schemaFacts);
  const foundIds = new Set(found.map(factId));
  const follows = (fact: StoredFact): boolean => isStructure(fact) || fact.source === "warehouse";
  const remove: FactKey[] = [...stored.values()].filter((fact) => follows(fact) && !foundIds.has(factId(fact)));
  const put = new Map<string, StoredFact>();

  found.forEach((fact, position) => {
    const old = stored.get(factId(fact));
    if (old && (!follows(old) || (old.value === fact.value && old.position === position))) return;
    put.set(factId(fact), { ...fact, position, source: "warehouse", base: null });
  });

  // A name that only changed its case is the same table or column, so its text moves with it.
  const place = ({ table, column }: FactKey): string => `${table}\0${column ?? ""}`;
  const places = new Set(found.filter(isStructure).map(place));
  const inAnyCase = new Map(found.filter(isStructure).map((fact) => [place(fact).toLowerCase(), fact]));
  for (const fact of stored.values()) {
    const renamed = follows(fact) || places.has(place(fact)) ? undefined : inAnyCase.get(place(fact).toLowerCase());
    const moved = renamed && { ...fact, table: renamed.table, column: renamed.column };
    if (!moved || stored.has(factId(moved))) continue;
    remove.push(fact);
    put.set(factId(moved), moved);
  }
  return { put: [...put.values()], remove };
}
