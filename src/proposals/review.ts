import { maskContacts } from "../privacy/contents.js";
import type { Store } from "../store/store.js";
import { notPending } from "./decision-errors.js";
import { Memory } from "./memory.js";
import { type Draft, isOpen, type Proposal, queuedAt } from "./proposal.js";
import { StoredProposals } from "./stored-proposals.js";

export const COMMON_REASONS: readonly string[] = [
  "The fact is wrong",
  "Not a catalog problem",
  "It belongs somewhere else",
  "It is badly worded",
];

/** Stands in the memory for the reason of a revert that had none. It is nobody's words, so it is never quoted. */
export const NO_REASON = "No reason was given.";

/** A person's word on an open proposal. */
export interface Decision {
  readonly actor: string;
  /** It is masked before it is stored, since it reaches prompts and the audit log. Names are for the caller to mask. */
  readonly reason: string;
  /** That of the content that they saw. */
  readonly digest?: string | undefined;
}

/** The proposal, if it is as it was sealed and shown, and still waits for a person. */
export async function undecided(store: Store, id: string, digest: string | undefined): Promise<Proposal> {
  const proposal = await new StoredProposals(store).sealed(id, digest);
  if (!isOpen(proposal)) throw notPending(proposal);
  return proposal;
}

/** `wording` is what the next draft should say. */
export function rejectProposal(
  store: Store,
  id: string,
  { actor, reason: said, digest }: Decision,
  wanted: string | null,
): Promise<Proposal> {
  const [reason, wording] = [maskContacts(said), wanted && maskContacts(wanted)];
  return store.transaction(async (inside) => {
    const [proposals, proposal] = [new StoredProposals(inside), await undecided(inside, id, digest)];
    await proposals.move(proposal, "rejected", { actor, decision: { reason } });
    await new Memory(inside).remember(proposal, { kind: "rejection", reason, actor, wording });
    return proposals.get(id);
  });
}

/** Puts a person's version in the place of an open proposal, and remembers the difference. */
export function replaceProposal(
  store: Store,
  id: string,
  { actor, reason: said, digest }: Decision,
  draft: Draft,
): Promise<Proposal> {
  const reason = maskContacts(said);
  return store.transaction(async (inside) => {
    const old = await undecided(inside, id, digest);
    const edited = await new StoredProposals(inside).replace(
      [old],
      { ...draft, queuedAt: queuedAt(old) },
      actor,
      reason,
    );
    // Text that replaces all that was there would, used again, wipe out what has been written since.
    const wording = draft.wording && !draft.wording.replace ? draft.wording.text : null;
    await new Memory(inside).remember(old, { kind: "edit", reason, actor, wording });
    return edited;
  });
}
