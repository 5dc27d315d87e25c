import { count } from "../core/prose.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";
import { SuiteShelf } from "../suites/suite-shelf.js";
import { syncCatalog } from "./catalog.js";
import { testConnection } from "./connect.js";
import type { Connections } from "./connections.js";
import { findSample, SAMPLE_SUITE, sampleFile } from "./samples.js";
import { type Site, UPLOADS } from "./site.js";

/** Takes up the warehouse that a user has given, if it opens, and brings the catalog in step. */
export async function followWarehouse(site: Site, id: string, actor: string): Promise<string[]> {
  const { candidate } = (await site.connections(id)) ?? {};
  if (candidate) await takeUp(site, id, actor, candidate);
  const own = await site.connections(id);
  return site.withWorkspace(id, actor, async (workspace) => {
    const found = await testConnection(workspace, "warehouse");
    if (own?.sample && own.warehouse.path !== sampleFile(findSample(undefined))) {
      await forgetSample(workspace.store);
      await site.changeConnections(id, () => ({ sample: false }));
    }
    if (workspace.settings.datahub) return found;
    const { tables, columns, notes } = await syncCatalog(workspace);
    return [...found, `The catalog has ${count(tables, "table")} and ${count(columns, "column")}.`, ...notes];
  });
}

async function takeUp(site: Site, id: string, actor: string, candidate: Connections["warehouse"]): Promise<void> {
  let unused = candidate;
  let works = false;
  try {
    await site.withWorkspace(id, actor, (workspace) => testConnection(workspace, "warehouse"), {
      warehouse: candidate,
    });
    works = true;
  } finally {
    await site.changeConnections(id, (old) => {
      if (works) unused = old.warehouse;
      // Another may have been given meanwhile.
      const settled = JSON.stringify(old.candidate) === JSON.stringify(candidate);
      return { ...(works && { warehouse: candidate }), ...(settled && { candidate: undefined }) };
    });
    const [top, upload] = unused.path?.split("/") ?? [];
    if (top === UPLOADS && upload) await site.files(id).remove(`${UPLOADS}/${upload}`);
  }
}

/** Whether each table holds facts, gaps or lessons, which would be taken for those of the user's own tables of the same names. */
const ABOUT_THE_SAMPLE: Readonly<Record<Exclude<keyof Tables, "workspaces" | "accounts">, boolean>> = {
  ...{ catalog_facts: true, catalog_history: true, catalog_nodes: true, catalog_states: true, contexts: true },
  ...{ runs: true, run_questions: true, attempts: true, latest_answers: true, run_claims: true, catalog_sources: true },
  ...{
    run_digests: true,
    run_results: true,
    proposals: true,
    memory: true,
    impacts: true,
    incidents: true,
    outbox: true,
  },
  ...{ sessions: false, members: false, invitations: false, api_tokens: false, files: false, jobs: false },
  ...{ suites: false, suite_questions: false, datahub_writes: false, audit: false, leases: false },
};

function forgetSample(store: Store): Promise<void> {
  return store.transaction(async (inside) => {
    for (const table of Object.keys(ABOUT_THE_SAMPLE) as (keyof typeof ABOUT_THE_SAMPLE)[])
      if (ABOUT_THE_SAMPLE[table])
        await inside.db.deleteFrom(table).where("workspace_id", "=", inside.workspaceId).execute();
    const shelf = new SuiteShelf(inside);
    for (const suite of await shelf.list()) if (suite.name === SAMPLE_SUITE) await shelf.remove(suite);
  });
}
