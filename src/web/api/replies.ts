import { z } from "zod";
import { enqueue, type Task } from "../../app/tasks.js";
import type { Workspace } from "../../app/workspace.js";
import type { Page } from "../../core/page.js";
import { JobLog } from "../../jobs/job-log.js";

export const page = z.coerce.number().int().min(1).max(1e6).default(1).describe("Of 50 items");

export async function showJob({ store }: Workspace, id: string) {
  const { outcome, ...job } = await new JobLog<Task>(store).get(id);
  return {
    ...job,
    status: outcome?.code ? ("failed" as const) : job.status,
    notes: outcome?.notes ?? [],
    code: outcome?.code ?? null,
  };
}

export async function start(workspace: Workspace, task: Task) {
  return showJob(workspace, await enqueue(workspace.store, workspace.place.actor, task));
}

export async function each<From, To>({ items, more }: Page<From>, change: (item: From) => To | Promise<To>) {
  const changed: To[] = [];
  for (const item of items) changed.push(await change(item));
  return { items: changed, more };
}
