import { importCatalog, syncCatalog } from "../../app/catalog.js";
import { createProject, isProject } from "../../app/project.js";
import type { Workspace } from "../../app/workspace.js";
import type { Catalog, Table } from "../../catalog/catalog.js";
import { toCatalogFile } from "../../catalog/import/catalog-file.js";
import { InputError } from "../../core/errors.js";
import { findTable } from "../../core/names.js";
import { count, likelyMeant } from "../../core/prose.js";
import {
  renderCatalogOverview,
  renderHistory,
  renderSchemaChanges,
  renderTable,
  tallyChanges,
} from "../../reports/catalog-report.js";
import { blocks, lines } from "../../reports/layout.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function importFiles(session: Session, given: string[]): Promise<number> {
  const paths = given.map((path) => session.path(path));
  const work = (workspace: Workspace) => importCatalog(workspace, paths);
  const { place } = session;
  const imported = await (isProject(place.dir) ? session.withWorkspace(work) : createProject(place, undefined, work));
  session.finish(imported, ({ changes, unmatched, notes }, layout) =>
    blocks(
      layout.paragraph(changes.length > 0 ? `Imported ${tallyChanges(changes)}.` : "Nothing new to import."),
      unmatched.length > 0 &&
        lines(
          layout.heading(`Left out ${count(unmatched.length, "name")} that the catalog does not have`),
          ...unmatched.map(
            ({ name, path, line }) => `  ${name}  ${layout.color.dim(line === null ? path : `${path}:${line}`)}`,
          ),
        ),
      ...notes.map((note) => layout.paragraph(note)),
    ),
  );
  return EXIT.ok;
}

export async function exportYaml(session: Session): Promise<number> {
  const catalog = await session.withWorkspace((workspace) => workspace.catalog.read());
  // YAML escapes control characters itself, and must keep them to import the same again.
  session.finish(catalog, () => toCatalogFile(catalog).trimEnd());
  return EXIT.ok;
}

export async function sync(session: Session): Promise<number> {
  const synced = await session.withWorkspace(syncCatalog);
  for (const note of synced.notes) session.note(note);
  session.finish(synced, ({ tables, columns, changes }, layout) =>
    lines(
      `The catalog is in step with the warehouse: ${count(tables, "table")} with ${count(columns, "column")}.`,
      renderSchemaChanges(changes, layout),
    ),
  );
  return EXIT.ok;
}

export async function show(session: Session, name: string | undefined): Promise<number> {
  const catalog = await session.withWorkspace((workspace) => workspace.catalog.read());
  if (name === undefined) session.finish(catalog, renderCatalogOverview);
  else {
    const table = tableNamed(catalog, name);
    const terms = catalog.terms.filter((term) =>
      [table, ...table.columns].some((item) => item.terms.includes(term.name)),
    );
    const documents = catalog.documents.filter(({ tables }) => tables.includes(table.name));
    session.finish({ tables: [table], terms, documents }, ({ tables }, layout) =>
      blocks(...tables.map((shown) => renderTable(shown, layout))),
    );
  }
  return EXIT.ok;
}

export async function history(session: Session, name: string | undefined, options: { limit: number }): Promise<number> {
  const entries = await session.withWorkspace(async ({ catalog }) => {
    // A table that is gone still has a history.
    const table = name === undefined ? null : (findTable((await catalog.read()).tables, name)?.name ?? name);
    return catalog.history(table, options.limit);
  });
  session.finish(entries, (shown, layout) => renderHistory(shown, layout) || "No changes are recorded.");
  return EXIT.ok;
}

function tableNamed({ tables }: Catalog, name: string): Table {
  const table = findTable(tables, name);
  if (table) return table;
  const meant = likelyMeant(
    name,
    tables.map((other) => other.name),
  );
  throw new InputError(
    "table_not_found",
    `The catalog has no table "${name}".${meant ? ` Did you mean "${meant}"?` : ""}`,
  );
}
