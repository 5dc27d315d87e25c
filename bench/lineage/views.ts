import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initProject } from "../../src/app/project/init.js";
import { withWorkspace } from "../../src/app/project/workspace.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { openCopy } from "./copy.js";
import { columnsOf, experiment, reviewer } from "./experiment.js";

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
    return onWarehouse(path, "world", async (workspace, copy) => {
      const [[text]] =
        await copy.rows(`SELECT lower(string_agg(sql)) FROM (SELECT sql FROM duckdb_views() WHERE NOT internal
        UNION ALL SELECT macro_definition FROM duckdb_functions() WHERE NOT internal)`);
      // A table whose name is in no view and no macro can change nothing.
      const read = copy.relations.filter(({ isView, name }) => !isView && text?.includes(name.toLowerCase()));
      const built = copy.relations.filter(({ isView }) => isView);
      return experiment({ review: await reviewer(workspace), copy, sources: pick(columnsOf(read)), built }, options);
    });
  });
}
