import { audit } from "../store/audit.js";
import type { Store } from "../store/store.js";
import { notPending } from "./decision-errors.js";
import type { Proposal } from "./proposal.js";
import { aboutProposal, StoredProposals } from "./stored-proposals.js";

/** From here on, no other decision can take its place. The write follows. `shown` is the digest of what the person saw. */
export function recordApproval(store: Store, id: string, shown: string | undefined, actor: string): Promise<Proposal> {
  return store.transaction(async (inside) => {
    const proposals = new StoredProposals(inside);
    const proposal = await proposals.sealed(id, shown);
    if (proposal.status !== "pending") throw notPending(proposal);
    const detail = `digest ${proposal.digest}`;
    await proposals.move(proposal, "approved", { actor, decision: { reason: null }, detail });
    return proposals.get(id);
  });
}

/** Puts an approved proposal back in the queue. False if its write has begun. */
export function withdrawApproval(store: Store, given: string, actor: string): Promise<boolean> {
  return store.transaction(async (inside) => {
    const proposal = await new StoredProposals(inside).get(given);
    const { id, status, journal } = proposal;
    if (status !== "approved" || journal) return false;
    await inside.update("proposals", { id }, { status: "pending", decided_by: null, decided_at: null });
    await audit(inside, { ...aboutProposal(id, proposal), actor, action: "approval-withdrawn" });
    return true;
  });
}
