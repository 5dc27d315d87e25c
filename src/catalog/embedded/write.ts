import type { ForeignKey } from "../../core/schema.js";
import type { Catalog } from "../catalog.js";
import {
  assemble,
  byId,
  type Change,
  changeOf,
  type FactKey,
  factId,
  factKey,
  factReader,
  isStructure,
} from "../facts.js";
import { type Earlier, type Edits, placer, type Standing, type StoredFact, type StoredFacts } from "./fact-rows.js";
import { imported } from "./later-text.js";
import { isInSight } from "./merge.js";

/** The edits for a proposal's changes. With `earlier`, they take one back, and each fact stands as it did before. */
export function planWrite(
  stored: StoredFacts,
  given: readonly Change[],
  earlier?: ReadonlyMap<string, Earlier>,
): Edits {
  const changes = given.flatMap((change) => {
    const { name, before, after, related } = change;
    const link = (table: string): Change =>
      changeOf(factKey("document-link", { table, name }), before && name, after && name);
    return [change, ...(related?.tables ?? []).map(link)];
  });
  const place = placer(stored);
  const put = changes.flatMap((change): StoredFact[] => {
    const old = stored.get(factId(change));
    if (change.after === null || old?.value === change.after) return [];
    const base = old?.source === "proposal" ? old.base : change.before;
    const was = earlier?.get(factId(change));
    // Taking an addition out of a later text may leave just that source's words.
    const whose = earlier && change.after === base ? imported(base) : ({ source: "proposal", base } as const);
    const standing: Standing = was?.value === change.after ? was : { position: place(change), ...whose };
    return [{ ...factKey(change.kind, change), ...standing, value: change.after }];
  });
  return { put, remove: changes.filter(({ after }) => after === null) };
}

export function factsAfter(stored: StoredFacts, { put, remove }: Edits): StoredFacts {
  const next = new Map(stored);
  for (const fact of put) next.set(factId(fact), fact);
  for (const key of remove) next.delete(factId(key));
  return next;
}

function catalogOf(facts: Iterable<StoredFact>, ready?: Catalog["tables"]): Catalog {
  return assemble(
    [...facts].sort((a, b) => a.position - b.position),
    ready,
  );
}

/**
 * All that decides what these changes do and whether they show: the facts of their tables and of those that their keys
 * refer to, and those of no table. The last fact is among them, since a new one is placed after it.
 */
export function factsAround(facts: readonly StoredFact[], changes: readonly Change[]): StoredFacts {
  const tables = new Set(
    changes.flatMap(({ kind, table, name, related }) => [
      table,
      ...(related?.tables ?? []),
      ...(kind === "foreign-key" && name ? [(JSON.parse(name) as ForeignKey).table] : []),
    ]),
  );
  return byId(facts.filter(({ table }, i) => table === null || tables.has(table) || i === facts.length - 1));
}

/** What the catalog that these facts give `now` would be after these changes. */
export function catalogAfter(facts: readonly StoredFact[], now: Catalog, changes: readonly Change[]): Catalog {
  const around = factsAround(facts, changes);
  const after = factsAfter(around, planWrite(around, changes));
  const near = new Set(around.values());
  const kept = facts
    .map((fact) => (near.has(fact) ? after.get(factId(fact)) : fact))
    .filter((fact) => fact !== undefined);
  const added = [...after.values()].filter((fact) => !around.has(factId(fact)));
  const touched = new Set(changes.map(({ table }) => table));
  // A table or column that comes or goes decides whether other tables' keys to it show.
  const same = changes.some(isStructure) ? [] : now.tables.filter(({ name }) => !touched.has(name));
  return catalogOf(kept.concat(added), same);
}

/** Looks up facts' values. An undo also sees those whose table or column is gone. */
export function storedReader(stored: StoredFacts, undo: boolean): (key: FactKey) => string | null {
  const shown = factReader(catalogOf(stored.values()));
  return (key) => shown(key) ?? ((undo && stored.get(factId(key))?.value) || null);
}

/** Written changes, each where its fact is now: a sync moves it along with a name that changes its case. */
export function whereNow(stored: StoredFacts, changes: readonly Change[]): readonly Change[] {
  // A mend of the schema may itself be such a move.
  if (changes.some(isStructure)) return changes;
  const anyCase = (key: FactKey): string => `${factId(key).toLowerCase()}\0${key.name}`;
  return changes.map((change) => {
    if (change.table === null || stored.has(factId(change)) || isInSight(change, stored)) return change;
    const moved = [...stored.values()].find((fact) => anyCase(fact) === anyCase(change));
    return moved ? { ...change, table: moved.table, column: moved.column } : change;
  });
}
