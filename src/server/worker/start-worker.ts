import { MetamendError } from "../../core/errors.js";
import { every, POLL_MILLISECONDS, pollingQueue } from "../../jobs/queue.js";
import type { Job } from "../../jobs/stored-jobs.js";
import { type Turn, type TurnEnd, Worker } from "../../jobs/worker.js";
import { dropDeadLeases } from "../../store/lease.js";
import { storeProblem } from "../../store/location.js";
import type { Store } from "../../store/store.js";
import { dropCandidate } from "../connections/switch-warehouse.js";
import type { Log } from "../log.js";
import type { Site } from "../site.js";
import { dropLeftLogs, dropStaleCopies, pruneAll, sendNotices } from "./housekeeping.js";
import { runTask, uploadOf } from "./run-task.js";
import { fireDue, windUpSchedule } from "./schedules.js";
import { SharedRuns } from "./shared-runs.js";
import { enqueue, type Task } from "./tasks.js";

const TURN_SECONDS = 10;
const MINUTE = 60_000;
const SCHEDULE_POLL = 5000;

/** Starts taking jobs, first of all to end the writes that a crash left half done. */
export async function startWorker(site: Site, log: Log, turnSeconds: number = TURN_SECONDS) {
  const { db, postgres, settings } = site;
  const { actor } = site.project.place;
  const isOutage = (error: unknown): boolean =>
    ["store_unavailable", "database_locked"].includes(storeProblem(error, postgres ?? "")?.code ?? "");
  let lastOutage = -Infinity;
  const onError = (error: unknown): void => {
    // While the store is down, every poll says so.
    if (isOutage(error) && performance.now() - lastOutage < MINUTE / 6) return;
    if (isOutage(error)) lastOutage = performance.now();
    log.error(error);
  };
  const halfDone = db.selectFrom("proposals").where("status", "in", ["approved", "reverting"]);
  for (const { workspace_id } of await halfDone.select("workspace_id").distinct().execute())
    await enqueue(site.store(workspace_id), actor, { kind: "recover" }).catch(onError);

  const stopping = new AbortController();
  const stop = stopping.signal;
  const sharedRuns = new SharedRuns(site, onError);
  const logged = async (turn: Turn<Task>): Promise<TurnEnd> => {
    const { job, store, signal } = turn;
    const [about, began] = [{ job: job.id, kind: job.task.kind, workspace: store.workspaceId }, performance.now()];
    let outcome = "done";
    log.info("job started", about);
    try {
      const run = (): Promise<TurnEnd> => runTask(site, turn);
      const result = await (job.lane === "long" ? sharedRuns.lead(job.id, run) : run());
      outcome = "goesOnIn" in result ? "paused" : (result.code ?? outcome);
      return result;
    } catch (error) {
      const otherwise = error === signal.reason ? "paused" : isOutage(error) ? "store_unavailable" : "internal";
      outcome = error instanceof MetamendError ? error.code : otherwise;
      throw error;
    } finally {
      log.info("job ended", { ...about, outcome, milliseconds: Math.round(performance.now() - began) });
    }
  };
  const onEnded = async ({ id, task }: Job<Task>, store: Store): Promise<void> => {
    const { workspaceId } = store;
    const path = uploadOf(task);
    if (path !== undefined) await site.files(workspaceId).remove(path);
    if (task.kind === "sync") await dropCandidate(site, workspaceId, id);
    if (task.kind === "schedule") await windUpSchedule(site, store, task, id);
  };
  const tidy = async (): Promise<void> => {
    const { runDays } = settings.retention;
    const runs = runDays === undefined ? [] : await pruneAll(db, runDays);
    if (runs.length > 0) log.info("runs pruned", { runs: runs.length });
    await dropStaleCopies(site);
    await dropLeftLogs(site);
    await dropDeadLeases(db);
  };
  const taker = { db, slots: settings.server.jobs, onError };
  const { turn } = new Worker<Task>({ ...taker, turnSeconds, runJob: logged, onEnded, isOutage, stop });
  const queue = postgres ? (await import("../../jobs/postgres-queue.js")).postgresQueue(postgres) : pollingQueue;
  const { ended } = await queue({ ...taker, turn }, stop);
  const loops = [
    ended,
    every(POLL_MILLISECONDS, stop, () => sharedRuns.look(), onError).then(() => sharedRuns.close()),
    every(SCHEDULE_POLL, stop, () => fireDue(db, new Date(), onError), onError),
    every(MINUTE, stop, () => sendNotices(site, onError), onError),
    every(60 * MINUTE, stop, tidy, onError),
  ];
  return {
    /** Lets each job come to a stop from which any worker can go on. */
    async close(): Promise<void> {
      stopping.abort();
      await Promise.all(loops);
    },
  };
}
