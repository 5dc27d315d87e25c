import { appendSentence } from "../../core/prose.js";
import { additionOf, changeOf, type Fact, factId } from "../facts.js";
import { type Edits, placer, type StoredFact, type StoredFacts } from "./fact-rows.js";

/**
 * The edits for imported facts. New text replaces imported text and never an approved patch: it takes the place
 * of the old text inside the patched one. Where that is not possible, the patched text is `kept`.
 */
export function planImport(stored: StoredFacts, facts: readonly Fact[]): Edits & { readonly kept: Fact[] } {
  const place = placer(stored);
  const put = new Map<string, StoredFact>();
  const kept: Fact[] = [];
  for (const fact of facts) {
    const old = stored.get(factId(fact));
    if (old?.value === fact.value) continue;
    if (old?.source !== "proposal") {
      put.set(factId(fact), { ...fact, position: place(fact), source: "import", base: null });
    } else if (old.base !== fact.value) {
      const value = rebase(old, fact.value);
      if (value === undefined) kept.push(old);
      else put.set(factId(fact), { ...old, value, base: fact.value });
    }
  }
  // What a table is built from is one statement, and a newer one replaces it.
  const sources = facts.filter(({ kind }) => kind === "upstream");
  const [tables, ids] = [new Set(sources.map(({ table }) => table)), new Set(sources.map(factId))];
  const remove = [...stored.values()].filter(
    (old) => old.kind === "upstream" && tables.has(old.table) && !ids.has(factId(old)),
  );
  return { put: [...put.values()], remove, kept };
}

function rebase(fact: StoredFact, imported: string): string | undefined {
  const added = additionOf(changeOf(fact, fact.base, fact.value));
  if (added === undefined) return undefined;
  return imported.includes(added) ? imported : appendSentence(imported, added);
}
