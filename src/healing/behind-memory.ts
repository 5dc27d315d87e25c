import { draftText, type MemoryEntry } from "../proposals/memory.js";
import { isOpen, type Proposal } from "../proposals/proposal.js";
import { Recall } from "../proposals/recall.js";
import { unmetDemand } from "./guards/reviewer-demands.js";

/**
 * The entries that have been amended since a waiting draft was made, and that shaped it or would shape it now.
 * A new entry about another gap is not among them: each rejection would otherwise outdate the rest of the queue.
 */
export function behindMemory(proposal: Proposal, memory: readonly MemoryEntry[]): MemoryEntry[] {
  const { recalled } = proposal;
  const amended = recalled === undefined ? [] : memory.filter(({ revision }) => revision > recalled);
  if (!isOpen(proposal) || amended.length === 0) return [];
  const shaping = [...proposal.memory, ...wouldShape(proposal, new Recall(memory, proposal.gap))].map(({ id }) => id);
  return amended.filter(({ id }) => shaping.includes(id));
}

function wouldShape({ kind, model, author, ask, changes }: Proposal, recall: Recall): readonly MemoryEntry[] {
  if (model) return [...recall.own, ...(kind === "healing" ? recall.relevant : recall.standing)];
  if (author || ask || kind !== "healing") return recall.own;
  // With no model, what was said of other gaps counts only where code can tell that the text goes against it.
  const unmet = unmetDemand(draftText(changes), recall);
  return unmet ? [...recall.own, unmet.entry] : recall.own;
}
