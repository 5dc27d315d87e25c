import type { Catalog } from "../../catalog/catalog.js";
import { MetamendError } from "../../core/errors.js";
import { Privacy } from "../../privacy/privacy.js";
import type { Workspace } from "./workspace.js";

/** For work that can do without the warehouse. If it does not answer, more is withheld. */
export async function openPrivacy(workspace: Workspace, catalog: Catalog): Promise<Privacy> {
  try {
    return await Privacy.on(await workspace.warehouse(), catalog, workspace.settings.privacy);
  } catch (error) {
    if (!(error instanceof MetamendError)) throw error;
    return new Privacy(catalog, workspace.settings.privacy, workspace.dialect);
  }
}
