import { total } from "../../judge/verdict.js";
import { inTurn } from "../../store/lease.js";
import type { RunRecord } from "../run.js";
import { StoredRuns } from "../stored/stored-runs.js";
import { AttemptPool, type Execution } from "./attempt-pool.js";
import { RunParts } from "./run-parts.js";

const PROGRESS_MILLISECONDS = 400;

export type OnProgress = (done: number, total: number) => void;

/** Who makes a run, and what they are told meanwhile. */
export interface Attendance {
  /**
   * A run's `lead` starts and ends it, and any number of workers may `help` in between. With no role, this process
   * makes the whole run. That is for a run so new that no worker can be in it.
   */
  readonly role?: "lead" | "help" | undefined;
  readonly onProgress?: OnProgress | undefined;
  /** Called once no other can lead the run, before any attempt. */
  readonly onLead?: (() => Promise<void>) | undefined;
  readonly onNote?: ((note: string) => void) | undefined;
}

/**
 * Makes the attempts that a stored run still lacks. Each is stored as it ends, so calling this again resumes.
 * A run has one lead at a time. Another waits, and then makes what is left.
 */
export async function executeRun(run: RunRecord, execution: Execution, attendance: Attendance): Promise<void> {
  if (attendance.role === "help") return attempt(run, execution, attendance);
  const { store, signal } = execution;
  const onWait = (): void => attendance.onNote?.(`Waiting for another command or job that is making ${run.id}.`);
  try {
    await inTurn(store, `lead-${run.id}`, { signal, onWait }, async (lost) => {
      await attendance.onLead?.();
      await attempt(run, { ...execution, signal: signal ? AbortSignal.any([signal, lost]) : lost }, attendance, lost);
    });
  } catch (error) {
    // Stopped while it waited, so the run is the other's to end.
    if (!signal?.aborted || error !== signal.reason) throw error;
  }
}

async function attempt(
  run: RunRecord,
  execution: Execution,
  { role, onProgress }: Attendance,
  lost?: AbortSignal,
): Promise<void> {
  const { store, signal } = execution;
  const started = performance.now();
  const runs = new StoredRuns(store);
  const slots = await runs.openSlots(run);
  let shown = 0;
  const show = (done: number): void => {
    shown = Math.min(Math.max(shown, done), slots.length);
    onProgress?.(shown, slots.length);
  };
  const pool = new AttemptPool(run, execution, show);
  show(0);

  const lead = async (parts: RunParts): Promise<boolean> => {
    await parts.reset();
    const made = async (): Promise<number> => total({ ...(await runs.verdicts(run.id)), error: 0 });
    const before = await made();
    const poll = async (): Promise<void> => show((await made().catch(() => before)) - before);
    const timer = setInterval(poll, PROGRESS_MILLISECONDS);
    try {
      do await pool.work(parts.claim(slots));
      while (!pool.cause && (await parts.othersLeftWork(signal)));
    } finally {
      clearInterval(timer);
    }
    await poll();
    await parts.reset();
    return !signal?.aborted || shown === slots.length;
  };
  if (role === "help") {
    // A lead that was stopped may have summed the run up before these attempts were stored.
    return RunParts.hold(store, run.id, (parts) =>
      pool.work(parts.claim(slots)).finally(() => runs.forgetOverview(run.id)),
    );
  }
  const whole = async function* () {
    yield { slots, finish: async () => {} };
  };
  const complete = await (role === "lead"
    ? RunParts.hold(store, run.id, lead)
    : pool.work(whole()).then(() => shown === slots.length));
  if (lost?.aborted) return runs.forgetOverview(run.id);
  const status = pool.cause ? "stopped" : complete ? "finished" : "unfinished";
  await runs.setStatus(run.id, status, pool.cause?.message ?? null, performance.now() - started);
}
