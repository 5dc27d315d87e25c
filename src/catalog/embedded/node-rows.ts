import { chunks } from "../../core/collections.js";
import type { Store } from "../../store/store.js";
import type { NodeEntry } from "../import/entry.js";
import type { Node } from "../lineage/node.js";
import type { ViewLineage } from "../lineage/views.js";
import { reviseCatalog } from "./catalog-revision.js";

/** A view's lineage has a row of its own beside the assets', since an import replaces those whole. */
const VIEW = "view:";

export const loadNodes = (store: Store): Promise<Node[]> => bodies(store, "not like");
export const loadViews = (store: Store): Promise<ViewLineage[]> => bodies(store, "like");

async function bodies<Body>(store: Store, ofViews: "like" | "not like"): Promise<Body[]> {
  const rows = store.select("catalog_nodes").select("body").where("urn", ofViews, `${VIEW}%`).orderBy("urn");
  return (await rows.execute()).map(({ body }) => JSON.parse(body));
}

/** These replace all that there were. */
export function saveViews(store: Store, views: readonly ViewLineage[]): Promise<void> {
  return store.transaction(async (inside) => {
    const gone = (await loadViews(inside)).map(({ view }) => [VIEW + view, null] as const);
    await replace(inside, new Map([...gone, ...views.map((one) => [VIEW + one.view, one] as const)]));
  });
}

/** Each replaces the node with its URN. Call it inside a transaction. */
export function saveNodes(store: Store, entries: readonly NodeEntry[]): Promise<void> {
  return replace(store, new Map(entries.map(({ urn, node }) => [urn, node])));
}

/** A null body only deletes. */
async function replace(store: Store, all: ReadonlyMap<string, object | null>): Promise<void> {
  for (const urn of chunks([...all.keys()], 500)) await store.delete("catalog_nodes", { urn });
  const rows = [...all].flatMap(([urn, body]) => (body ? { urn, body: JSON.stringify(body) } : []));
  await store.insert("catalog_nodes", rows);
  if (all.size > 0) await reviseCatalog(store);
}
