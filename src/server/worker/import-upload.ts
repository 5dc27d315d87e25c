import { join } from "node:path";
import { importCatalog } from "../../app/catalog/fill-catalog.js";
import type { Workspace } from "../../app/project/workspace.js";
import { forAnyone, type Remark } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import type { Task } from "./tasks.js";

const SAME_NAMES = forAnyone(
  "Check that the files describe this warehouse, and spell its tables and columns as it does.",
);

export async function importUpload(workspace: Workspace, task: Task & { kind: "import" }): Promise<Remark[]> {
  const paths = task.names.map((name) => join(task.folder, name));
  const { changes, unmatched, notes } = await importCatalog(workspace, paths, list(task.names));
  const warnings = notes.map((text): Remark => ({ tone: "warn", text }));
  const imported: Remark = { tone: "good", text: `Imported ${count(changes.length, "change")}.` };
  if (unmatched.length === 0 && changes.length === 0)
    return [
      { tone: "warn", text: "Nothing changed: the files say nothing that the catalog does not say already." },
      ...warnings,
    ];
  if (unmatched.length === 0) return [imported, ...warnings];
  const left = `Left out ${count(unmatched.length, "name")} that the catalog lacks, such as ${unmatched[0]?.name}.`;
  if (changes.length > 0) return [imported, { tone: "warn", text: left, step: SAME_NAMES }, ...warnings];
  return [{ tone: "warn", text: `Nothing was imported. ${left}`, step: SAME_NAMES }, ...warnings];
}
