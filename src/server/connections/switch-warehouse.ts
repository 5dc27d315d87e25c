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
import { requireConnection } from "./revisions.js";
import { stopWork } from "./stop-work.js";
import { driftOf, failure, warehouseRemark } from "./test-connection.js";

type Given = Connections["warehouse"];

const warning = (text: string): Remark => ({ tone: "warn", text });

/**
 * Takes up the warehouse that a user has given, if it has tables to read, and brings the catalog in step. The embedded
 * catalog follows while DataHub is in use too, so that it is right whenever DataHub is removed.
 */
export async function followWarehouse(site: Site, id: string, actor: string): Promise<Remark[]> {
  const own = await site.connections(id);
  const candidate = own?.candidate;
  const follow = async (workspace: Workspace): Promise<Remark[]> => {
    const { remark, usable } = await checkWarehouse(workspace).then(
      (checked) => ({ remark: warehouseRemark(checked), usable: checked.status === "ok" || checked.status === "warn" }),
      (error: unknown) => ({ remark: failure(error), usable: false }),
    );
    if (own && candidate && !(await settle(site, id, actor, candidate, usable))) {
      const still = hasWarehouse(own) ? `The warehouse is still ${own.warehouse.label}.` : "It was not saved.";
      return usable
        ? [warning("Another warehouse was given meanwhile.")]
        : [remark, { tone: remark.tone, text: still }];
    }
    if (!usable) return [remark];
    // The project's own file may name DataHub.
    if (!workspace.catalog.sync) return [remark, ...(await driftOf(workspace))];
    const { tables, columns, notes } = await syncCatalog(workspace);
    const text = `The catalog has ${count(tables, "table")} and ${count(columns, "column")}.`;
    const inUse: Remark[] = own?.datahub ? await site.withWorkspace(id, actor, driftOf) : [{ tone: "good", text }];
    return [remark, ...inUse, ...[...(candidate?.notes ?? []), ...notes].map(warning)];
  };
  return site.withWorkspace(id, actor, follow, { datahub: null, ...(candidate && { warehouse: candidate }) });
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
export async function removeWarehouse(site: Site, id: string, actor: string, revision?: string): Promise<void> {
  let gone: (Given | undefined)[] = [];
  await site.changeConnections(id, actor, (old) => {
    requireConnection(old, "warehouse", revision);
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
