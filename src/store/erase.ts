import { searchWords } from "./audit.js";
import type { Store } from "./store.js";

/** The keys under which a person's words are kept or quoted. Nothing that is sealed has one, and nor has an actor. */
const PROSE: ReadonlySet<string> = new Set("reason wording text boxes evidence reasoning notes trialNote".split(" "));

/** Puts each of a person's words in the store through `mask`: in decisions, lessons, jobs and the audit log. */
export function erase(outside: Store, mask: (text: string) => string): Promise<void> {
  const plain = <T extends string | null>(text: T) => (text && mask(text)) as T;
  const all = (part: unknown): unknown =>
    JSON.parse(JSON.stringify(part), (_, own) => (typeof own === "string" ? mask(own) : own));
  const inJson = <T extends string | null>(json: T) =>
    (json && JSON.stringify(JSON.parse(json, (key, part) => (PROSE.has(key) ? all(part) : part)))) as T;
  const differs = (row: object, fresh: object): boolean =>
    Object.entries(fresh).some(([key, value]) => value !== Reflect.get(row, key));

  return outside.transaction(async (store) => {
    for (const table of ["memory", "incidents", "impacts"] as const)
      for (const row of await store.rows(table)) {
        const fresh = { body: inJson(row.body) };
        if (differs(row, fresh)) await store.update(table, { id: row.id }, fresh);
      }
    for (const row of await store.rows("proposals")) {
      const fresh = { body: inJson(row.body), reason: plain(row.reason) };
      if (differs(row, fresh)) await store.update("proposals", { id: row.id }, fresh);
    }
    for (const row of await store.rows("jobs")) {
      const fresh = { task: inJson(row.task), outcome: inJson(row.outcome) };
      if (differs(row, fresh)) await store.update("jobs", { id: row.id }, fresh);
    }
    for (const row of await store.rows("audit")) {
      const fresh = { text: plain(row.text), reason: plain(row.reason), detail: plain(row.detail) };
      if (differs(row, fresh))
        await store.update("audit", { number: row.number }, { ...fresh, words: searchWords({ ...row, ...fresh }) });
    }
  });
}
