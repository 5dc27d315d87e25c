import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { MetamendError, OutageError } from "../core/errors.js";
import type { Outcome } from "../jobs/job-log.js";
import { every, POLL_MILLISECONDS, pollingQueue } from "../jobs/queue.js";
import { type Turn, Worker } from "../jobs/worker.js";
import { pruneRuns } from "../runs/retention.js";
import { storeProblem } from "../store/location.js";
import { UPLOADS } from "./connect.js";
import { Helping } from "./helping.js";
import type { Log } from "./log.js";
import { notify } from "./notify.js";
import { perform } from "./perform.js";
import type { Site } from "./site.js";
import { enqueue, isLong, type Task } from "./tasks.js";

const TURN_SECONDS = 10;
const MINUTE = 60_000;

export interface RunningWorker {
  /** Lets each job come to a stop from which any worker can go on. */
  close(): Promise<void>;
}

/** Starts taking jobs, first of all to end the writes that a crash left half done. */
export async function startWorker(site: Site, log: Log, turnSeconds: number = TURN_SECONDS): Promise<RunningWorker> {
  const { db, postgres, settings } = site;
  const { actor } = site.project.place;
  const isOutage = (error: unknown): boolean =>
    postgres !== undefined && storeProblem(error, postgres) instanceof OutageError;
  let lastOutage = -Infinity;
  const onError = (error: unknown): void => {
    // While the store is down, every poll says so.
    if (isOutage(error) && performance.now() - lastOutage < MINUTE / 6) return;
    if (isOutage(error)) lastOutage = performance.now();
    log.error(error);
  };
  const halfDone = await db
    .selectFrom("proposals")
    .select("workspace_id")
    .distinct()
    .where("status", "in", ["approved", "reverting"])
    .execute();
  for (const { workspace_id } of halfDone)
    await enqueue(site.store(workspace_id), actor, { kind: "recover" }).catch(onError);

  const stopping = new AbortController();
  const stop = stopping.signal;
  const helping = new Helping(site, onError);
  const logged = async (turn: Turn<Task>): Promise<Outcome> => {
    const { job, store, signal } = turn;
    const [about, began] = [{ job: job.id, kind: job.task.kind, workspace: store.workspaceId }, performance.now()];
    let outcome = "done";
    log.info("job started", about);
    try {
      return await (isLong(job.task) ? helping.lead(job.id, () => perform(site, turn)) : perform(site, turn));
    } catch (error) {
      outcome = error instanceof MetamendError ? error.code : error === signal.reason ? "paused" : "internal";
      throw error;
    } finally {
      log.info("job ended", { ...about, outcome, milliseconds: Math.round(performance.now() - began) });
    }
  };
  const taker = { db, slots: settings.server.jobs, onError };
  const { turn } = new Worker<Task>({ ...taker, turnSeconds, perform: logged, isOutage, stop });
  const queue = postgres ? (await import("../jobs/postgres-queue.js")).postgresQueue(postgres) : pollingQueue;
  const { ended } = await queue({ ...taker, turn }, stop);
  const loops = [
    ended,
    every(POLL_MILLISECONDS, stop, () => helping.look(), onError).then(() => helping.close()),
    every(MINUTE, stop, () => sendNotices(site, onError), onError),
    every(60 * MINUTE, stop, () => tidy(site, log), onError),
  ];
  return {
    async close() {
      stopping.abort();
      await Promise.all(loops);
    },
  };
}

async function sendNotices(site: Site, onError: Log["error"]): Promise<void> {
  const waiting = await site.db
    .selectFrom("outbox")
    .select("workspace_id")
    .distinct()
    .where("sent_at", "is", null)
    .execute();
  for (const { workspace_id } of waiting)
    await site.withWorkspace(workspace_id, site.project.place.actor, notify).catch(onError);
}

/** Removes the runs that are past their time, and this machine's copies of uploads that another has removed. */
async function tidy(site: Site, log: Log): Promise<void> {
  const { runDays } = site.settings.retention;
  for (const { id } of await site.db.selectFrom("workspaces").select("id").execute()) {
    const runs = runDays === undefined ? [] : await pruneRuns(site.store(id), runDays);
    if (runs.length > 0) log.info("runs pruned", { workspace: id, runs: runs.length });
    const folder = join(site.folder(id), UPLOADS);
    for (const name of site.postgres && existsSync(folder) ? readdirSync(folder) : []) {
      // An upload's name starts with its time. A new one may still be on its way into the store.
      const old = Date.now() - Number.parseInt(name, 10) > 24 * 60 * MINUTE;
      if (old && !(await site.files(id).has(`${UPLOADS}/${name}`))) await site.files(id).remove(`${UPLOADS}/${name}`);
    }
  }
}
