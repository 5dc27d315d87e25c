import { count } from "../core/prose.js";
import type { Trial } from "../proposals/outcomes.js";
import type { Assignment, Patch } from "./patcher/assignment.js";
import type { Budget } from "./trial/budget.js";
import type { SharedPass } from "./trial/shared-pass.js";
import { type TrialPlan, type TrialSetup, type Tried, tryPairs, tryRest } from "./trial/trial.js";

const BEST_FIRST: readonly Trial["outcome"][] = ["effective", "inconclusive", "ineffective", "harmful"];

export interface Refining {
  readonly setup: TrialSetup;
  readonly budget: Budget;
  readonly questions: TrialPlan["questions"];
  readonly saves?: TrialPlan["saves"];
  /** Only the first draft can share tries, since the other gaps' trials know of no later one. */
  readonly shared?: (setup: TrialSetup) => Promise<SharedPass>;
  /** The contests that its gap's earlier proposals lost. */
  readonly earlier: number;
  /** The other drafts that its questions need. It is tried with those in place. */
  readonly companions: () => Promise<Pick<TrialPlan, "together" | "questions"> | undefined>;
  /** Undefined where there is no other draft to be had. */
  readonly redraft: (tried: Assignment["tried"]) => Promise<Patch | undefined>;
}

/** Tries a draft, and further drafts while they fail in a way that shows something. Gives the best. */
export async function refine(first: Patch, refining: Refining): Promise<{ patch: Patch; trial: Trial }> {
  const { setup, budget, questions, saves, shared } = refining;
  const beside = (await refining.companions()) ?? { questions, together: [] };
  let lost = refining.earlier;
  const play = async (patch: Patch): Promise<Round> => {
    const sharing = patch === first && shared && { shared: () => shared(setup) };
    const paired = await tryPairs(
      { changes: patch.changes, ...beside, ...sharing, saves, lost: lost++ },
      setup,
      budget,
    );
    const thorough = paired.trial.outcome !== "ineffective";
    return { patch, thorough, ...(thorough ? await tryRest(paired, setup, budget) : paired) };
  };
  let latest = await play(first);
  const rounds = [latest];
  while (lessonOf(latest) !== undefined) {
    const next = await refining.redraft(
      rounds.map((old) => ({ text: old.patch.wording?.text ?? "", lesson: lessonOf(old) ?? "" })),
    );
    if (!next) break;
    latest = await play(next);
    rounds.push(latest);
  }
  const best = rounds.reduce((a, b) => (rank(b) < rank(a) ? b : a));
  const { trial } = best.thorough ? best : await tryRest(best, setup, budget);
  return { patch: best.patch, trial: { ...trial, draft: rounds.indexOf(best) + 1, drafts: rounds.length } };
}

interface Round extends Tried {
  readonly patch: Patch;
  /** It has been tried on the other questions too. */
  readonly thorough: boolean;
}

function rank({ trial }: Round): number {
  return BEST_FIRST.indexOf(trial.outcome);
}

/** What a failed trial shows the next draft. Of paraphrases it gives only counts. Undefined if it shows nothing. */
function lessonOf({ trial, miss }: Tried): string | undefined {
  const [broken] = trial.others.broken;
  const { passed, tries } = trial.paraphrases;
  const reworded = tries > 0 ? ` ${passed} of ${count(tries, "paraphrase")} passed.` : "";
  if (broken) return `made the agent get "${broken.question}" wrong, with ${broken.sql ?? "no query"}.${reworded}`;
  if (trial.outcome !== "ineffective" || !miss) return undefined;
  return `did not help. For "${miss.question}" the agent ${miss.sql ? `still wrote ${miss.sql}` : "declined"}.${reworded}`;
}
