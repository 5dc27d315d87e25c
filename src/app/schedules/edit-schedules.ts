import { existsSync } from "node:fs";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { FieldError, RefusedError } from "../../core/errors.js";
import { oneLine, shorten } from "../../core/prose.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import { doesLine, whenLine } from "../../reports/schedules/words.js";
import { type Plan, type Schedule, type ScheduledSuite, STEPS } from "../../schedules/schedule.js";
import { StoredSchedules } from "../../schedules/stored-schedules.js";
import { checkTiming, nextTimes } from "../../schedules/timing.js";
import { audit } from "../../store/audit.js";
import type { Action } from "../../store/audit-events.js";
import type { Store } from "../../store/store.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";
import { loadSuite } from "../suites/load-suite.js";
import { releaseHeld } from "./end-round.js";

/** If all are due at once, they still leave room in the workspace's queue. */
const MAX_SCHEDULES = 10;
const MAX_NAME = 60;
export const MAX_REPEAT = 100;

export interface NewSchedule {
  readonly name: string;
  readonly cron: string;
  /** By default, UTC. */
  readonly timeZone?: string | undefined;
  /** The id or the name of a suite in the store. */
  readonly suite?: string | undefined;
  /** A suite's file, which is read anew each time, and is preferred if it is there. A page or the API must never give one. */
  readonly suiteFile?: string | undefined;
  readonly repeat?: number | undefined;
  /** Holds the catalog against the data. */
  readonly catalog?: boolean | undefined;
  /** Runs or reads the data checks. */
  readonly checks?: boolean | undefined;
}

export async function addSchedule(workspace: Workspace, given: NewSchedule, now = new Date()): Promise<Schedule> {
  const name = oneLine(given.name);
  if (!new RegExp(`^[^\\p{Cc}]{1,${MAX_NAME}}$`, "u").test(name))
    throw new FieldError("name", `Give it a name of up to ${MAX_NAME} characters.`);
  const timing = checkTiming({ cron: given.cron, timeZone: given.timeZone ?? "UTC" }, now);
  const { repeat = 1 } = given;
  if (!Number.isInteger(repeat) || repeat < 1 || repeat > MAX_REPEAT)
    throw new FieldError("repeat", `A question can be asked from 1 to ${MAX_REPEAT} times.`);
  const suite = await suiteOf(workspace, given);
  const steps = STEPS.filter((step) => (step === "suite" ? suite : given[step]));
  if (steps.length === 0)
    throw new FieldError("suite", "Give it something to do: a suite, the catalog check or the data checks.");
  const plan: Plan = { name, ...timing, steps, suite, repeat };
  return workspace.store.transaction(async (store) => {
    const stored = new StoredSchedules(store);
    const others = await stored.list();
    if (others.some((other) => other.name === name))
      throw new FieldError("name", `There is a schedule called "${name}" already.`);
    if (others.length >= MAX_SCHEDULES)
      throw new RefusedError(
        "too_many_schedules",
        `A workspace can have ${MAX_SCHEDULES} schedules. Remove one first.`,
      );
    const schedule = await stored.add(plan, nextTimes(plan, now, 1)[0] ?? null);
    await record(store, workspace, "schedule-added", schedule);
    return schedule;
  });
}

/** Pausing lets a job that has begun end. Resuming makes up for no time that was missed. */
export function pauseSchedule(workspace: Workspace, id: string, paused: boolean, now = new Date()): Promise<Schedule> {
  return workspace.store.transaction(async (store) => {
    const stored = new StoredSchedules(store);
    const schedule = await stored.get(id);
    if (paused === (schedule.nextAt === null)) return schedule;
    await stored.setNext(schedule.id, paused ? null : (nextTimes(schedule, now, 1)[0] ?? null));
    await record(store, workspace, paused ? "schedule-paused" : "schedule-resumed", schedule);
    return stored.get(schedule.id);
  });
}

/** Also cancels its job. Its runs, proposals and incidents stay. */
export function removeSchedule(workspace: Workspace, id: string): Promise<Schedule> {
  return workspace.store.transaction(async (store) => {
    const stored = new StoredSchedules(store);
    const schedule = await stored.get(id);
    const job = await stored.jobOf(schedule.id);
    if (job) await new StoredJobs(store).update(job.id, { status: "cancelling" });
    await releaseHeld(store, schedule.id);
    await stored.remove(schedule.id);
    await record(store, workspace, "schedule-removed", schedule);
    return schedule;
  });
}

function record(store: Store, { place: { actor } }: Workspace, action: Action, schedule: Schedule): Promise<void> {
  const detail = `${whenLine(schedule)}. ${doesLine(schedule)}`;
  return audit(store, { actor, action, subject: schedule.id, target: schedule.name, detail });
}

async function suiteOf(workspace: Workspace, { suite, suiteFile }: NewSchedule): Promise<ScheduledSuite | null> {
  const path = suiteFile === undefined ? undefined : resolve(workspace.place.dir, suiteFile);
  if (suite !== undefined && (path === undefined || !existsSync(path))) {
    const all = await new StoredSuites(workspace.store).list();
    const found = all.find(({ id }) => id === suite) ?? all.find(({ name }) => name === suite);
    if (found) return found;
    if (path === undefined) throw new FieldError("suite", `There is no suite "${shorten(suite, 60)}".`);
  }
  if (path === undefined) return null;
  const { questions } = await loadSuite(workspace, path, undefined);
  // The project's folder may move, or be another on a worker's machine.
  const inside = relative(workspace.place.dir, path);
  const file = inside.split(sep)[0] === ".." || isAbsolute(inside) ? path : inside;
  return { file, name: basename(path), size: questions.filter(({ unconfirmed }) => unconfirmed === null).length };
}
