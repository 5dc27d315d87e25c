import { FieldError, Halted, MetamendError, type Step } from "../core/errors.js";
import { withLease } from "../store/lease.js";
import { Store } from "../store/store.js";
import { dueJobs, jobLease, POLL_MILLISECONDS, type Taker, unattended } from "./queue.js";
import { type Job, type Lane, type Outcome, StoredJobs } from "./stored-jobs.js";

/** A job that is cut short this many times in a row, and gets no further, may be what kills its workers. */
const MAX_STARTS = 3;
const CROWDED_POLLS = 3;
/** How long a cancelled run waits for the answers that it has already paid for. */
const GRACE_MILLISECONDS = 5000;

export interface Turn<Task> {
  readonly job: Job<Task>;
  readonly store: Store;
  /** Aborted when the job is cancelled, or must make way. A job that then throws its reason is taken up again later. */
  readonly signal: AbortSignal;
  /** The same, and with the same reason, but not to make way. It is for work that would have to start again. */
  readonly urgent: AbortSignal;
  /** Aborted when a cancelled job should wait for nothing any longer. */
  readonly cancelled: AbortSignal;
  readonly onProgress: (done: number, total: number) => void;
  /** Logs an unexpected error that the job goes on after. It throws one that means that the store is down. */
  readonly onError: (error: unknown) => void;
}

/** How a turn ends: with the job's outcome, or with the lane in which the rest of it waits. */
export type TurnEnd = Outcome | { readonly goesOnIn: Lane };

export interface WorkerSetup<Task> extends Omit<Taker, "turn"> {
  /** How long a job may go on while other workspaces wait. */
  readonly turnSeconds: number;
  readonly runJob: (turn: Turn<Task>) => Promise<TurnEnd>;
  /** Called once a job's last status is stored. */
  readonly onEnded: (job: Job<Task>, store: Store) => Promise<void>;
  /** Whether an error means that the store cannot be reached. */
  readonly isOutage: (error: unknown) => boolean;
  /** Once it aborts, each job comes to a stop from which it can go on. */
  readonly stop: AbortSignal;
}

/** Performs jobs for a queue. A lease marks a job as taken, so a dead worker's jobs are free as soon as that is known. */
export class Worker<Task> {
  readonly #setup: WorkerSetup<Task>;
  /** A lease that ran out in a stall would let this very process take its job again. */
  readonly #busy = new Set<string>();

  constructor(setup: WorkerSetup<Task>) {
    this.#setup = setup;
  }

  readonly turn: Taker["turn"] = async (workspace, lane) => {
    const store = new Store(this.#setup.db, workspace);
    for (const { id } of (await dueJobs(store.db, [lane])).filter((job) => job.workspace === workspace)) {
      if (this.#setup.stop.aborted || this.#busy.has(id)) continue;
      this.#busy.add(id);
      const taken = await withLease(store, jobLease(id), 0, (lost) =>
        this.#turn(store, id, lane, lost).then(() => new StoredJobs(store).endTurn(lane)),
      ).finally(() => this.#busy.delete(id));
      if (taken) return;
    }
  };

  async #turn(store: Store, id: string, lane: Lane, lost: AbortSignal): Promise<void> {
    const jobs = new StoredJobs<Task>(store);
    const job = (await jobs.unfinished(lane)).find((other) => other.id === id);
    if (!job) return;
    let progress = { done: job.done, total: job.total };
    const end = async (status: "done" | "failed" | "cancelled", outcome?: Outcome): Promise<void> => {
      if (lost.aborted) return;
      await jobs.update(job.id, { ...progress, status, outcome: outcome && JSON.stringify(outcome) });
      await this.#setup.onEnded(job, store).catch(this.#setup.onError);
    };
    const fail = (note: string, code = "internal", step?: Step): Promise<void> =>
      end("failed", { code, step, notes: [note] });
    if (job.starts >= MAX_STARTS) return fail("Its worker or the store went down each time that it was tried.");
    await jobs.update(job.id, { starts: job.starts + 1 });
    await jobs.update(job.id, { status: "running" }, ["queued"]);

    const [halt, cancel, began] = [new AbortController(), new AbortController(), performance.now()];
    const urgent = new AbortController();
    let cancelledAt = job.status === "cancelling" ? Number.NEGATIVE_INFINITY : undefined;
    if (cancelledAt) for (const own of [halt, urgent, cancel]) own.abort(halt.signal.reason);
    let crowded = 0;
    const watch = async (): Promise<void> => {
      if (lost.aborted) {
        halt.abort();
        return urgent.abort(halt.signal.reason);
      }
      const { status, done, total } = await jobs.get(job.id);
      if (done !== progress.done || total !== progress.total)
        await jobs.update(job.id, { ...progress, ...(progress.done > job.done && { starts: 1 }) });
      // Only a job that has got somewhere makes way, so that every turn gains something.
      const long = progress.done > job.done && performance.now() - began > this.#setup.turnSeconds * 1000;
      const waiting = long && (await unattended(this.#setup.db, lane)).length > 0;
      // One that waits for an instant is only on its way to a free worker.
      crowded = waiting ? crowded + 1 : 0;
      const overdue = crowded > CROWDED_POLLS;
      const mustStop = status === "cancelling" || this.#setup.stop.aborted;
      if (mustStop || overdue) halt.abort();
      if (mustStop) urgent.abort(halt.signal.reason);
      if (status !== "cancelling") return;
      cancelledAt ??= performance.now();
      if (lane !== "long" || performance.now() - cancelledAt > GRACE_MILLISECONDS) cancel.abort();
    };
    const timer = setInterval(() => watch().catch(this.#setup.onError), POLL_MILLISECONDS);
    try {
      const onProgress = (done: number, total: number): void => {
        progress = { done, total };
      };
      const onError = (error: unknown): void => {
        if (this.#setup.isOutage(error)) throw error;
        this.#setup.onError(error);
      };
      const signals = { signal: halt.signal, urgent: urgent.signal, cancelled: cancel.signal };
      const ended = await this.#setup.runJob({ job, store, ...signals, onProgress, onError });
      if (!("goesOnIn" in ended)) return await end("done", ended);
      await store.transaction(async (inside) => {
        await new StoredJobs(inside).update(id, { status: "queued" }, ["running"]);
        await new StoredJobs(inside).update(id, { lane: ended.goesOnIn, starts: 0 });
      });
    } catch (error) {
      // It is another worker's now.
      if (lost.aborted) return;
      const stopped = halt.signal.aborted && error === halt.signal.reason;
      if (cancelledAt !== undefined && (stopped || error instanceof Halted)) await end("cancelled");
      else if (stopped) {
        await jobs.update(job.id, { ...progress, status: "queued", starts: 0 }, ["running"]);
      } else if (this.#setup.isOutage(error)) {
        // The store itself went away. The job is taken up again when it is back.
        this.#setup.onError(error);
      } else if (error instanceof FieldError)
        await end("failed", { code: error.code, field: error.field, notes: [error.problem] });
      else if (error instanceof MetamendError) await fail(error.problem, error.code, error.step);
      else {
        this.#setup.onError(error);
        await fail("Something unexpected went wrong. The server's log has more.");
      }
    } finally {
      clearInterval(timer);
    }
  }
}
