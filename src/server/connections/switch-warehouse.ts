import { syncCatalog } from "../../app/catalog/fill-catalog.js";
import type { Remark } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { type Site, UPLOADS } from "../site.js";
import type { Connections } from "./connections.js";
import { testConnection } from "./test-connection.js";

/** Takes up the warehouse that a user has given, if it opens, and brings the catalog in step. */
export async function followWarehouse(site: Site, id: string, actor: string): Promise<Remark[]> {
  const { candidate } = (await site.connections(id)) ?? {};
  if (candidate) await takeUp(site, id, actor, candidate);
  return site.withWorkspace(id, actor, async (workspace) => {
    const found = await testConnection(workspace, "warehouse");
    if (!workspace.catalog.sync) return found;
    const { tables, columns, notes } = await syncCatalog(workspace);
    const text = `The catalog has ${count(tables, "table")} and ${count(columns, "column")}.`;
    return [...found, { tone: "good", text }, ...notes.map((text): Remark => ({ tone: "warn", text }))];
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
