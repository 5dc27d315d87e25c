import { randomUUID } from "node:crypto";
import type { Store } from "../../store/store.js";

/** While this stays the same, so do the stored facts and lineage, whichever process may write them. */
export async function catalogRevision({ db, workspaceId }: Store): Promise<string | null | undefined> {
  const row = db.selectFrom("workspaces").select("catalog_revision").where("id", "=", workspaceId);
  return (await row.executeTakeFirst())?.catalog_revision;
}

/** Call it in the transaction of each such write. A count would come round again after a rollback or a restore. */
export async function reviseCatalog({ db, workspaceId }: Store): Promise<void> {
  await db.updateTable("workspaces").set({ catalog_revision: randomUUID() }).where("id", "=", workspaceId).execute();
}
