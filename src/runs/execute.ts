import { inTurn } from "../store/lease.js";
import type { RunRecord } from "./run.js";
import { RunLog } from "./run-log.js";
import { Share } from "./shares.js";
import { type Execution, Shift } from "./shift.js";

const PROGRESS_MILLISECONDS = 400;

export type OnProgress = (done: number, total: number) => void;

/** A run's `lead` starts and ends it, and any number of workers may `help` in between. */
export type Role = "lead" | "help";

export interface Attendance {
  /** Without one, this process makes the whole run. That is for a run so new that no worker can be in it. */
  readonly role?: Role | undefined;
  readonly onProgress?: OnProgress | undefined;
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
    await inTurn(store, `lead-${run.id}`, { signal, onWait }, (lost) =>
      attempt(run, { ...execution, signal: signal ? AbortSignal.any([signal, lost]) : lost }, attendance, lost),
    );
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
  const log = new RunLog(store);
  const slots = await log.openSlots(run);
  let shown = 0;
  const show = (done: number): void => {
    shown = Math.min(Math.max(shown, done), slots.length);
    onProgress?.(shown, slots.length);
  };
  const shift = new Shift(run, execution, show);
  show(0);

  const lead = async (share: Share): Promise<boolean> => {
    await share.reset();
    const before = await share.made();
    const poll = (): Promise<void> =>
      share.made().then(
        (made) => show(made - before),
        () => {},
      );
    const timer = setInterval(poll, PROGRESS_MILLISECONDS);
    try {
      do await shift.work(share.parts(slots));
      while (!shift.cause && (await share.othersLeftWork(signal)));
    } finally {
      clearInterval(timer);
    }
    await poll();
    await share.reset();
    return !signal?.aborted || shown === slots.length;
  };
  if (role === "help") {
    // A lead that was stopped may have summed the run up before these attempts were stored.
    return Share.hold(store, run.id, (share) => shift.work(share.parts(slots)).finally(() => log.forgetDigest(run.id)));
  }
  const whole = async function* () {
    yield { slots, finish: async () => {} };
  };
  const complete = await (role === "lead"
    ? Share.hold(store, run.id, lead)
    : shift.work(whole()).then(() => shown === slots.length));
  if (lost?.aborted) return log.forgetDigest(run.id);
  const status = shift.cause ? "stopped" : complete ? "finished" : "unfinished";
  await log.setStatus(run.id, status, shift.cause?.message ?? null, performance.now() - started);
}
