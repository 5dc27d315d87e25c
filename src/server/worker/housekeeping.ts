import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { notify } from "../../app/incidents/notify.js";
import { MetamendError } from "../../core/errors.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import { pruneRuns } from "../../runs/stored/retention.js";
import { Store } from "../../store/store.js";
import { dropOldCaches, uploadBehind } from "../connections/copies.js";
import { LOGS, type Site, UPLOADS } from "../site.js";
import { uploadOf } from "./run-task.js";
import type { Task } from "./tasks.js";

// What is done now and then, for every workspace.

const DAY = 86_400_000;
/** The server ends a request after this long. */
const LONGEST_UPLOAD = 3_600_000;

async function workspaces(db: Store["db"]): Promise<string[]> {
  return (await db.selectFrom("workspaces").select("id").execute()).map(({ id }) => id);
}

export async function sendNotices(site: Site, onError: (error: unknown) => void): Promise<void> {
  const unsent = site.db.selectFrom("outbox").where("sent_at", "is", null);
  for (const { workspace_id } of await unsent.select("workspace_id").distinct().execute())
    await site.withWorkspace(workspace_id, site.project.place.actor, notify).catch(onError);
}

/** Gives the ids of the runs that went. */
export async function pruneAll(db: Store["db"], days: number, dryRun = false): Promise<string[]> {
  const runs: string[][] = [];
  for (const id of await workspaces(db)) runs.push(await pruneRuns(new Store(db, id), days, dryRun));
  return runs.flat();
}

/** Removes the uploads that nothing reads any more, such as those that another machine has replaced, and their caches. */
export async function dropStaleCopies(site: Site): Promise<void> {
  for (const id of await workspaces(site.db)) {
    const folder = join(site.folder(id), UPLOADS);
    if (!existsSync(folder)) continue;
    // Under another key its settings cannot be read, and nothing tells what is in use.
    const own = await site
      .connections(id)
      .catch((error: unknown) => (error instanceof MetamendError ? null : Promise.reject(error)));
    if (own === null) continue;
    const jobs = await new StoredJobs<Task>(site.store(id)).unfinished();
    const used = [
      uploadBehind(own?.warehouse),
      uploadBehind(own?.candidate),
      ...jobs.map(({ task }) => uploadOf(task)),
    ];
    for (const name of readdirSync(folder)) {
      // An upload's name starts with its time. A new one may still be arriving.
      const old = Date.now() - Number.parseInt(name, 10) > DAY;
      if (old && !used.includes(`${UPLOADS}/${name}`)) await site.files(id).remove(`${UPLOADS}/${name}`);
    }
    await dropOldCaches(site, id);
  }
}

/** A job deletes its own logs. These are what a crash left: before the job was queued, or as it ended. */
export async function dropLeftLogs(site: Site): Promise<void> {
  for (const id of await workspaces(site.db)) {
    const folder = join(site.folder(id), LOGS);
    if (!existsSync(folder)) continue;
    const used = (await new StoredJobs<Task>(site.store(id)).unfinished()).map(({ task }) => uploadOf(task));
    for (const name of readdirSync(folder))
      if (Date.now() - Number.parseInt(name, 10) > LONGEST_UPLOAD && !used.includes(`${LOGS}/${name}`))
        await site.files(id).remove(`${LOGS}/${name}`);
  }
}
