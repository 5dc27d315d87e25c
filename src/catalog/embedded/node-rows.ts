import { chunks, unique } from "../../core/collections.js";
import type { Store } from "../../store/store.js";
import type { NodeEntry } from "../import/entry.js";
import type { Node } from "../lineage/node.js";

export async function loadNodes({ db, workspaceId }: Store): Promise<Node[]> {
  const rows = await db
    .selectFrom("catalog_nodes")
    .select("body")
    .where("workspace_id", "=", workspaceId)
    .orderBy("urn")
    .execute();
  return rows.map(({ body }) => JSON.parse(body));
}

/** Each replaces the node with its URN. Call it inside a transaction. */
export async function saveNodes(
  { db, workspaceId: workspace_id }: Store,
  entries: readonly NodeEntry[],
): Promise<void> {
  for (const part of chunks(
    unique(entries.toReversed(), ({ urn }) => urn),
    500,
  )) {
    await db
      .deleteFrom("catalog_nodes")
      .where("workspace_id", "=", workspace_id)
      .where(
        "urn",
        "in",
        part.map(({ urn }) => urn),
      )
      .execute();
    const rows = part.flatMap(({ urn, node }) => (node ? { workspace_id, urn, body: JSON.stringify(node) } : []));
    if (rows.length > 0) await db.insertInto("catalog_nodes").values(rows).execute();
  }
}
