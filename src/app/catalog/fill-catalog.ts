import type { Catalog } from "../../catalog/catalog.js";
import { EmbeddedCatalog } from "../../catalog/embedded/embedded-catalog.js";
import { saveViews } from "../../catalog/embedded/node-rows.js";
import { type Change, describeFact, type Fact, type FactKey } from "../../catalog/facts.js";
import { collidingTables, matchEntries, type Unmatched } from "../../catalog/import/match-entries.js";
import { repeatsNames } from "../../catalog/import/match-tables.js";
import { readEntries } from "../../catalog/import/read-entries.js";
import { viewLineage } from "../../catalog/lineage/views.js";
import { withoutRecords } from "../../catalog/records.js";
import { InputError, MetamendError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { tagsForRenames } from "../../privacy/renames.js";
import { importLimit } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";

const FACTS_NAMED = 8;

/** The catalog, for work that only the embedded one can do. */
export function embeddedCatalog({ catalog }: Workspace, instead: string): EmbeddedCatalog {
  if (catalog instanceof EmbeddedCatalog) return catalog;
  throw new InputError("not_embedded", `This project's catalog is DataHub. ${instead}`);
}

export interface Synced {
  readonly tables: number;
  readonly columns: number;
  readonly changes: readonly Change[];
  readonly notes: readonly string[];
}

export async function syncCatalog(workspace: Workspace): Promise<Synced> {
  const schema = await (await workspace.warehouse()).schema();
  const { tables, notes } = schema;
  const catalog = embeddedCatalog(workspace, "Its own ingestion keeps its schema.");
  const tags = tagsForRenames(await catalog.read(), tables, workspace.settings.privacy);
  const { changes, overruled } = await catalog.sync(tables, workspace.place.actor, tags);
  await saveViews(workspace.store, viewLineage(schema, workspace.dialect));
  const columns = tables.reduce((sum, table) => sum + table.columns.length, 0);
  return {
    tables: tables.length,
    columns,
    changes,
    notes: [...notes, ...renamedNote(tags), ...overruledNote(overruled)],
  };
}

export interface Imported {
  readonly changes: readonly Change[];
  /** Names in the files that the catalog does not have. What the files say about them was left out. */
  readonly unmatched: readonly Unmatched[];
  readonly notes: readonly string[];
}

/** All the files are read before anything is written, and then written in one transaction. */
export async function importCatalog(
  workspace: Workspace,
  paths: readonly string[],
  from: string = paths.join(", "),
): Promise<Imported> {
  const { settings, place, platform } = workspace;
  const catalog = embeddedCatalog(
    workspace,
    'Import into a project without it, and ingest its "catalog export --datahub".',
  );
  const { entries, notes } = await readEntries(paths, { limit: importLimit(settings), platform });
  const { unmatched, ...imports } = matchEntries(entries, await catalog.read(), {
    create: settings.warehouse === undefined,
    defaultSchema: repeatsNames(entries) ? await defaultSchema(workspace).catch(unreachable) : undefined,
  });
  const { changes, kept, overruled } = await catalog.import(imports, { from, actor: place.actor });
  const colliding = settings.warehouse === undefined ? collidingTables(entries) : [];
  if (colliding.length > 0) {
    notes.push(
      `Several files describe ${list(colliding)} with different columns, and each name became one table. Give each database its own project.`,
    );
  }
  if (kept.length > 0) notes.push(`Kept the ${named(kept)}, which is later than the imported text.`);
  return { changes, unmatched, notes: [...notes, ...overruledNote(overruled)] };
}

/** An import needs no warehouse. Without its word on the schema, the columns tell two tables of one name apart. */
function unreachable(error: unknown): undefined {
  if (!(error instanceof MetamendError)) throw error;
}

function renamedNote(tags: readonly Fact[]): string[] {
  const names = list(tags.map(({ table, column }) => `${table}.${column}`));
  const note = `Tagged as personal, since a personal column went and may have been renamed: ${names}. Name any that is not in privacy.except.`;
  return tags.length > 0 ? [note] : [];
}

function overruledNote(facts: readonly FactKey[]): string[] {
  const note = `Approved words gave way to a later text in the ${named(facts)}. "metamend catalog history" has them.`;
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
export async function readFilledCatalog({ catalog, settings }: Workspace): Promise<Catalog> {
  const value = withoutRecords(await catalog.read());
  if (value.tables.length > 0) return value;
  const advice = settings.datahub
    ? "Check datahub.platform, datahub.database and datahub.environment in metamend.yaml."
    : 'Fill it from the warehouse with "metamend catalog sync".';
  throw new InputError("empty_catalog", `The catalog has no tables for this warehouse. ${advice}`);
}
