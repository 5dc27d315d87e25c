import { setTimeout as sleep } from "node:timers/promises";
import type { Kysely } from "kysely";
import { MetamendError } from "../core/errors.js";
import { withLease } from "../store/lease.js";
import { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import { type Job, JobLog, type Lane, type Outcome, UNFINISHED } from "./job-log.js";

const POLL_MILLISECONDS = 150;
/** A job that has taken this many processes down with it is not started again. */
const MAX_STARTS = 3;

export interface Turn<Task> {
  readonly job: Job<Task>;
  readonly store: Store;
  /** Aborted when the job is cancelled, or must make way. A job that then throws its reason is taken up again later. */
  readonly signal: AbortSignal;
  readonly onProgress: (done: number, total: number) => void;
}

export interface WorkerSetup<Task> {
  readonly db: Kysely<Tables>;
  /** Jobs at a time, in each lane. */
  readonly slots: number;
  /** How long a job may go on while other workspaces wait. */
  readonly turnSeconds: number;
  readonly perform: (turn: Turn<Task>) => Promise<Outcome>;
  /** Done once a minute. */
  readonly chores: () => Promise<void>;
  /** Told of what is no fault of the user's. */
  readonly onError: (error: unknown) => void;
}

/** Takes jobs from the store, giving workspaces turns. A lease marks a lane as taken, so a dead worker's jobs are free at once. */
export class Worker<Task> {
  readonly #setup: WorkerSetup<Task>;
  readonly #busy = { long: new Map<string, Promise<unknown>>(), short: new Map<string, Promise<unknown>>() };
  readonly #crowded = { long: false, short: false };
  readonly #stop = new AbortController();
  readonly #loop: Promise<void>;

  constructor(setup: WorkerSetup<Task>) {
    this.#setup = setup;
    this.#loop = this.#run();
  }

  /** Lets each job come to a stop from which it can go on. */
  async close(): Promise<void> {
    this.#stop.abort();
    await this.#loop;
    await Promise.all([...this.#busy.long.values(), ...this.#busy.short.values()]);
  }

  async #run(): Promise<void> {
    const timer = setInterval(() => this.#setup.chores().catch(this.#setup.onError), 60_000).unref();
    this.#stop.signal.addEventListener("abort", () => clearInterval(timer));
    while (!this.#stop.signal.aborted) {
      for (const lane of ["short", "long"] as const) await this.#fill(lane).catch(this.#setup.onError);
      await sleep(POLL_MILLISECONDS);
    }
  }

  async #fill(lane: Lane): Promise<void> {
    const { db, slots, onError } = this.#setup;
    const busy = this.#busy[lane];
    const rows = await db
      .selectFrom("jobs")
      .select("workspace_id")
      .where("status", "in", UNFINISHED)
      .where("lane", "=", lane)
      .groupBy("workspace_id")
      .orderBy((row) => row.fn.min("turn_at"))
      .execute();
    const waiting = rows.map(({ workspace_id }) => workspace_id).filter((id) => !busy.has(id));
    const starting = waiting.slice(0, Math.max(0, slots - busy.size));
    this.#crowded[lane] = starting.length < waiting.length;
    for (const id of starting) {
      const store = new Store(db, id);
      const log = new JobLog<Task>(store);
      const turn = withLease(store, `jobs-${lane}`, 0, () => this.#turn(store, log, lane)).then(() =>
        log.endTurn(lane),
      );
      busy.set(
        id,
        turn.catch(onError).finally(() => busy.delete(id)),
      );
    }
  }

  async #turn(store: Store, log: JobLog<Task>, lane: Lane): Promise<void> {
    const [job] = await log.unfinished(lane);
    if (!job) return;
    const end = (status: "done" | "failed" | "cancelled", outcome: Outcome): Promise<void> =>
      log.update(job.id, { status, outcome: JSON.stringify(outcome) });
    if (job.starts >= MAX_STARTS)
      return end("failed", { code: "internal", notes: ["It stopped the worker each time it was tried."] });
    await log.update(job.id, { starts: job.starts + 1 });
    await log.update(job.id, { status: "running" }, ["queued"]);

    const [halt, began] = [new AbortController(), performance.now()];
    if (job.status === "cancelling") halt.abort();
    let progress = { done: job.done, total: job.total };
    const watch = async (): Promise<void> => {
      const { status, done, total } = await log.get(job.id);
      if (done !== progress.done || total !== progress.total) await log.update(job.id, progress);
      // Only a job that has got somewhere makes way, so that every turn gains something.
      const overdue =
        this.#crowded[lane] && progress.done > job.done && performance.now() - began > this.#setup.turnSeconds * 1000;
      if (status === "cancelling" || overdue || this.#stop.signal.aborted) halt.abort();
    };
    const timer = setInterval(() => watch().catch(this.#setup.onError), POLL_MILLISECONDS);
    try {
      const onProgress = (done: number, total: number): void => {
        progress = { done, total };
      };
      await end("done", await this.#setup.perform({ job, store, signal: halt.signal, onProgress }));
    } catch (error) {
      if (halt.signal.aborted && error === halt.signal.reason) {
        await log.update(job.id, { ...progress, status: "queued", starts: 0 }, ["running"]);
        await log.update(job.id, { ...progress, status: "cancelled" }, ["cancelling"]);
      } else if (error instanceof MetamendError) await end("failed", { code: error.code, notes: [error.message] });
      else {
        this.#setup.onError(error);
        await end("failed", {
          code: "internal",
          notes: ["Something unexpected went wrong. The server's log has more."],
        });
      }
    } finally {
      clearInterval(timer);
    }
  }
}
