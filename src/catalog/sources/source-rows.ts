import type { Store } from "../../store/store.js";
import { fromRow, KEY_COLUMNS, toRow } from "../embedded/fact-rows.js";
import { byId } from "../facts.js";
import type { Sources } from "./sources.js";

/** By {@link factId}. */
export async function loadSources(store: Store): Promise<Map<string, Sources>> {
  return byId((await store.rows("catalog_sources")).map((row) => ({ ...fromRow(row), ...JSON.parse(row.body) })));
}

/** Call it inside a transaction. */
export function saveSources(store: Store, all: readonly Sources[]): Promise<void> {
  const rows = all.map(({ said, exported, printed, asFound, ...key }) => ({
    ...toRow(key),
    body: JSON.stringify({ said, exported, printed, asFound }),
  }));
  return store.insert("catalog_sources", rows, { replace: KEY_COLUMNS });
}
