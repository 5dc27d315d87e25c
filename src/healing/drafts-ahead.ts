import { MetamendError, OutageError } from "../core/errors.js";
import { subjectOf } from "../core/subject.js";
import type { BlockingGap } from "../runs/score/run-causes.js";
import type { Drafted, Patch } from "./patcher/assignment.js";
import type { Budget } from "./trial/budget.js";
import { LEAST_SHARE } from "./trial/pairs.js";
import { SharedPass } from "./trial/shared-pass.js";
import type { TrialSetup } from "./trial/trial.js";

/** A shared failure costs each of these more tries. */
const MOST_AHEAD = 15;

/** Foresees the next gaps' drafts, where that takes no model's call, so that their trials can share tries with this one's. */
export class DraftsAhead {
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
}
