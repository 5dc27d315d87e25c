import type { Catalog } from "../catalog/catalog.js";
import type { Location } from "../catalog/datahub/location.js";
import { NOTE_WORD } from "../catalog/datahub/notes.js";
import { EmbeddedCatalog } from "../catalog/embedded/embedded-catalog.js";
import { toDataHubFile } from "../catalog/export/datahub-file.js";
import { type Addition, type DbtPatch, dbtPatch } from "../catalog/export/dbt-patch.js";
import { additionOf, type Change, describeFact } from "../catalog/facts.js";
import { InputError } from "../core/errors.js";
import { defaultSchema, embeddedCatalog } from "./catalog.js";
import type { LocationChoice } from "./locate.js";
import type { Workspace } from "./workspace.js";

/** The whole catalog, for a file that can be edited and imported. */
export function exportWhole({ catalog }: Workspace): Promise<Catalog> {
  return catalog instanceof EmbeddedCatalog ? catalog.handOut("export") : catalog.read();
}

export async function exportForDataHub(workspace: Workspace, choice: LocationChoice): Promise<object[]> {
  const catalog = embeddedCatalog(workspace, "There is nothing to export to it.");
  const platform = choice.platform ?? workspace.platform;
  if (platform === undefined)
    throw new InputError("usage", "This project has no warehouse, so give the datasets' --platform.");
  // DataHub names a table database.schema.table, except where an engine has no schemas.
  const qualified = choice.database !== undefined && platform !== "mysql";
  const schema = qualified ? await defaultSchema(workspace) : undefined;
  const location: Location = {
    platform,
    database: choice.database,
    schema,
    environment: choice.environment ?? "PROD",
  };
  return toDataHubFile(await catalog.handOut("datahub"), location);
}

/** What reviewers approved for descriptions, wherever it landed, as a patch for a dbt project. */
export async function exportForDbt(workspace: Workspace, dir: string): Promise<DbtPatch> {
  const { proposals, settings } = workspace;
  const applied = (await proposals.list()).filter(({ kind, status }) => kind === "healing" && status === "applied");
  const changes = applied.flatMap((proposal) => proposal.changes);
  const describes = ({ kind, name }: Change): boolean =>
    kind === "description" || (kind === "document" && !!name?.startsWith(`${NOTE_WORD} note`));
  const additions = changes.filter(describes).flatMap((change): Addition[] => {
    const text = additionOf(change);
    return text && change.table !== null ? [{ table: change.table, column: change.column, text }] : [];
  });
  const others = changes.filter((change) => !describes(change) && ["term", "document", "owner"].includes(change.kind));
  const patch = dbtPatch(dir, additions, settings.datahub?.schema ?? (await defaultSchema(workspace)));
  const reason = "Only descriptions are exported to dbt.";
  return {
    ...patch,
    skipped: [...patch.skipped, ...others.map((change) => ({ target: describeFact(change), reason }))],
  };
}
