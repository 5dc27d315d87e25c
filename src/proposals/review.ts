import { InputError } from "../core/errors.js";
import type { Store } from "../store/store.js";
import { Memory } from "./memory.js";
import { type Draft, isOpen, type Proposal, queuedAt } from "./proposal.js";
import { notPending } from "./refusals.js";
import { StoredProposals } from "./stored-proposals.js";

export const COMMON_REASONS: readonly string[] = [
  "The fact is wrong",
  "Not a catalog problem",
  "It belongs somewhere else",
  "It is badly worded",
];

export interface Rejecting {
  readonly actor: string;
  readonly reason: string;
  /** What the next draft should say. */
  readonly wording?: string | undefined;
}

export async function rejectProposal(store: Store, id: string, { actor, ...given }: Rejecting): Promise<Proposal> {
  const reason = given.reason.trim();
  if (reason === "")
    throw new InputError("usage", "A rejection needs a reason. The next draft is written with it in mind.");
  return store.transaction(async (inside) => {
    const log = new StoredProposals(inside);
    const proposal = await log.get(id);
    if (!isOpen(proposal)) throw notPending(proposal);
    await log.move(proposal, "rejected", { actor, decision: { reason } });
    await new Memory(inside).remember(proposal, {
      kind: "rejection",
      reason,
      actor,
      wording: given.wording?.trim() || null,
    });
    return log.get(id);
  });
}

/** Puts a person's version in the place of an open proposal, and remembers the difference. */
export function replaceProposal(
  store: Store,
  id: string,
  draft: Draft,
  actor: string,
  reason: string,
): Promise<Proposal> {
  return store.transaction(async (inside) => {
    const log = new StoredProposals(inside);
    const old = await log.get(id);
    if (!isOpen(old)) throw notPending(old);
    const edited = await log.replace([old], { ...draft, queuedAt: queuedAt(old) }, actor);
    // Text that replaces all that was there would, used again, wipe out what has been written since.
    const wording = draft.wording && !draft.wording.replace ? draft.wording.text : null;
    await new Memory(inside).remember(old, { kind: "edit", reason, actor, wording });
    return edited;
  });
}
