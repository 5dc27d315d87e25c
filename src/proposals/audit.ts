import type { Store } from "../store/store.js";
import type { ProposalStatus } from "./proposal.js";

type ProposalAction = "drafted" | "edited" | "proved" | Exclude<ProposalStatus, "asking" | "pending">;
type IncidentAction = "opened" | "resolved" | "dismissed";
export type Action = ProposalAction | IncidentAction | `memory-${"edited" | "promoted" | "retired"}`;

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
  await store.insert("audit", [{ number: await store.takeNumbers(1), created_at: new Date().toISOString(), ...entry }]);
}

/** Newest first. */
export function readAudit(store: Store, subject: string | undefined, limit: number, offset = 0): Promise<AuditEntry[]> {
  const entries = store
    .select("audit", { subject })
    .select(["created_at as at", "actor", "action", "subject", "detail"]);
  return entries.$narrowType<{ action: Action }>().orderBy("number", "desc").limit(limit).offset(offset).execute();
}
