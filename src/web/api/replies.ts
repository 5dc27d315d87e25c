import { z } from "zod";
import { PROJECT_WORKSPACE, type Workspace } from "../../app/project/workspace.js";
import type { Audience } from "../../core/errors.js";
import { StoredJobs, toldTo } from "../../jobs/stored-jobs.js";
import { enqueue, type Task } from "../../server/worker/tasks.js";
import type { UpkeepOutcome } from "../../server/worker/upkeep.js";

export const page = z.coerce.number().int().min(1).max(1e6).default(1).describe("Of 50 items");

/** The command line reaches only the project's own workspace. */
export function apiAudience(workspace: string | undefined): Audience {
  return workspace === PROJECT_WORKSPACE ? "terminal" : "member";
}

export async function showJob({ store }: Workspace, id: string) {
  const { outcome, ...job } = toldTo(apiAudience(store.workspaceId), await new StoredJobs<Task>(store).get(id));
  return {
    ...job,
    status: outcome?.code ? ("failed" as const) : job.status,
    notes: outcome?.notes ?? [],
    remarks: outcome?.remarks ?? [],
    proposals: (outcome as UpkeepOutcome | null)?.proposals ?? [],
    code: outcome?.code ?? null,
  };
}

export async function start(workspace: Workspace, task: Task) {
  return showJob(workspace, await enqueue(workspace.store, workspace.place.actor, task));
}
