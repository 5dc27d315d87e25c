import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initProject } from "../../src/app/project/init.js";
import { withWorkspace } from "../../src/app/project/workspace.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { openCopy } from "./copy.js";
import { columnsOf, experiment } from "./experiment.js";

export async function inScratch(work) {
  const dir = mkdtempSync(join(tmpdir(), "metamend-lineage-"));
  return work(dir).finally(() => rmSync(dir, { recursive: true, force: true }));
}

/** A new project on a DuckDB file, and a copy of that file to change. */
export function onWarehouse(path, database, work) {
  return inScratch(async (dir) => {
    const place = { dir, env: {}, actor: "bench" };
    await initProject(place, path);
    const copy = await openCopy(path, database);
    return withWorkspace(place, (workspace) => work(workspace, copy)).finally(copy.close);
  });
}

/** The views that a folder's `build.sql` makes. `pick` chooses among the tables' columns. */
export function viewsCase(folder, { pick = (all) => all, ...options } = {}) {
  return inScratch(async (dir) => {
    const path = join(dir, "world.duckdb");
    await runScript("duckdb", path, readFileSync(join(folder, "build.sql"), "utf8"));
    return onWarehouse(path, "world", (workspace, copy) => {
      const sources = pick(columnsOf(copy.relations.filter(({ isView }) => !isView)));
      return experiment({ workspace, copy, sources, built: copy.relations.filter(({ isView }) => isView) }, options);
    });
  });
}
