import { isDeepStrictEqual } from "node:util";
import { syncCatalog } from "../../app/catalog/fill-catalog.js";
import { checkWarehouse } from "../../app/connections/check-warehouse.js";
import type { Workspace } from "../../app/project/workspace.js";
import { saveViews } from "../../catalog/embedded/node-rows.js";
import { RefusedError, type Remark } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import type { Site } from "../site.js";
import { type Connections, hasWarehouse, NO_WAREHOUSE } from "./connections.js";
import { discard } from "./copies.js";
import { stopWork } from "./stop-work.js";
import { driftOf, failure, warehouseRemark } from "./test-connection.js";

type Given = Connections["warehouse"];

const warning = (text: string): Remark => ({ tone: "warn", text });

/**
 * Takes up the warehouse that a user has given, if it has tables to read, and brings the catalog in step. The embedded
 * catalog follows while DataHub is in use too, so that it is right whenever DataHub is removed.
 */
export async function followWarehouse(site: Site, id: string, actor: string): Promise<Remark[]> {
  const embedded = <T>(work: (workspace: Workspace) => Promise<T>, instead: Partial<Connections> = {}): Promise<T> =>
    site.withWorkspace(id, actor, work, { datahub: null, ...instead });
  const own = await site.connections(id);
  const candidate = own?.candidate;
  const { remark, usable } = await embedded(async (workspace) => {
    const checked = await checkWarehouse(workspace);
    return { remark: warehouseRemark(checked), usable: checked.status !== "fail" };
  }, candidate && { warehouse: candidate }).catch((error: unknown) => ({ remark: failure(error), usable: false }));
  if (own && candidate && !(await settle(site, id, actor, candidate, usable))) {
    const still = hasWarehouse(own) ? `The warehouse is still ${own.warehouse.label}.` : "It was not saved.";
    return usable ? [warning("Another warehouse was given meanwhile.")] : [remark, { tone: remark.tone, text: still }];
  }
  if (!usable) return [remark];
  const synced = await embedded(sync);
  const drift = await site.withWorkspace(id, actor, async (workspace) =>
    workspace.catalog.sync ? undefined : driftOf(workspace),
  );
  const notes = [...(candidate?.notes ?? []), ...(synced?.notes ?? [])].map(warning);
  if (drift || !synced) return [remark, ...(drift ?? []), ...notes];
  const text = `The catalog has ${count(synced.tables, "table")} and ${count(synced.columns, "column")}.`;
  return [remark, { tone: "good", text }, ...notes];
}

/** Nothing, in a project whose file names DataHub or no warehouse. */
async function sync(workspace: Workspace) {
  return workspace.catalog.sync && workspace.settings.warehouse !== undefined ? syncCatalog(workspace) : undefined;
}

/** Ends a candidate's wait, unless another has taken its place. Gives whether it is now the warehouse. */
async function settle(site: Site, id: string, actor: string, candidate: Given, usable: boolean): Promise<boolean> {
  const { notes: _, ...warehouse } = candidate;
  let [taken, unused] = [false, candidate];
  await site.changeConnections(id, actor, (old) => {
    if (!isDeepStrictEqual(old.candidate, candidate)) return {};
    if (usable) [taken, unused] = [true, old.warehouse];
    return { candidate: undefined, ...(usable && { warehouse }) };
  });
  // A new password or account is for the same data.
  if (taken && (unused.path !== undefined || unused.label !== candidate.label)) await stopWork(site.store(id));
  await discard(site, id, unused);
  return taken;
}

/** After a job that was to try a candidate has ended. One that was cancelled must not be taken up by a later job. */
export async function dropCandidate(site: Site, id: string, job: string): Promise<void> {
  const jobs = new StoredJobs<{ readonly kind: string }>(site.store(id));
  const { status, actor } = await jobs.get(job);
  if (status === "done") return;
  const { candidate } = (await site.connections(id)) ?? {};
  const waiting = await jobs.unfinished();
  if (candidate && !waiting.some(({ task }) => task.kind === "sync")) await settle(site, id, actor, candidate, false);
}

/** Forgets the warehouse and removes its files. What the catalog says of its tables returns if they do. */
export async function removeWarehouse(site: Site, id: string, actor: string): Promise<void> {
  let gone: (Given | undefined)[] = [];
  await site.changeConnections(id, actor, (old) => {
    gone = [old.warehouse, old.candidate];
    if (old.datahub && !old.datahub.platform) {
      const problem = "DataHub takes its platform from this warehouse. Remove DataHub first, or fill in its Platform.";
      throw new RefusedError("datahub_needs_platform", problem);
    }
    return { warehouse: NO_WAREHOUSE, candidate: undefined };
  });
  await stopWork(site.store(id));
  for (const warehouse of gone) await discard(site, id, warehouse);
  await site.withWorkspace(
    id,
    actor,
    async ({ catalog, store }) => {
      await catalog.sync?.([], actor);
      await saveViews(store, []);
    },
    { datahub: null },
  );
}
