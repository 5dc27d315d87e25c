import type { Catalog } from "../catalog/catalog.js";
import { type Change, describeFact } from "../catalog/facts.js";
import { matchEntries, type Unmatched } from "../catalog/import/match-entries.js";
import { readEntries } from "../catalog/import/read-entries.js";
import { InputError } from "../core/errors.js";
import { list } from "../core/prose.js";
import type { Workspace } from "./workspace.js";

export interface Synced {
  readonly tables: number;
  readonly columns: number;
  readonly changes: readonly Change[];
  readonly notes: readonly string[];
}

export async function syncCatalog(workspace: Workspace): Promise<Synced> {
  const { tables, notes } = await (await workspace.warehouse()).schema();
  const changes = await workspace.catalog.sync(tables, workspace.place.actor);
  const columns = tables.reduce((sum, table) => sum + table.columns.length, 0);
  return { tables: tables.length, columns, changes, notes };
}

export interface Imported {
  readonly changes: readonly Change[];
  /** Names in the files that the catalog does not have. What the files say about them was left out. */
  readonly unmatched: readonly Unmatched[];
  readonly notes: readonly string[];
}

/** All the files are read before anything is written, and then written in one transaction. */
export async function importCatalog(
  { catalog, settings, place }: Workspace,
  paths: readonly string[],
): Promise<Imported> {
  const limit = {
    megabytes: settings.limits.importMegabytes,
    advice: "Raise limits.importMegabytes in metamend.yaml.",
  };
  const entries = paths.flatMap((path) => readEntries(path, limit));
  const { facts, unmatched } = matchEntries(entries, await catalog.read(), settings.warehouse === undefined);
  const { changes, kept } = await catalog.import(facts, { from: paths.join(", "), actor: place.actor });
  const notes =
    kept.length > 0 ? [`Kept the approved ${list(kept.map(describeFact))} in place of the imported text.`] : [];
  return { changes, unmatched, notes };
}

/** The catalog, for work that needs tables in it. */
export async function readFilledCatalog(workspace: Workspace): Promise<Catalog> {
  const catalog = await workspace.catalog.read();
  if (catalog.tables.length > 0) return catalog;
  throw new InputError(
    "empty_catalog",
    'The catalog has no tables. Fill it from the warehouse with "metamend catalog sync".',
  );
}
