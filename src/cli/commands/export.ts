import { exportForDataHub, exportForDbt, exportWhole } from "../../app/catalog/export.js";
import type { LocationChoice } from "../../app/project/locate-in-datahub.js";
import { toCatalogFile } from "../../catalog/import/catalog-file.js";
import { count } from "../../core/prose.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export function exportCatalog(
  session: Session,
  options: LocationChoice & { datahub?: boolean; dbt?: string },
): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    if (options.datahub) {
      const proposals = await exportForDataHub(workspace, options);
      session.emit(proposals, `${JSON.stringify(proposals, null, 2)}\n`);
    } else if (options.dbt === undefined) {
      const catalog = await exportWhole(workspace);
      session.emit(catalog, toCatalogFile(catalog));
    } else {
      const result = await exportForDbt(workspace, session.path(options.dbt));
      for (const { target, reason } of result.skipped) session.note(`Left out ${target}. ${reason}`);
      const { length } = result.files;
      session.note(
        length > 0
          ? `The patch changes ${count(length, "file")}. Apply it in the dbt project's folder with "patch -p1".`
          : "There is nothing to add to the dbt project.",
      );
      session.emit(result, result.patch);
    }
    return EXIT.ok;
  });
}
