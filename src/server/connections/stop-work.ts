import { StoredJobs } from "../../jobs/stored-jobs.js";
import type { Store } from "../../store/store.js";

/** A run, a heal or a proof that is under way has its connections open, and would go on using one that is gone. */
export async function stopWork(store: Store, affects: (kind: string) => boolean = () => true): Promise<void> {
  const jobs = new StoredJobs<{ readonly kind: string }>(store);
  for (const { id, task, status, run } of [...(await jobs.unfinished("long")), ...(await jobs.unfinished("proof"))])
    if (affects(task.kind) && (status === "running" || run !== null)) await jobs.update(id, { status: "cancelling" });
}
