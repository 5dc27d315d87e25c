import type { Store } from "../store/store.js";

export type Action =
  | "drafted"
  | "edited"
  | "approved"
  | "applied"
  | "rejected"
  | "stale"
  | "superseded"
  | "reverting"
  | "reverted"
  | "proved"
  | "opened"
  | "resolved"
  | "dismissed"
  | "memory-edited"
  | "memory-promoted"
  | "memory-retired";

export interface AuditEntry {
  readonly at: string;
  readonly actor: string;
  readonly action: Action;
  /** The id of a proposal, an incident, or an entry of the memory. */
  readonly subject: string;
  readonly detail: string;
}

/** The only way into the audit log. Call it in the transaction of what it records. */
export async function audit(store: Store, entry: Omit<AuditEntry, "at">): Promise<void> {
  const row = { number: await store.takeNumbers(1), created_at: new Date().toISOString(), ...entry };
  await store.db
    .insertInto("audit")
    .values({ workspace_id: store.workspaceId, ...row })
    .execute();
}

/** Newest first. */
export async function readAudit(
  { db, workspaceId }: Store,
  subject: string | undefined,
  limit: number,
  offset = 0,
): Promise<AuditEntry[]> {
  return db
    .selectFrom("audit")
    .select(["created_at as at", "actor", "action", "subject", "detail"])
    .$narrowType<{ action: Action }>()
    .where("workspace_id", "=", workspaceId)
    .$if(subject !== undefined, (query) => query.where("subject", "=", subject ?? ""))
    .orderBy("number", "desc")
    .limit(limit)
    .offset(offset)
    .execute();
}
