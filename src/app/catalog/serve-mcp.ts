import { CatalogVisits, type ServedToAgent } from "../../agent/catalog-visits.js";
import type { Catalog } from "../../catalog/catalog.js";
import { type Listening, listen } from "../../mcp/http.js";
import { type CurrentCatalog, ServedCatalog } from "../../mcp/served-catalog.js";
import type { Workspace } from "../project/workspace.js";

function served({ catalog, platform = "metamend" }: Workspace, read: Catalog): ServedCatalog {
  const location = { platform, environment: catalog.location?.environment ?? "PROD" };
  return new ServedCatalog(read, location, (table) => catalog.related(table));
}

/** Serves one state of the catalog. */
export async function serveSnapshot(
  workspace: Workspace,
  catalog: Catalog,
  visits = new CatalogVisits(),
): Promise<Listening & ServedToAgent & { used(): boolean }> {
  let snapshot: ServedCatalog | undefined;
  const current = async (): Promise<ServedCatalog> => {
    snapshot ??= served(workspace, catalog);
    return snapshot;
  };
  return {
    ...(await listen(current, 0, (id) => visits.reached(id, catalog))),
    visits,
    used: () => snapshot !== undefined,
  };
}

/** The catalog as it changes, for a server that runs for long. */
export function liveCatalog(workspace: Workspace): CurrentCatalog {
  let latest: Promise<ServedCatalog> | undefined;
  const forget = (): void => {
    latest = undefined;
  };
  return () => {
    if (latest) return latest;
    latest = workspace.catalog.read().then((catalog) => served(workspace, catalog));
    latest.then(() => setTimeout(forget, workspace.catalog.freshSeconds * 1000).unref(), forget);
    return latest;
  };
}
