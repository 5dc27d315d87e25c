import { setTimeout as sleep } from "node:timers/promises";
import { goOnWith } from "../../app/runs/run-suite.js";
import { POLL_MILLISECONDS } from "../../jobs/queue.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import type { Site } from "../site.js";

/** With fewer attempts left, joining a run costs more than it gains. */
const WORTH_SHARING = 50;

interface Help {
  readonly halt: AbortController;
  readonly ended: Promise<void>;
  busy: boolean;
}

/** Lends this worker to the runs that others lead. It is in each run once, so its calls stay within `concurrency`. */
export class SharedRuns {
  readonly #site: Site;
  readonly #onError: (error: unknown) => void;
  /** By job. One that has ended stays while its job runs, so that it is not joined again. */
  readonly #helps = new Map<string, Help>();
  readonly #leading = new Set<string>();

  constructor(site: Site, onError: (error: unknown) => void) {
    this.#site = site;
    this.#onError = onError;
  }

  /** Joins the runs that it has room for, and leaves those that have been cancelled or have made way. */
  async look(): Promise<void> {
    const running = await this.#site.db
      .selectFrom("jobs")
      .select(["workspace_id", "id", "actor", "task", "run_id", "done", "total"])
      .where("status", "=", "running")
      .where("lane", "=", "long")
      .orderBy("turn_at")
      .execute();
    for (const [job, help] of this.#helps) {
      if (running.some(({ id }) => id === job)) continue;
      help.halt.abort();
      if (!help.busy) this.#helps.delete(job);
    }
    for (const { workspace_id, id, actor, task, run_id, done, total } of running) {
      const busy = [...this.#helps.values()].filter((help) => help.busy).length + this.#leading.size;
      const known = this.#helps.get(id);
      const { kind } = JSON.parse(task);
      const again = known && !known.busy && known.halt.signal.aborted;
      if (
        kind === "heal" ||
        // Its other steps have progress too, and nothing to share.
        (kind === "schedule" && run_id === null) ||
        (known && !again) ||
        this.#leading.has(id) ||
        total - done < WORTH_SHARING ||
        busy >= this.#site.settings.server.jobs
      )
        continue;
      const halt = new AbortController();
      const ended = this.#help(workspace_id, actor, id, halt.signal)
        .catch(this.#onError)
        .finally(() => {
          help.busy = false;
        });
      const help: Help = { halt, ended, busy: true };
      this.#helps.set(id, help);
    }
  }

  /** Does a job as its lead. If this worker was helping with it, that ends first. */
  async lead<T>(job: string, work: () => Promise<T>): Promise<T> {
    this.#leading.add(job);
    try {
      await this.#leave(this.#helps.get(job));
      return await work();
    } finally {
      this.#leading.delete(job);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#helps.values()].map((help) => this.#leave(help)));
  }

  async #leave(help: Help | undefined): Promise<void> {
    help?.halt.abort();
    await help?.ended;
  }

  #help(id: string, actor: string, job: string, signal: AbortSignal): Promise<void> {
    return this.#site.withWorkspace(id, actor, async (workspace) => {
      const { callsPerMinute, tokensPerMinute } = workspace.settings.rateLimit;
      // A rate is kept by one process, and each helper would add as much again.
      if ((callsPerMinute ?? tokensPerMinute) !== undefined) return;
      // It opens while the lead is still setting the run up. If it cannot, that shows where it is first needed.
      workspace.warehouse().catch(() => {});
      for (const log = new StoredJobs(workspace.store); !signal.aborted; await sleep(POLL_MILLISECONDS / 2)) {
        const { run } = await log.get(job);
        if (run !== null)
          return void (await goOnWith(workspace, await workspace.runs.record(run), { role: "help", signal }));
      }
    });
  }
}
