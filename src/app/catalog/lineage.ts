import type { Catalog } from "../../catalog/catalog.js";
import { loadViews, saveViews } from "../../catalog/embedded/node-rows.js";
import type { AssetGraph } from "../../catalog/lineage/graph.js";
import { viewLineage } from "../../catalog/lineage/views.js";
import { MetamendError, type Step, withStep } from "../../core/errors.js";
import { list, shorten } from "../../core/prose.js";
import type { Workspace } from "../project/workspace.js";

const SYNC_LATER: Step = {
  command: "catalog sync",
  sentence: "Once it opens, run {}.",
  web: "Once it opens, read its schema again under Settings.",
};

/** The catalog's lineage, with that of the warehouse's views, and what the user should know is missing from it. */
export async function lineageOf(
  workspace: Workspace,
  catalog: Catalog,
): Promise<{ graph: AssetGraph; notes: string[] }> {
  const views = catalog.tables.flatMap(({ kind, name }) => (kind === "view" ? name : []));
  const traces = workspace.catalog.sync && workspace.settings.warehouse !== undefined;
  const notes = traces && views.length > 0 ? await traceViews(workspace, views) : [];
  return { graph: await workspace.catalog.graph(), notes };
}

/** A sync keeps what the views read. The warehouse is opened only where no sync has. */
async function traceViews(workspace: Workspace, views: readonly string[]): Promise<string[]> {
  let known = await loadViews(workspace.store);
  if (known.length === 0) {
    try {
      known = viewLineage(await (await workspace.warehouse()).schema(), workspace.dialect);
    } catch (error) {
      if (!(error instanceof MetamendError)) throw error;
      const problem = `What the warehouse's views read is not known. ${error.toldTo(workspace.audience)}`;
      return [withStep(problem, SYNC_LATER, workspace.audience)];
    }
    await saveViews(workspace.store, known);
  }
  const hidden = new Set(known.flatMap(({ view, links }) => (links === null ? view : [])));
  const names = shorten(list(views.filter((view) => hidden.has(view))), 300);
  return names ? [`The definition of ${names} could not be seen or followed, so anything may be read there.`] : [];
}
