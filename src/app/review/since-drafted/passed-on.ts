import type { Catalog } from "../../../catalog/catalog.js";
import { changesBetween } from "../../../catalog/facts.js";
import { withoutRecords } from "../../../catalog/records.js";
import type { RunRecord } from "../../../runs/run.js";
import { loadCatalogState } from "../../../runs/stored/catalog-states.js";
import { changesSince } from "../../connections/changes.js";
import type { Workspace } from "../../project/workspace.js";

const SEARCHED = 20;

/** The ids of the questions that passed when this run's agent last answered them on just this catalog, and today's warehouse. */
export async function passedOn(workspace: Workspace, own: RunRecord, catalog: Catalog): Promise<Set<string>> {
  const { runs, store } = workspace;
  const verdicts = new Map<string, boolean>();
  for (const run of own.suite === null ? [own] : await runs.ofSuite(own.suite, SEARCHED)) {
    if (run.agent !== own.agent || run.catalogChanged || changesSince(workspace, run).length > 0) continue;
    const read = await loadCatalogState(store, run.catalogState);
    if (!read || changesBetween(withoutRecords(read), withoutRecords(catalog)).length > 0) continue;
    for (const { id, verdict } of (await runs.load(run.id)).results)
      if (!verdicts.has(id) && (verdict === "pass" || verdict === "fail")) verdicts.set(id, verdict === "pass");
  }
  return new Set([...verdicts].flatMap(([id, passed]) => (passed ? id : [])));
}
