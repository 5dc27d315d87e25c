import type { AuditEntry } from "../store/audit.js";
import type { EventKind } from "../store/audit-events.js";

export const KIND_NAMES: Readonly<Record<EventKind, string>> = {
  drafts: "Drafts",
  approvals: "Approvals and writes",
  edits: "Edits and answers",
  rejections: "Rejections",
  proofs: "Proofs",
  reverts: "Reverts",
  memory: "Changes to the memory",
  catalog: "Catalog imports and syncs",
  incidents: "Incidents",
  people: "Invitations and members",
  workspace: "The workspace's name",
  tokens: "API tokens",
  connections: "Connections",
  schedules: "Schedules",
  suites: "Suites and answers",
};

/** What the detail adds to the rest of the entry. */
export function furtherDetail({ detail, reason }: AuditEntry): string {
  return detail === reason ? "" : detail;
}
