import { basename, resolve } from "node:path";
import { keptModels } from "../../catalog/ossie/kept-models.js";
import type { OssieFile } from "../../catalog/ossie/model.js";
import { toldBy } from "../../catalog/ossie/ossie-entries.js";
import { toOssie } from "../../catalog/ossie/to-ossie.js";
import { loadSources } from "../../catalog/sources/source-rows.js";
import type { Workspace } from "../project/workspace.js";
import { schemaFor } from "./fill-catalog.js";

/** The catalog as Apache Ossie's semantic models, with notes of what had to be left out. */
export async function exportOssie(workspace: Workspace): Promise<{ file: OssieFile; notes: string[] }> {
  const { catalog, store, place, dialect } = workspace;
  const kept = keptModels(await loadSources(store));
  const defaultSchema = await schemaFor(
    workspace,
    kept.flatMap((model) => toldBy(model, dialect)),
  );
  return toOssie(await catalog.read(), kept, {
    name: basename(resolve(place.dir)) || "catalog",
    dialect,
    defaultSchema,
  });
}
