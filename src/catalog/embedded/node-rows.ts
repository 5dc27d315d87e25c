import { chunks, unique } from "../../core/collections.js";
import type { Store } from "../../store/store.js";
import type { NodeEntry } from "../import/entry.js";
import type { Node } from "../lineage/node.js";
import type { ViewLineage } from "../lineage/views.js";
import { ROWS_AT_ONCE } from "./fact-rows.js";

/** A view's lineage has a row of its own beside the assets', since an import replaces those whole. */
const VIEW = "view:";

export const loadNodes = (store: Store): Promise<Node[]> => bodies(store, "not like");
export const loadViews = (store: Store): Promise<ViewLineage[]> => bodies(store, "like");

async function bodies<Body>({ db, workspaceId }: Store, ofViews: "like" | "not like"): Promise<Body[]> {
  const own = db.selectFrom("catalog_nodes").select("body").where("workspace_id", "=", workspaceId);
  const rows = await own.where("urn", ofViews, `${VIEW}%`).orderBy("urn").execute();
  return rows.map(({ body }) => JSON.parse(body));
}

/** These replace all that there were. */
export function saveViews(store: Store, views: readonly ViewLineage[]): Promise<void> {
  return store.transaction(async ({ db, workspaceId: workspace_id }) => {
    const deletion = db.deleteFrom("catalog_nodes").where("workspace_id", "=", workspace_id);
    await deletion.where("urn", "like", `${VIEW}%`).execute();
    const rows = views.map((one) => ({ workspace_id, urn: VIEW + one.view, body: JSON.stringify(one) }));
    for (const part of chunks(rows, ROWS_AT_ONCE)) await db.insertInto("catalog_nodes").values(part).execute();
  });
}

/** Each replaces the node with its URN. Call it inside a transaction. */
export async function saveNodes({ db, workspaceId: workspace_id }: Store, all: readonly NodeEntry[]): Promise<void> {
  const latest = unique(all.toReversed(), ({ urn }) => urn);
  for (const part of chunks(latest, ROWS_AT_ONCE)) {
    const urns = part.map(({ urn }) => urn);
    await db.deleteFrom("catalog_nodes").where("workspace_id", "=", workspace_id).where("urn", "in", urns).execute();
    const rows = part.flatMap(({ urn, node }) => (node ? { workspace_id, urn, body: JSON.stringify(node) } : []));
    if (rows.length > 0) await db.insertInto("catalog_nodes").values(rows).execute();
  }
}
