import { type Proposal, queuedAt } from "./proposal.js";

/** How many failed questions wait for it. An owner changes no answer, and nor does a draft that its trial found wanting. */
export function unblocks({ questions, changes, ask, trial }: Proposal): number {
  const isOwner = ask ? ask.choices.length > 0 : changes.every(({ kind }) => kind === "owner");
  return isOwner || trial?.outcome === "ineffective" || trial?.outcome === "harmful" ? 0 : questions.length;
}

/** What unblocks the most comes first. Questions come after the drafts, since most wait for someone else. */
export function byReviewOrder(a: Proposal, b: Proposal): number {
  return (
    Number(a.ask !== null) - Number(b.ask !== null) ||
    unblocks(b) - unblocks(a) ||
    queuedAt(a).localeCompare(queuedAt(b))
  );
}
