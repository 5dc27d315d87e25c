import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Digest } from "../../schedules/digest.js";
import type { Schedule, ScheduledSuite } from "../../schedules/schedule.js";
import { StoredSchedules } from "../../schedules/stored-schedules.js";
import { nextTimes } from "../../schedules/timing.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";

const TIMES_SHOWN = 3;
const LATE_MILLISECONDS = 60_000;

/** A schedule as every front end shows it. It has no path of the server's. */
export interface DescribedSchedule extends Omit<Schedule, "suite" | "nextAt"> {
  /** `id` is null for a file. `gone`: it has been deleted. */
  readonly suite: { readonly id: string | null; readonly name: string; readonly gone: boolean } | null;
  /** Its suite's, each time, before any retry. */
  readonly agentCalls: number;
  readonly paused: boolean;
  readonly nextTimes: readonly string[];
  /** Its time has passed, and no worker has been there to fire it. */
  readonly late: boolean;
  /** Its job that is waiting or running. */
  readonly job: string | null;
  readonly lastDigest: Digest | null;
}

export async function listSchedules(workspace: Workspace, now = new Date()): Promise<DescribedSchedule[]> {
  const all = await new StoredSchedules(workspace.store).list();
  return Promise.all(all.map((schedule) => describeSchedule(workspace, schedule, now)));
}

/** By its id or its name. */
export async function showSchedule(workspace: Workspace, id: string): Promise<DescribedSchedule> {
  return describeSchedule(workspace, await new StoredSchedules(workspace.store).get(id));
}

export async function describeSchedule(
  workspace: Workspace,
  { nextAt, ...schedule }: Schedule,
  now = new Date(),
): Promise<DescribedSchedule> {
  const stored = new StoredSchedules(workspace.store);
  const today = schedule.suite && (await suiteToday(workspace, schedule.suite));
  const after = new Date(Math.max(now.getTime(), Date.parse(nextAt ?? "") || 0));
  return {
    ...schedule,
    suite: today && { id: today.id, name: today.name, gone: today.size === undefined },
    agentCalls: (today?.size ?? 0) * schedule.repeat,
    paused: nextAt === null,
    nextTimes: nextAt === null ? [] : [nextAt, ...nextTimes(schedule, after, TIMES_SHOWN - 1)],
    late: nextAt !== null && now.getTime() - Date.parse(nextAt) > LATE_MILLISECONDS,
    job: (await stored.jobOf(schedule.id))?.id ?? null,
    lastDigest: (await stored.read(schedule.id, "digest")) ?? null,
  };
}

async function suiteToday({ store, place }: Workspace, suite: ScheduledSuite) {
  if ("file" in suite)
    return { id: null, name: suite.name, size: existsSync(resolve(place.dir, suite.file)) ? suite.size : undefined };
  const shelf = new StoredSuites(store);
  const found = (await shelf.list()).find(({ id }) => id === suite.id);
  const counts = found && (await shelf.counts(found));
  return { ...(found ?? suite), size: counts && counts.size - counts.unconfirmed };
}
