import type { Catalog } from "../../catalog/catalog.js";
import { MetamendError, OutageError } from "../../core/errors.js";
import { Privacy } from "../../privacy/privacy.js";
import { TypedNames } from "../../privacy/typed-names.js";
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

/** The warehouse is opened once a text needs it. A workspace that has none has no column to look in. */
export function typedNames(workspace: Workspace, catalog: Catalog, privacy: Privacy): TypedNames {
  const { warehouse, limits } = workspace.settings;
  const open = () =>
    workspace.warehouse().catch((error: unknown) => {
      if (!(error instanceof MetamendError)) throw error;
      const problem = `The text may hold a person's name, and that cannot be checked. ${error.problem}`;
      throw new OutageError("warehouse_unavailable", problem, error.step);
    });
  return new TypedNames(
    warehouse === undefined ? { ...catalog, tables: [] } : catalog,
    privacy,
    open,
    limits.probeSeconds,
  );
}
