import type { Catalog } from "../../catalog/catalog.js";
import type { Listening } from "../../mcp/http.js";
import { listen } from "../../mcp/http.js";
import { ServedCatalog } from "../../mcp/served-catalog.js";
import type { Workspace } from "../project/workspace.js";

/** How long a live server answers from one read. Reading all of DataHub for every tool call would be too slow. */
const FRESH_SECONDS = { embedded: 1, datahub: 60 };

function served(workspace: Workspace, catalog: Catalog): ServedCatalog {
  const environment = workspace.settings.datahub?.environment ?? "PROD";
  const location = { platform: workspace.platform ?? "metamend", database: undefined, schema: undefined, environment };
  return new ServedCatalog(catalog, location, (table) => workspace.catalog.related(table));
}

/** Serves one state of the catalog. */
export async function serveSnapshot(workspace: Workspace, catalog: Catalog): Promise<Listening & { used(): boolean }> {
  let snapshot: ServedCatalog | undefined;
  const current = async (): Promise<ServedCatalog> => {
    snapshot ??= served(workspace, catalog);
    return snapshot;
  };
  return { ...(await listen(current)), used: () => snapshot !== undefined };
}

/** The catalog as it changes, for a server that runs for long. */
export function liveCatalog(workspace: Workspace): () => Promise<ServedCatalog> {
  const seconds = FRESH_SECONDS[workspace.settings.datahub ? "datahub" : "embedded"];
  let latest: Promise<ServedCatalog> | undefined;
  return () => {
    latest ??= workspace.catalog.read().then(
      (catalog) => {
        setTimeout(forget, seconds * 1000).unref();
        return served(workspace, catalog);
      },
      (error: unknown) => {
        forget();
        throw error;
      },
    );
    return latest;
  };
  function forget(): void {
    latest = undefined;
  }
}
