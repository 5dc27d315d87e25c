import type { TableSchema } from "../../core/schema.js";
import { byId, type Fact, type FactKey, factId, factKey, isStructure, schemaFacts } from "../facts.js";
import { type Origin, type Sources, sourcesOf } from "../sources/sources.js";
import { placer } from "./fact-rows.js";
import { imported } from "./later-text.js";
import { type CatalogState, isInSight, type Merge, mergeStatements } from "./merge.js";

const WAREHOUSE: Origin = { format: "warehouse", name: "" };

/**
 * The edits that bring the catalog in step with the warehouse. Text about a dropped column stays out of sight, and
 * returns if the column does, unless it was only the column's comment.
 */
export function planSync(state: CatalogState, tables: readonly TableSchema[], labels: readonly Fact[]): Merge {
  const found = tables.flatMap(schemaFacts);
  const positions = new Map(found.map((fact, position) => [factId(fact), position]));
  const moved = followCase(state, found.filter(isStructure));
  const facts = new Map(state.facts);
  for (const fact of moved.from) facts.delete(factId(fact));
  for (const fact of moved.facts) facts.set(factId(fact), fact);
  const sources = new Map([...state.sources, ...byId(moved.sources), ...byId(inherited(state, tables))]);

  const deleted = [...sources.values()].filter(
    (one) =>
      !positions.has(factId(one)) &&
      (one.kind !== "description" ||
        isInSight(one, positions) ||
        (one.said.length === 1 && facts.get(factId(one))?.source === "warehouse")),
  );
  const statements = [
    ...deleted.map((one) => ({ ...factKey(one.kind, one), value: "" })),
    ...found.filter((fact) => !isStructure(fact)),
  ].map((fact) => ({ ...fact, origin: WAREHOUSE }));
  const synced = { has: (id: string): boolean => state.facts.get(id)?.source === "warehouse" };
  const merge = mergeStatements({ ...state, facts, sources }, statements, (fact) => !isInSight(fact, synced));

  const put = byId([...moved.facts, ...merge.put]);
  for (const key of merge.remove) put.delete(factId(key));
  found.forEach((fact, position) => {
    const id = factId(fact);
    const old = put.get(id) ?? facts.get(id);
    if (isStructure(fact) && (old?.value !== fact.value || old.position !== position || old.source !== "warehouse"))
      put.set(id, { ...fact, position, source: "warehouse", base: null });
    else if (old?.source === "warehouse" && old.position !== position) put.set(id, { ...old, position });
  });
  const dropped = [...facts.values()].filter((fact) => isStructure(fact) && !positions.has(factId(fact)));
  const inOrder = (fact: FactKey): number => positions.get(factId(fact)) ?? found.length;
  const place = placer(state.facts);
  const added = labels.map((fact) => ({ ...fact, ...imported(fact.value), position: place(fact) }));
  return {
    ...merge,
    put: [...[...put.values()].sort((a, b) => inOrder(a) - inOrder(b)), ...added],
    remove: [...dropped, ...moved.from, ...merge.remove],
    sources: [...byId([...moved.sources, ...merge.sources]).values()],
  };
}

/**
 * Some engines show a table's comments on the columns of its views. One that Metamend printed for the table says
 * nothing new of a view's column that has a text of its own.
 */
function inherited({ facts, sources }: CatalogState, tables: readonly TableSchema[]): Sources[] {
  const printed = new Set([...sources.values()].flatMap((one) => one.printed ?? []));
  return tables.flatMap(({ name: table, kind, columns }) =>
    (kind === "view" ? columns : []).flatMap(({ name: column, description }) => {
      const key = factKey("description", { table, column });
      const own = sourcesOf(sources, key);
      const hasOwnText = (facts.get(factId(key))?.source ?? "warehouse") !== "warehouse";
      return printed.has(description) && hasOwnText && !own.printed?.length ? { ...own, printed: [description] } : [];
    }),
  );
}

/** A name that only changed its case is the same table or column, so what is said of it moves with it. */
function followCase({ facts, sources }: CatalogState, structure: readonly Fact[]) {
  const place = ({ table, column }: FactKey): string => `${table}\0${column ?? ""}`;
  const places = new Set(structure.map(place));
  const inAnyCase = new Map(structure.map((fact) => [place(fact).toLowerCase(), fact]));
  const moves = [...facts.values()].flatMap((fact) => {
    const renamed = isStructure(fact) || places.has(place(fact)) ? undefined : inAnyCase.get(place(fact).toLowerCase());
    const to = renamed && { table: renamed.table, column: renamed.column };
    return to && !facts.has(factId({ ...fact, ...to })) ? { fact, to } : [];
  });
  return {
    from: moves.map(({ fact }) => fact),
    facts: moves.map(({ fact, to }) => ({ ...fact, ...to })),
    sources: moves.flatMap(({ fact, to }) => {
      const own = sources.get(factId(fact));
      return own ? { ...own, ...to } : [];
    }),
  };
}
