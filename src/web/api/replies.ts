import { z } from "zod";
import type { Workspace } from "../../app/project/workspace.js";
import { withStep } from "../../core/errors.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import { enqueue, type Task } from "../../server/worker/tasks.js";

export const page = z.coerce.number().int().min(1).max(1e6).default(1).describe("Of 50 items");

export async function showJob({ store }: Workspace, id: string) {
  const { outcome, ...job } = await new StoredJobs<Task>(store).get(id);
  return {
    ...job,
    status: outcome?.code ? ("failed" as const) : job.status,
    notes: (outcome?.notes ?? []).map((note, i, { length }) =>
      i === length - 1 ? withStep(note, outcome?.step) : note,
    ),
    code: outcome?.code ?? null,
  };
}

export async function start(workspace: Workspace, task: Task) {
  return showJob(workspace, await enqueue(workspace.store, workspace.place.actor, task));
}
