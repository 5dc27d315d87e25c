import { isDown, LastingOutageError, type OutageError } from "../core/errors.js";
import type { Examiner } from "./examiner.js";
import type { Run } from "./run.js";
import type { RunLog } from "./run-log.js";

/** After this many outages in a row, whatever is down will not be back within this run. */
const MAX_OUTAGES_IN_A_ROW = 10;

export type OnProgress = (done: number, total: number) => void;

export interface ExecuteOptions {
  readonly concurrency: number;
  /** No attempt starts once it is aborted, and the run is left unfinished. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: OnProgress | undefined;
}

/** Makes the attempts that a stored run still lacks. Each is stored as it ends, so calling this again resumes. */
export async function executeRun(id: string, log: RunLog, examiner: Examiner, options: ExecuteOptions): Promise<Run> {
  const slots = await log.openSlots(await log.record(id));
  const queue = slots.values();
  let stop: OutageError | undefined;
  let broken = false;
  let outagesInARow = 0;
  let done = 0;
  options.onProgress?.(0, slots.length);

  const work = async (): Promise<void> => {
    for (const slot of queue) {
      if (stop || broken || options.signal?.aborted) return;
      const examined = await examiner.attempt(slot.question);
      const { outage } = examined;
      outagesInARow = outage && isDown(outage) ? outagesInARow + 1 : 0;
      if (outage instanceof LastingOutageError || outagesInARow >= MAX_OUTAGES_IN_A_ROW) stop ??= outage;
      await log.saveAttempt(id, slot, examined);
      done++;
      options.onProgress?.(done, slots.length);
    }
  };
  const workers = Array.from({ length: Math.min(options.concurrency, slots.length) }, () =>
    work().catch((error: unknown) => {
      broken = true;
      throw error;
    }),
  );
  // Attempts in flight are paid for, so they finish and are stored even if another has failed.
  await Promise.allSettled(workers);
  await Promise.all(workers);
  await log.setStatus(id, stop ? "stopped" : done < slots.length ? "unfinished" : "finished", stop?.message ?? null);
  return log.load(id);
}
