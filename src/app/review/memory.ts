import { gapName } from "../../core/subject.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { type AuditEntry, readAudit } from "../../proposals/audit.js";
import { type Amendment, draftText, Memory, type MemoryEntry } from "../../proposals/memory.js";
import { type RuleRates, ruleRates } from "../../proposals/rates.js";
import type { Workspace } from "../project/workspace.js";

export interface MemoryView {
  /** Newest first. */
  readonly entries: readonly MemoryEntry[];
  readonly rules: readonly RuleRates[];
}

/** The entries that hold each word of `search`, in any field. Retired ones only with `all`. */
export async function viewMemory({ store, proposals }: Workspace, { search = "", all = false }): Promise<MemoryView> {
  const wanted = search.toLowerCase().split(/\s+/);
  const matches = ({ id, subject, changes, reason, wording, actor, proposal }: MemoryEntry): boolean => {
    const fields = [id, subject.rule, subject.table, gapName(subject), draftText(changes), reason, wording];
    const text = [...fields, actor, proposal].join(" ").toLowerCase();
    return wanted.every((word) => text.includes(word));
  };
  const entries = (await new Memory(store).list()).filter(matches).filter(({ status }) => all || status !== "retired");
  return { entries, rules: ruleRates(await proposals.list()) };
}

export function amendMemory({ store, place }: Workspace, id: string, amendment: Amendment): Promise<MemoryEntry> {
  return new Memory(store).amend(id, amendment, place.actor);
}

/** Of one proposal or memory entry, or of all. */
export async function auditLog(
  { store, proposals }: Workspace,
  id: string | undefined,
  limit: number,
): Promise<AuditEntry[]> {
  if (id === undefined) return readAudit(store, undefined, limit);
  const holder = /^m-/i.test(id) ? new Memory(store) : /^n-/i.test(id) ? new StoredIncidents(store) : proposals;
  return readAudit(store, (await holder.get(id)).id, limit);
}
