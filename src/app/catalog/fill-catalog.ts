import { basename } from "node:path";
import type { Catalog } from "../../catalog/catalog.js";
import { saveViews } from "../../catalog/embedded/node-rows.js";
import { type Change, describeFact, type FactKey } from "../../catalog/facts.js";
import type { Told } from "../../catalog/import/entry.js";
import type { Unmatched } from "../../catalog/import/match-entries.js";
import { repeatsNames } from "../../catalog/import/match-tables.js";
import { viewLineage } from "../../catalog/lineage/views.js";
import { withoutRecords } from "../../catalog/records.js";
import { InputError, inSetup, MetamendError, type Step, withStep } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { tagsForRenames } from "../../privacy/renames.js";
import { copiesNote } from "../project/open-privacy.js";
import { importLimit } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";

const FACTS_NAMED = 8;

/** For work that the catalog cannot do. */
export function notEmbedded(instead: string, step?: Step): InputError {
  return new InputError("not_embedded", `This project's catalog is DataHub. ${instead}`, step);
}

export interface Synced {
  readonly tables: number;
  readonly columns: number;
  readonly changes: readonly Change[];
  readonly notes: readonly string[];
}

export async function syncCatalog(workspace: Workspace): Promise<Synced> {
  const schema = await (await workspace.warehouse()).schema();
  const { tables } = schema;
  const { catalog } = workspace;
  if (!catalog.sync) throw notEmbedded("Its own ingestion keeps its schema.");
  const tags = tagsForRenames(await catalog.read(), tables, workspace.settings.privacy);
  const { changes, overruled } = await catalog.sync(tables, workspace.place.actor, tags);
  await saveViews(workspace.store, viewLineage(schema, workspace.dialect));
  const columns = tables.reduce((sum, table) => sum + table.columns.length, 0);
  const names = list(tags.map(({ table, column }) => `${table}.${column}`));
  const renamed = withStep(
    `Tagged as personal, since a personal column went and may have been renamed: ${names}.`,
    inSetup("Name any that is not in privacy.except.", "Their values are not shown."),
    workspace.audience,
  );
  const notes = [...schema.notes, ...(names ? [renamed] : []), ...overruledNote(overruled)];
  return { tables: tables.length, columns, changes, notes };
}

export interface Imported {
  readonly changes: readonly Change[];
  /** Names in the files that the catalog does not have. What the files say about them was left out. */
  readonly unmatched: readonly Unmatched[];
  readonly notes: readonly string[];
}

/** All the files are read before anything is written, and then written in one transaction. */
export async function importCatalog(workspace: Workspace, paths: readonly string[], from?: string): Promise<Imported> {
  const { catalog, settings, place, platform, dialect } = workspace;
  if (!catalog.import)
    throw notEmbedded("Files are imported only into the embedded catalog.", {
      sentence: 'Import into a project without it, and ingest its "catalog export --datahub".',
      web: "Ingest them into DataHub instead.",
    });
  // Every run loads this file, and few need the readers of each format.
  const { readEntries } = await import("../../catalog/import/read-entries.js");
  const { collidingTables, matchEntries } = await import("../../catalog/import/match-entries.js");
  const { IMPORT_WORDING } = await import("../../claims/import-wording.js");
  const { entries, notes } = await readEntries(paths, { limit: importLimit(settings), platform, dialect });
  const { unmatched, ...imports } = matchEntries(entries, await catalog.read(), {
    create: settings.warehouse === undefined,
    defaultSchema: await schemaFor(workspace, entries),
    dialect,
    wording: IMPORT_WORDING,
  });
  const files = from ?? list(paths.map((path) => basename(path)));
  const by = { from: from ?? paths.join(", "), files, actor: place.actor };
  const { changes, kept, overruled } = await catalog.import(imports, by);
  const colliding = settings.warehouse === undefined ? collidingTables(entries) : [];
  if (colliding.length > 0) {
    notes.push(
      `Several files describe ${list(colliding)} with different columns, and each name became one table. Give each database its own project.`,
    );
  }
  if (kept.length > 0) notes.push(`Kept the ${named(kept)}, which is later than the imported text.`);
  return {
    changes,
    unmatched,
    notes: [...notes, ...overruledNote(overruled), ...copiesNote(workspace, await catalog.read())],
  };
}

/** The default schema, where it takes that to match the entries' tables. */
export async function schemaFor(workspace: Workspace, entries: readonly Told[]): Promise<string | undefined> {
  return repeatsNames(entries) ? defaultSchema(workspace).catch(unreachable) : undefined;
}

/** An import needs no warehouse. Without its word on the schema, the columns tell two tables of one name apart. */
function unreachable(error: unknown): undefined {
  if (!(error instanceof MetamendError)) throw error;
}

function overruledNote(facts: readonly FactKey[]): string[] {
  const note = `Approved words gave way to a later text in the ${named(facts)}. The catalog's history has them.`;
  return facts.length > 0 ? [note] : [];
}

function named(facts: readonly FactKey[]): string {
  const more = facts.length - FACTS_NAMED;
  return list([...facts.slice(0, FACTS_NAMED).map(describeFact), ...(more > 0 ? [count(more, "other text")] : [])]);
}

/** The schema of the tables whose names have none. */
export async function defaultSchema(workspace: Workspace): Promise<string | undefined> {
  if (workspace.settings.warehouse === undefined) return undefined;
  return (await (await workspace.warehouse()).schema()).defaultSchema ?? undefined;
}

/** The catalog, for work that needs tables in it. */
export async function readFilledCatalog({ catalog }: Pick<Workspace, "catalog">): Promise<Catalog> {
  const value = withoutRecords(await catalog.read());
  if (value.tables.length > 0) return value;
  const problem = "The catalog has no tables for this warehouse.";
  const step = {
    command: "catalog sync",
    sentence: "Fill it from the warehouse with {}.",
    operator: "Read the warehouse's schema under Settings.",
    web: "Connect a warehouse, or read its schema again under Settings.",
  };
  throw new InputError("empty_catalog", problem, catalog.advice?.empty ?? step);
}
