import type { Catalog } from "../../catalog/catalog.js";
import { groupBy } from "../../core/collections.js";
import { inSetup, MetamendError, OutageError, withStep } from "../../core/errors.js";
import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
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

/** Names each column that is personal only for where its values come from. Empty if there is none. */
export function copiesNote({ settings, dialect, audience }: Workspace, catalog: Catalog): string[] {
  if (!catalog.copies) return [];
  const privacy = new Privacy(catalog, settings.privacy, dialect);
  const copies = catalog.tables.flatMap(({ name: table, columns }) =>
    columns.flatMap(({ name: column }) => {
      const source = privacy.copiedFrom(table, column);
      return source ? { name: targetName({ table, column }), source: targetName(source) } : [];
    }),
  );
  const groups = [...groupBy(copies, ({ source }) => source)].map(
    ([source, own]) => `${list(own.map(({ name }) => name))}, from ${source}`,
  );
  const step = inSetup("Name any that is not, or its source, in privacy.except.", "Their values are not shown.");
  const note = `Personal, since the values come from a personal column: ${groups.join("; ")}.`;
  return copies.length > 0 ? [withStep(note, step, audience)] : [];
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
