import { MetamendError, OutageError } from "../../../core/errors.js";
import type { OnProgress } from "../../../runs/execute/execute-run.js";
import type { Found, Known } from "../../../schedules/news.js";
import type { Schedule, StepName } from "../../../schedules/schedule.js";
import type { Workspace } from "../../project/workspace.js";

export interface Attending {
  /** Stops it between steps, and in a suite's run, which keeps what it has. */
  readonly signal?: AbortSignal | undefined;
  /** Stops a step that would have to start again. It never aborts before `signal`, which is its default. */
  readonly urgent?: AbortSignal | undefined;
  /** Of the step that it is at. */
  readonly onProgress?: OnProgress | undefined;
  /** Called once the suite's run is stored. */
  readonly onRun?: ((run: string) => Promise<void>) | undefined;
  /** Takes an error that is no fault of the user's, so that the other steps can go on. Without it, that is thrown. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

export interface StepSetup extends Attending {
  readonly workspace: Workspace;
  readonly schedule: Schedule;
  readonly known: Known;
  /** The run that an earlier turn of this round began. */
  readonly run: string | null;
}

export type Step = (setup: StepSetup) => Promise<Found>;

/** By how an error's code starts. */
const REASONS: readonly (readonly [RegExp, string])[] = [
  [/^suite_not_found/, "it has been deleted"],
  [/^file_not_found/, "a file that it needs is gone"],
  [/^nothing_to_run/, "it has no confirmed question"],
  [/^no_warehouse/, "there is no warehouse"],
  [/^(warehouse|database)_/, "the warehouse could not be used"],
  [/^datahub_/, "DataHub could not be used"],
  [/^model_/, "the model could not be used"],
  [/^agent_/, "the agent could not be used"],
];

/** It changes nothing that is known, so it is neither a failure nor a recovery. */
export function notRun(step: StepName, trouble: string, summary: string): Found {
  return { outcome: { step, status: "not_run", summary, run: null }, trouble, news: [], known: {} };
}

/** What the work found, or why it could not run. It throws the signal's reason where it was told to stop. */
export async function unlessStopped(step: StepName, setup: StepSetup, work: () => Promise<Found>): Promise<Found> {
  const { signal, urgent = signal, workspace, onError } = setup;
  try {
    const found = await work();
    // What was cut short may look like an outage.
    if (urgent?.aborted) signal?.throwIfAborted();
    return found;
  } catch (error) {
    if (urgent?.aborted || error === signal?.reason) signal?.throwIfAborted();
    if (error instanceof MetamendError) {
      const otherwise = error instanceof OutageError ? "something that it needs was down" : "its setup needs a look";
      const reason = REASONS.find(([start]) => start.test(error.code))?.[1] ?? otherwise;
      return notRun(step, reason, error.toldTo(workspace.audience));
    }
    if (!onError) throw error;
    onError(error);
    return notRun(step, "something unexpected went wrong", "That was unexpected. The server's log has more.");
  }
}
