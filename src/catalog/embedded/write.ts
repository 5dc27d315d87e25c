import type { Catalog } from "../catalog.js";
import { assemble, byId, type Change, changeOf, factId, factKey } from "../facts.js";
import { type Earlier, type Edits, placer, type Standing, type StoredFact, type StoredFacts } from "./fact-rows.js";
import { imported } from "./later-text.js";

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

export function catalogAfter(stored: StoredFacts, { put, remove }: Edits): Catalog {
  const next = new Map([...stored, ...byId(put)]);
  for (const key of remove) next.delete(factId(key));
  return assemble([...next.values()].sort((a, b) => a.position - b.position));
}
