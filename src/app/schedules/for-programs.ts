import { z } from "zod";
import { InputError } from "../../core/errors.js";
import type { Workspace } from "../project/workspace.js";
import { type DescribedSchedule, listSchedules, showSchedule } from "./describe-schedules.js";
import { addSchedule, type NewSchedule, pauseSchedule, removeSchedule } from "./edit-schedules.js";
import { runScheduleNow } from "./run-schedule.js";

/** The library's side of schedules. Each is named by its name or its id, and only a server or a worker fires it. */
export interface Schedules {
  list(): Promise<DescribedSchedule[]>;
  /** `suite` is a file, whose path starts at the project's folder, or the name of a suite that the pages hold. */
  add(plan: Omit<NewSchedule, "suiteFile">): Promise<DescribedSchedule>;
  /** Runs it now, in this process, and sends its digest. A step that cannot run is a result. */
  run(
    name: string,
    options?: { readonly signal?: AbortSignal; readonly onProgress?: (done: number, total: number) => void },
  ): Promise<DescribedSchedule>;
  pause(name: string): Promise<DescribedSchedule>;
  resume(name: string): Promise<DescribedSchedule>;
  remove(name: string): Promise<void>;
}

const PLAN = z.strictObject({
  name: z.string(),
  cron: z.string(),
  timeZone: z.string().optional(),
  suite: z.string().optional(),
  repeat: z.number().optional(),
  catalog: z.boolean().optional(),
  checks: z.boolean().optional(),
});

export function schedulesFor(use: <T>(work: (workspace: Workspace) => Promise<T>) => Promise<T>): Schedules {
  const pausing = (paused: boolean) => (name: string) =>
    use(async (workspace) => showSchedule(workspace, (await pauseSchedule(workspace, name, paused)).id));
  return {
    list: () => use(listSchedules),
    add: (given) =>
      use(async (workspace) => {
        const { data, error } = PLAN.safeParse(given);
        if (!data) throw new InputError("usage", `The schedule is not valid. ${z.prettifyError(error)}`);
        return showSchedule(workspace, (await addSchedule(workspace, { ...data, suiteFile: data.suite })).id);
      }),
    run: (name, { signal, onProgress } = {}) =>
      use(async (workspace) => {
        await runScheduleNow(workspace, name, { signal, onProgress });
        return showSchedule(workspace, name);
      }),
    pause: pausing(true),
    resume: pausing(false),
    remove: (name) => use(async (workspace) => void (await removeSchedule(workspace, name))),
  };
}
