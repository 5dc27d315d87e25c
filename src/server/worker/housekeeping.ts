import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { notify } from "../../app/incidents/notify.js";
import { pruneRuns } from "../../runs/stored/retention.js";
import { Store } from "../../store/store.js";
import { type Site, UPLOADS } from "../site.js";

// What is done now and then, for every workspace.

const DAY = 86_400_000;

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

/** Removes this machine's copies of the uploads that another machine has removed. */
export async function dropStaleCopies(site: Site): Promise<void> {
  for (const id of site.postgres ? await workspaces(site.db) : []) {
    const [folder, files] = [join(site.folder(id), UPLOADS), site.files(id)];
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      // An upload's name starts with its time. A new one may still be on its way into the store.
      const old = Date.now() - Number.parseInt(name, 10) > DAY;
      if (old && !(await files.has(`${UPLOADS}/${name}`))) await files.remove(`${UPLOADS}/${name}`);
    }
  }
}
