import type { Workspace } from "../../app/project/workspace.js";
import { endRound } from "../../app/schedules/end-round.js";
import { runScheduledJob } from "../../app/schedules/run-schedule.js";
import { notRun } from "../../app/schedules/steps/step.js";
import { codeOf, type Remark } from "../../core/errors.js";
import { type Outcome, StoredJobs, toldTo } from "../../jobs/stored-jobs.js";
import type { Turn } from "../../jobs/worker.js";
import { stepLine, toldLine } from "../../reports/schedules/words.js";
import { StoredRuns } from "../../runs/stored/stored-runs.js";
import { actorOf, type StepName } from "../../schedules/schedule.js";
import { leaseOf, type ScheduleTask, StoredSchedules } from "../../schedules/stored-schedules.js";
import { nextTimes } from "../../schedules/timing.js";
import { heldLeases } from "../../store/lease.js";
import { Store } from "../../store/store.js";
import type { Site } from "../site.js";
import { enqueue, type Task } from "./tasks.js";

type OnError = (error: unknown) => void;

const TONES = { fine: "good", wrong: "bad", partial: "warn", not_run: "warn" } as const;

/** Queues a job for each schedule whose time has come, in every workspace. Any number of workers may call this at once. */
export async function fireDue(db: Store["db"], now: Date, onError: OnError): Promise<void> {
  const due = db.selectFrom("schedules").select(["workspace_id", "id", "next_at"]);
  for (const { workspace_id, id, next_at } of await due.where("next_at", "<=", now.toISOString()).execute())
    await new Store(db, workspace_id).transaction((store) => fire(store, id, next_at ?? "", now)).catch(onError);
}

async function fire(store: Store, id: string, dueAt: string, now: Date): Promise<void> {
  const stored = new StoredSchedules(store);
  const schedule = await stored.find(id);
  // Whoever moves the time on has this turn. It moves from now, so that all the times that were missed count as one.
  if (!schedule || !(await stored.setNext(id, nextTimes(schedule, now, 1)[0] ?? null, dueAt))) return;
  const isBusy = (await stored.jobOf(id)) !== undefined || (await heldLeases(store.db, leaseOf(id))).length > 0;
  await stored.setSkipped(id, isBusy ? dueAt : null);
  // A queue that people have filled does not cost it its turn. There are few schedules, each with one job at most.
  if (!isBusy) await new StoredJobs<Task>(store).add({ kind: "schedule", schedule: id }, "long", actorOf(schedule));
}

/** Queues it now, for a person. Gives the job, which is the one that it has already if there is one. */
export function startSchedule({ store: outer, place }: Workspace, given: string): Promise<string> {
  return outer.transaction(async (store) => {
    const stored = new StoredSchedules(store);
    const { id } = await stored.get(given);
    return (await stored.jobOf(id))?.id ?? enqueue(store, place.actor, { kind: "schedule", schedule: id });
  });
}

export async function runSchedule(
  site: Site,
  workspace: Workspace,
  { schedule }: ScheduleTask,
  { job, store, signal, urgent, onProgress, onError }: Turn<Task>,
): Promise<Outcome> {
  const onRun = (run_id: string): Promise<void> => new StoredJobs(store).update(job.id, { run_id });
  const options = { signal, urgent, onProgress, onError, onRun, address: site.address };
  try {
    const round = await runScheduledJob(workspace, schedule, job.id, options);
    const remarks = round.steps.map((step): Remark => ({ tone: TONES[step.status], text: stepLine(step) }));
    return { made: schedule, remarks, notes: [toldLine(round)] };
  } catch (error) {
    if (codeOf(error) !== "schedule_not_found") throw error;
    signal.throwIfAborted();
    return { notes: ["The schedule was removed."] };
  }
}

/** Ends the round of a job that was cancelled, or that failed outside its steps. One that has ended stays as it is. */
export async function windUpSchedule(site: Site, store: Store, { schedule }: ScheduleTask, id: string): Promise<void> {
  const { status, run, outcome } = toldTo("member", await new StoredJobs<Task>(store).get(id));
  if (status === "done") return;
  const cancelled = status === "cancelled";
  const why = cancelled ? "It was cancelled." : (outcome?.notes.join(" ") ?? "");
  const runs = new StoredRuns(store);
  if (run && (await runs.find(run))?.status === "unfinished") await runs.setStatus(run, "stopped", why);
  if (!(await new StoredSchedules(store).find(schedule))) return;
  const unreached = cancelled ? undefined : (step: StepName) => notRun(step, "its job could not go on", why);
  await endRound(store, schedule, { id, job: id, at: new Date(), address: site.address, cancelled, unreached });
}
