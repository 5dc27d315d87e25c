import type { Catalog, CatalogReader } from "../catalog/catalog.js";
import { OutageError } from "../core/errors.js";
import type { Subject } from "../core/subject.js";
import type { Draft } from "../proposals/proposal.js";
import type { Result } from "../runs/attempt/attempt.js";
import type { Store } from "../store/store.js";
import type { Question } from "../suites/question.js";
import { isOpenToHealing } from "../suites/question.js";
import type { Asked, Guards } from "./guards/guards.js";
import type { Patch } from "./patcher/assignment.js";
import { type Refining, refine } from "./refine.js";
import type { Budget } from "./trial/budget.js";
import type { TrialSetup } from "./trial/trial.js";

export const NO_TRIAL_FOR_OWNER = "An owner changes no answer.";

/** What a draft would say, and of what. */
export type Worded = Pick<Draft, "claims" | "changes" | "wording"> & { readonly gap: Subject };

/** All that drafting and trying need for one run, on one reading of the catalog. */
export interface HealSetup {
  readonly store: Store;
  readonly actor: string;
  readonly catalog: Catalog;
  readonly reader: CatalogReader;
  readonly guards: Guards;
  /** Says so where it lists values of a personal column. It could not be approved, and no agent or model may see it. */
  readonly whyPersonal: (draft: Worded) => string | undefined;
  /** The run's questions that are open to healing, by id. */
  readonly questions: ReadonlyMap<string, Asked>;
  /** Opens the run's agent. Gives the reason where no trial is possible. */
  readonly trials: () => Promise<TrialSetup | string>;
  readonly budget: Budget;
}

export function openQuestions(questions: readonly Question[], results: readonly Result[]): Map<string, Asked> {
  const expected = new Map(
    results.map((result) => [
      result.id,
      (result.verdict === "pass" ? result.result : result.expected)?.rows.flat() ?? [],
    ]),
  );
  const numbers = (id: string): number[] =>
    (expected.get(id) ?? []).flatMap((cell) =>
      typeof cell === "number" || /^-?\d+(\.\d+)?$/.test(String(cell)) ? Number(cell) : [],
    );
  return new Map(questions.filter(isOpenToHealing).map((item) => [item.id, { ...item, answers: numbers(item.id) }]));
}

export interface TriedPatch extends Patch, Pick<Draft, "trial" | "trialNote"> {
  /** What stopped the trial. The draft is kept, and can be tried later. */
  readonly outage?: OutageError;
}

/** The draft with its trial, or with the reason why it has none. */
export async function tryPatch(
  patch: Patch,
  { trials }: HealSetup,
  refining: Omit<Refining, "setup">,
): Promise<TriedPatch> {
  const untried = (trialNote: string): TriedPatch => ({ ...patch, trial: null, trialNote });
  if (patch.ask) return untried("There is nothing to try until it is answered.");
  if (patch.changes.every(({ kind }) => kind === "owner")) return untried(NO_TRIAL_FOR_OWNER);
  try {
    const setup = await trials();
    if (typeof setup === "string") return untried(setup);
    if (refining.budget.left < 2) return untried("The budget of calls was spent.");
    const best = await refine(patch, { ...refining, setup });
    return { ...best.patch, trial: best.trial, trialNote: null };
  } catch (outage) {
    if (!(outage instanceof OutageError)) throw outage;
    return { ...untried(outage.message), outage };
  }
}
