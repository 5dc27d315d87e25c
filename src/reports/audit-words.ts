import { type Target, targetName } from "../core/names.js";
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
  catalog: "Catalog imports, syncs and tags",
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

export function untaggedWords(done: Target & { readonly tag: string; readonly stillPersonal: boolean }): string {
  const still = done.stillPersonal ? " It is still personal, by its name, its table or another tag." : "";
  return `Took the tag "${done.tag}" off ${targetName(done)}.${still} Importing a file that has the tag puts it back.`;
}
