import { groupBy } from "../core/collections.js";
import { gapKey } from "../core/subject.js";
import { isOwnText, type Proposal } from "./proposal.js";

/** What reviewers made of one rule's drafts. What people wrote themselves does not count. */
export interface RuleRates {
  readonly rule: string;
  /** Applied as drafted, and still standing. */
  readonly accepted: number;
  readonly edited: number;
  /** Reverted ones included. */
  readonly rejected: number;
  /** Of the three together. */
  readonly acceptance: number;
  /** The decided drafts that followed a rejection for the same gap, and how many of those were rejected too. */
  readonly redrafts: number;
  readonly rejectedAgain: number;
  readonly repeatRejection: number | null;
}

/** `proposals` come oldest first. */
export function ruleRates(proposals: readonly Proposal[]): RuleRates[] {
  const edited = new Set(proposals.filter(isOwnText).map(({ follows }) => follows));
  const spurned = new Set<string>();
  const decided = proposals.flatMap(({ id, gap, status, author, ask }) => {
    const rejected = status === "rejected" || status === "reverted";
    const fate = rejected
      ? "rejected"
      : status === "applied"
        ? "accepted"
        : status === "superseded" && edited.has(id) && "edited";
    const redraft = spurned.has(gapKey(gap));
    if (rejected) spurned.add(gapKey(gap));
    return fate && !author && !ask ? { rule: gap.rule, fate, redraft } : [];
  });
  return [...groupBy(decided, ({ rule }) => rule)].map(([rule, all]) => {
    const again = all.filter(({ redraft }) => redraft);
    const tally = (wanted: string, among: typeof again = all): number =>
      among.filter(({ fate }) => fate === wanted).length;
    return {
      rule,
      accepted: tally("accepted"),
      edited: tally("edited"),
      rejected: tally("rejected"),
      acceptance: tally("accepted") / all.length,
      redrafts: again.length,
      rejectedAgain: tally("rejected", again),
      repeatRejection: again.length > 0 ? tally("rejected", again) / again.length : null,
    };
  });
}
