import { gapKey, gapName } from "../../core/subject.js";
import { behindMemory } from "../../healing/behind-memory.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { MASK } from "../../privacy/contents.js";
import { barring, type Lesson, lessonsOf, type MemoryFigures } from "../../proposals/lessons.js";
import { type Amendment, draftText, Memory, type MemoryEntry } from "../../proposals/memory.js";
import { type RuleRates, ruleRates } from "../../proposals/rates.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import { type AuditEntry, type AuditFilter, readAudit } from "../../store/audit.js";
import { keptText } from "../project/kept-text.js";
import type { Workspace } from "../project/workspace.js";

export interface MemoryView {
  /** Newest first. */
  readonly entries: readonly MemoryEntry[];
  /** One for each of those. */
  readonly lessons: readonly Lesson[];
  /** Of the whole memory, whatever was searched for. */
  readonly figures: MemoryFigures;
  readonly rules: readonly RuleRates[];
}

/** The entries that hold each word of `search`, in any field. Retired ones only with `all`, or by their id. */
export async function viewMemory({ store, proposals }: Workspace, { search = "", all = false }): Promise<MemoryView> {
  const wanted = search.toLowerCase().split(/\s+/);
  const matches = ({ entry }: Lesson): boolean => {
    const { id, status, subject, changes, reason, wording, actor, reasonBy, wordingBy, proposal } = entry;
    const fields = [id, subject.rule, subject.table, gapName(subject), draftText(changes), reason, wording];
    const text = [...fields, actor, reasonBy, wordingBy, proposal].join(" ").toLowerCase();
    return (all || status !== "retired" || wanted.includes(id)) && wanted.every((word) => text.includes(word));
  };
  const drafts = await proposals.list();
  const { lessons, figures } = lessonsOf(await new Memory(store).list(), drafts);
  const found = lessons.filter(matches);
  return { entries: found.map(({ entry }) => entry), lessons: found, figures, rules: ruleRates(drafts) };
}

/** The proposals that an amendment reaches, by id. */
export interface Affected {
  /** They wait, and it shaped them or would. */
  readonly behind: readonly string[];
  /** The last one of a gap that is no longer muted. */
  readonly freed: readonly string[];
}

export interface Amended extends MemoryEntry {
  readonly affected: Affected;
}

/** Records the amendment at once. Drafting again may take a model, so `followMemory` does that afterwards. */
export async function amendMemory(workspace: Workspace, id: string, amendment: Amendment): Promise<Amended> {
  const { store, place } = workspace;
  const was = await new Memory(store).get(id);
  // The audit log will quote the old words, so any name is first taken out of those.
  for (const text of [was.reason, was.wording ?? ""]) await keptText(workspace, text);
  const kept = async (sent: string, stored: string | null): Promise<string | undefined> =>
    sent === stored || isScreened(sent, stored) ? undefined : keptText(workspace, sent);
  const { reason, wording } = amendment;
  const masked = {
    reason: reason && (await kept(reason, was.reason)),
    wording: wording && (await kept(wording, was.wording)),
  };
  return store.transaction(async (inside) => {
    const [memory, proposals] = [new Memory(inside), await new StoredProposals(inside).list()];
    const before = await memory.list();
    const entry = await memory.amend(id, { ...amendment, ...masked }, place.actor);
    const after = await memory.list();
    const last = proposals.findLast(({ gap }) => gapKey(gap) === gapKey(entry.subject));
    const freed = last && barring(last, before) && !barring(last, after) ? [last.id] : [];
    const behind = proposals.filter((proposal) => behindMemory(proposal, after).some((own) => own.id === entry.id));
    return { ...entry, affected: { freed, behind: behind.map((proposal) => proposal.id) } };
  });
}

/** Of one proposal or memory entry, or of all. */
export async function auditLog(
  { store, proposals }: Workspace,
  id: string | undefined,
  limit: number,
  filter: AuditFilter = {},
): Promise<AuditEntry[]> {
  if (id === undefined) return readAudit(store, filter, limit);
  const holder = /^m-/i.test(id) ? new Memory(store) : /^n-/i.test(id) ? new StoredIncidents(store) : proposals;
  return readAudit(store, { ...filter, subject: (await holder.get(id)).id }, limit);
}

/** Whether it is the stored text as a form showed it, with its personal values masked. That is no change. */
function isScreened(sent: string, stored: string | null): boolean {
  const [first = "", ...parts] = sent.split(MASK);
  if (stored === null || parts.length === 0 || !stored.startsWith(first)) return false;
  const end = parts.slice(0, -1).reduce((at, part) => {
    const found = at < 0 ? -1 : stored.indexOf(part, at + 1);
    return found < 0 ? -1 : found + part.length;
  }, first.length);
  return end >= 0 && stored.slice(end + 1).endsWith(parts.at(-1) ?? "");
}
