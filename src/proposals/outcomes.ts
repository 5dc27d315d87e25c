import { count, list } from "../core/prose.js";
import { gapName, type Subject } from "../core/subject.js";
import type { Usage } from "../core/usage.js";
import type { Verdict } from "../judge/verdict.js";

export interface Tally {
  readonly passed: number;
  readonly tries: number;
}

/** The passing questions whose context a proposal changes. */
export interface Others {
  readonly affected: number;
  /** Fewer than `affected` where the budget ran out, or a try could not be judged. */
  readonly tried: number;
  /** Each passes without the proposal, and fails with it. */
  readonly broken: readonly { readonly id: string; readonly question: string; readonly sql: string | null }[];
  /** These fail with it, and the agent cannot be asked without it. */
  readonly unexplained?: Others["broken"];
  /** In a trial: so many of `tried` passed in a try that had drafts for some of these gaps in place too. */
  readonly shared?: { readonly tried: number; readonly beside: readonly Subject[] };
}

export interface Effort {
  readonly steps: number;
  /** Null unless the agent counted them every time. */
  readonly tokens: number | null;
}

/** For a gap behind a pass: what the same right answers took in all, before the text and with it. */
export interface Saving {
  readonly answers: number;
  readonly before: Effort;
  readonly after: Effort;
}

/** What the agent did on an overlay of the catalog, before review. */
export interface Trial {
  readonly outcome: "effective" | "ineffective" | "inconclusive" | "harmful";
  /** Fresh tries at the gap's questions, without the proposal and with it. */
  readonly before: Tally;
  readonly after: Tally;
  /** Set where its questions passed already. It is then effective if it saves steps. */
  readonly saving?: Saving;
  /** One try each with the proposal, and only where it helped. */
  readonly otherBlocked: Tally;
  readonly paraphrases: Tally;
  readonly others: Others;
  /** The gaps whose drafts were in place on both sides, because it does nothing without them. */
  readonly together: readonly Subject[];
  /** The digests of those drafts. */
  readonly restsOn?: readonly string[];
  /** The contests lost by this proposal's earlier trials, which this one has replaced. */
  readonly lostBefore?: number;
  /** False where a question has no expected answer, so that a pass only says that the query ran. */
  readonly checked: boolean;
  /** False where the budget ended it early. */
  readonly complete: boolean;
  /** Which draft this is, of how many were tried. Each one gives luck another chance. */
  readonly draft: number;
  readonly drafts: number;
  readonly agent: string;
  readonly model: string | null;
  readonly at: string;
}

export interface Proof {
  readonly outcome: "PASSED" | "STILL_FAILING";
  /** False where a question has no expected answer, or its rerun could not be judged. */
  readonly checked: boolean;
  readonly agent: string;
  readonly model: string | null;
  readonly catalog: string;
  /** Where some connection was no longer the one that its run used: a sentence on each. */
  readonly changed?: readonly string[];
  readonly at: string;
  readonly results: readonly ProofResult[];
  /** Set where its questions passed already. `outcome` then says whether they still do. */
  readonly saving?: Saving;
  readonly others: Others;
  readonly usage: Usage;
}

export interface ProofResult extends Tally {
  readonly id: string;
  readonly question: string;
  readonly verdict: Verdict;
  readonly checked: boolean;
  readonly reason: string;
  readonly sql: string | null;
  /** What still stands in its way. */
  readonly diagnosis: string | null;
  /** The id of the context that the agent saw. */
  readonly context: string | null;
}

/** Every try passed, without the proposal and with it. That is stored as `ineffective`, though it says nothing against it. */
export function passesEitherWay({ outcome, before, after, saving }: Trial): boolean {
  return (
    !saving && outcome === "ineffective" && [before, after].every(({ passed, tries }) => tries > 0 && passed === tries)
  );
}

/** A trial's outcome, as people are told it. */
export function trialName(trial: Trial | null): string {
  if (trial?.saving && trial.outcome === "effective") return "saves steps";
  if (trial?.saving && trial.outcome === "ineffective") return "saves nothing";
  return trial ? (passesEitherWay(trial) ? "passes either way" : trial.outcome) : "untried";
}

/** A proof's outcome, as people are told it. Questions that passed before the write are not called fixed. */
export function proofName({ outcome, saving, others }: Proof): string {
  const own = saving ? (outcome === "PASSED" ? "STILL_RIGHT" : "NOW_FAILING") : outcome;
  return others.broken.length === 0 ? own : outcome === "PASSED" ? "BROKE_OTHERS" : `${own} and BROKE_OTHERS`;
}

/** Its own questions pass, and it broke no other. */
export function wentWell({ outcome, others }: Proof): boolean {
  return outcome === "PASSED" && others.broken.length === 0;
}

export const UNEXPLAINED =
  "It passed before and fails now. The agent cannot be asked without this change, so nothing shows whether that is why.";

/** Such as `PASSED (unchecked)`. No outcome is shown without what it rests on. */
export function outcomeName(result: Trial | Proof): string {
  const name = "before" in result ? trialName(result) : proofName(result);
  return result.checked ? name : `${name} (unchecked)`;
}

/** What `passesEitherWay` means. It claims no more of the other questions than was tried. */
export function eitherWayLine({ others }: Trial): string {
  return `Its questions pass without it too, and it breaks none${others.tried < others.affected ? " of those that were tried" : ""}.`;
}

/** Says which of a trial's tries were not of this draft alone. */
export function sharedLine({ others: { shared } }: Trial): string | undefined {
  if (!shared) return undefined;
  const { tried, beside } = shared;
  const drafts =
    beside.length > 2
      ? `up to ${beside.length} other drafts`
      : `the ${beside.length > 1 ? "drafts" : "draft"} for ${list(beside.map(gapName))}`;
  return `${count(tried, "question")} on other tables passed in a shared try, with ${drafts} in place too.`;
}

export const NO_OTHERS: Others = { affected: 0, tried: 0, broken: [] };
