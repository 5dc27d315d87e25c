import { MetamendError, OutageError } from "../core/errors.js";
import { subjectOf } from "../core/subject.js";
import { NO_USAGE, type Usage } from "../core/usage.js";
import type { BlockingGap } from "../runs/score/run-causes.js";
import type { Drafted, Patch } from "./patcher/assignment.js";
import type { Budget } from "./trial/budget.js";
import { LEAST_SHARE } from "./trial/pairs.js";
import { SharedPass } from "./trial/shared-pass.js";
import type { TrialSetup } from "./trial/trial.js";

/** Drafts that are made ahead are lost if the command is stopped, and a shared failure costs each of them more tries. */
const MOST_AHEAD = 15;

/** Drafts the next gaps before their turn, so that their trials can share tries with this one's. */
export class DraftsAhead {
  readonly #made = new Map<string, { readonly drafted: Promise<Drafted>; readonly budget: Budget }>();
  readonly #passes = new Map<string, SharedPass>();

  constructor(
    readonly whole: Budget,
    readonly foresee: (gap: BlockingGap) => Promise<Drafted | undefined>,
  ) {}

  /** The pass that an earlier gap has begun for this one, or else a new one, for as many gaps as the budget could decide. */
  async passFor(
    gap: BlockingGap,
    { changes }: Patch,
    next: readonly BlockingGap[],
    setup: TrialSetup,
    share: Budget,
  ): Promise<SharedPass> {
    const begun = this.#passes.get(gap.key);
    if (begun) return begun;
    const batch = next.slice(0, Math.min(MOST_AHEAD, Math.floor((this.whole.left - share.left) / LEAST_SHARE)));
    const drafts = [{ subject: subjectOf(gap.sightings[0]), changes }];
    for (const other of batch) {
      // What went wrong is that gap's to report, in its turn.
      const patch = await this.foresee(other).catch((error: unknown) => {
        if (!(error instanceof MetamendError)) throw error;
        return error;
      });
      if (patch instanceof OutageError) break;
      if (patch && "changes" in patch && !patch.ask)
        drafts.push({ subject: subjectOf(other.sightings[0]), changes: patch.changes });
    }
    const pass = new SharedPass(drafts, setup);
    for (const { key } of [gap, ...batch]) this.#passes.set(key, pass);
    return pass;
  }

  draft({ key }: BlockingGap, make: (budget: Budget) => Promise<Drafted>): Promise<Drafted> {
    const budget = this.whole.part(LEAST_SHARE);
    const drafted = make(budget);
    this.#made.set(key, { drafted, budget });
    return drafted;
  }

  draftOf({ key }: BlockingGap): Promise<Drafted> | undefined {
    return this.#made.get(key)?.drafted;
  }

  /** What its draft cost before its turn. */
  usageOf({ key }: BlockingGap): Usage {
    return this.#made.get(key)?.budget.usage ?? NO_USAGE;
  }
}
