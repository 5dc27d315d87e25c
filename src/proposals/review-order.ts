import { onlySaves } from "../core/subject.js";
import { type Proposal, queuedAt } from "./proposal.js";

/** How many failed questions wait for it. An owner changes no answer, and those that its trial left failing do not count. */
export function unblocks({ questions, changes, ask, trial }: Proposal): number {
  const isOwner = ask ? ask.choices.length > 0 : changes.every(({ kind }) => kind === "owner");
  const stillFailing = trial ? trial.otherBlocked.tries - trial.otherBlocked.passed : 0;
  return isOwner || trial?.outcome === "ineffective" || trial?.outcome === "harmful"
    ? 0
    : Math.max(0, questions.length - stillFailing);
}

/**
 * What unblocks the most comes first. Questions come after the drafts, since most wait for someone else. What would
 * only save steps comes last, the costliest first.
 */
export function byReviewOrder(a: Proposal, b: Proposal): number {
  return (
    Number(onlySaves(a)) - Number(onlySaves(b)) ||
    Number(a.ask !== null) - Number(b.ask !== null) ||
    unblocks(b) - unblocks(a) ||
    (b.gap.lookedUp?.steps ?? 0) - (a.gap.lookedUp?.steps ?? 0) ||
    queuedAt(a).localeCompare(queuedAt(b))
  );
}
