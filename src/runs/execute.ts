import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import type { Answer } from "../agent/agent.js";
import { Halted, isDown, LastingOutageError, type OutageError } from "../core/errors.js";
import { addUsage, costOf, NO_USAGE } from "../core/usage.js";
import type { Meter } from "../models/meter.js";
import type { Store } from "../store/store.js";
import { AttemptLog } from "./attempt-log.js";
import { AttemptWriter } from "./attempt-writer.js";
import type { Examined, Examiner } from "./examiner.js";
import type { Reuse } from "./reuse.js";
import type { RunRecord } from "./run.js";
import { RunLog, type Slot } from "./run-log.js";

/** After this many outages in a row, whatever is down will not be back within this run. */
const MAX_OUTAGES_IN_A_ROW = 10;

export type OnProgress = (done: number, total: number) => void;

export interface Execution {
  readonly store: Store;
  readonly examiner: Examiner;
  readonly reuse: Reuse;
  /** The one that the agent's calls go through. */
  readonly meter: Meter;
  /** Calls to the agent at a time. */
  readonly concurrency: number;
  /** No call starts once it is aborted. Those in flight are stored, and the run is left unfinished. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: OnProgress | undefined;
}

/** Makes the attempts that a stored run still lacks. Each is stored as it ends, so calling this again resumes. */
export async function executeRun(run: RunRecord, execution: Execution): Promise<void> {
  const { store, examiner, reuse, meter, concurrency, signal, onProgress } = execution;
  const started = performance.now();
  const log = new RunLog(store);
  const slots = await log.openSlots(run);
  const queue = slots.values();
  const writer = new AttemptWriter(new AttemptLog(store), run.id);
  const turn = pLimit(concurrency);
  let stop: OutageError | undefined;
  /** Why some answers cannot be had. Those that are already paid for are still judged. */
  let lack: Halted | undefined;
  let broken = false;
  let outagesInARow = 0;
  let done = 0;
  const ended = (): boolean => stop !== undefined || broken || signal?.aborted === true;

  const inTurn = (ask: () => Promise<Answer>): Promise<Answer> =>
    turn(async () => {
      // The answer before this one is stored first, or its outage counted.
      await nextTurn();
      if (ended()) throw new Halted("interrupted", "The run was stopped.");
      return ask();
    });
  const save = (slot: Slot, examined: Examined): Promise<void> => {
    const usage = addUsage(slot.earlier?.usage ?? NO_USAGE, examined.attempt.usage);
    return writer.add({
      ...slot,
      ...examined,
      attempt: { ...examined.attempt, usage, cost: costOf(usage, run.price) },
    });
  };
  const attempt = async (slot: Slot): Promise<void> => {
    const examined = await examiner.attempt(slot.question, {
      obtain: (request, ask) => reuse.obtain(slot, request, () => inTurn(ask)),
      onPaid: (unjudged) => save(slot, unjudged),
    });
    const { outage } = examined;
    if (outage instanceof Halted) {
      if (outage.code !== "interrupted") lack ??= outage;
      if (outage.usage.calls === 0) return;
    } else {
      outagesInARow = outage && isDown(outage) ? outagesInARow + 1 : 0;
      if (outage instanceof LastingOutageError || outagesInARow >= MAX_OUTAGES_IN_A_ROW) stop ??= outage;
      if (stop) meter.halt();
      done++;
    }
    await save(slot, examined);
    onProgress?.(done, slots.length);
  };
  const work = async (): Promise<void> => {
    for (const slot of queue) {
      if (ended() || (lack && !run.changedOnly && run.rescores === null)) return;
      await attempt(slot);
    }
  };

  onProgress?.(0, slots.length);
  // Twice as many as may call, so that while one half waits for the agent the other runs queries and judges.
  const workers = Array.from({ length: Math.min(2 * concurrency, slots.length) }, () =>
    work().catch((error: unknown) => {
      broken = true;
      meter.halt();
      throw error;
    }),
  );
  // Attempts in flight are paid for, so they finish and are stored even if another has failed.
  await Promise.allSettled(workers);
  await writer.flush();
  await Promise.all(workers);
  const cause = stop ?? lack;
  const status = cause ? "stopped" : done < slots.length ? "unfinished" : "finished";
  await log.setStatus(run.id, status, cause?.message ?? null, performance.now() - started);
}
