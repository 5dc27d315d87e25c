import type { Catalog } from "../../catalog/catalog.js";
import { toDataHubFile } from "../../catalog/datahub/files/export.js";
import type { LocationChoice } from "../../catalog/datahub/read/locate.js";
import { hasSchemas } from "../../catalog/datahub/urns.js";
import { InputError } from "../../core/errors.js";
import type { Workspace } from "../project/workspace.js";
import { defaultSchema, notEmbedded } from "./fill-catalog.js";

/** The whole catalog, for a file that can be edited and imported. */
export function exportWhole({ catalog }: Workspace): Promise<Catalog> {
  return catalog.handOut?.("export") ?? catalog.read();
}

export async function exportForDataHub(workspace: Workspace, choice: LocationChoice): Promise<object[]> {
  const { catalog } = workspace;
  if (!catalog.handOut) throw notEmbedded("There is nothing to export to it.");
  const { platform = workspace.platform, database, environment = "PROD" } = choice;
  if (platform === undefined)
    throw new InputError("usage", "This project has no warehouse, so give the datasets' --platform.");
  const schema = database !== undefined && hasSchemas(platform) ? await defaultSchema(workspace) : undefined;
  return toDataHubFile(await catalog.handOut("datahub"), { platform, database, schema, environment });
}
