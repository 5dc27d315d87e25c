import { proposeClearing } from "../../app/catalog/clear-hiding-edits.js";
import { describeDrift, findDrift } from "../../app/catalog/drift.js";
import { exportComments } from "../../app/catalog/export-comments.js";
import { exportOssie } from "../../app/catalog/export-ossie.js";
import { importCatalog, notEmbedded, syncCatalog } from "../../app/catalog/fill-catalog.js";
import { tableHealth } from "../../app/catalog/health.js";
import { untag } from "../../app/catalog/untag.js";
import { resolveTarget } from "../../app/healing/propose.js";
import { createProject, isProject } from "../../app/project/init.js";
import type { Workspace } from "../../app/project/workspace.js";
import type { Catalog, Table } from "../../catalog/catalog.js";
import { toOssieYaml } from "../../catalog/ossie/model.js";
import { InputError } from "../../core/errors.js";
import { findTable } from "../../core/names.js";
import { count, likelyMeant } from "../../core/prose.js";
import { untaggedWords } from "../../reports/audit-words.js";
import {
  renderCatalogOverview,
  renderHistory,
  renderSchemaChanges,
  renderTable,
  tallyChanges,
} from "../../reports/terminal/catalog-report.js";
import { blocks, lines } from "../../reports/terminal/layout.js";
import { renderProposal } from "../../reports/terminal/proposal-report.js";
import { healthFacts } from "../../reports/upkeep-words.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function importFiles(session: Session, given: string[]): Promise<number> {
  const paths = given.map((path) => session.path(path));
  const work = (workspace: Workspace) => importCatalog(workspace, paths);
  const { place } = session;
  const imported = await (isProject(place.dir) ? session.withWorkspace(work) : createProject(place, {}, work));
  session.finish(imported, ({ changes, unmatched, notes }, layout) =>
    blocks(
      layout.paragraph(changes.length > 0 ? `Imported ${tallyChanges(changes)}.` : "Nothing new to import."),
      unmatched.length > 0 &&
        lines(
          layout.heading(`Drift: ${count(unmatched.length, "name")} with no match in the warehouse, left out`),
          ...unmatched.map(
            ({ name, path, line }) => `  ${name}  ${layout.color.dim(line === null ? path : `${path}:${line}`)}`,
          ),
        ),
      ...notes.map((note) => layout.paragraph(note)),
    ),
  );
  return EXIT.ok;
}

export async function printComments(session: Session, workspace: Workspace): Promise<void> {
  const result = await exportComments(workspace);
  const { length } = result.targets;
  session.note(
    ...result.skipped.map(({ target, reason }) => `Left out ${target}. ${reason}`),
    ...result.notes,
    length > 0 ? `The SQL sets ${count(length, "comment")}. Nothing has been run.` : "There is no comment to set.",
  );
  session.emit(result, result.sql);
}

export async function printOssie(session: Session, workspace: Workspace): Promise<void> {
  const { file, notes } = await exportOssie(workspace);
  session.note(...notes);
  session.emit(file, toOssieYaml(file));
}

export function sync(session: Session): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    if (!workspace.catalog.sync) return checkDataHub(session, workspace);
    const synced = await syncCatalog(workspace);
    for (const note of synced.notes) session.note(note);
    session.finish(synced, ({ tables, columns, changes }, layout) =>
      lines(
        `The catalog is in step with the warehouse: ${count(tables, "table")} with ${count(columns, "column")}.`,
        renderSchemaChanges(changes, layout),
      ),
    );
    return EXIT.ok;
  });
}

/** Only DataHub's own ingestion can change its schema, so this reports. */
async function checkDataHub(session: Session, workspace: Workspace): Promise<number> {
  const catalog = await workspace.catalog.read();
  const drift = await findDrift(await workspace.warehouse(), catalog);
  const proposals = await proposeClearing(workspace);
  session.finish({ ...drift, proposals }, (shown, layout) =>
    blocks(
      layout.paragraph(describeDrift(shown) ?? "DataHub is in step with the warehouse."),
      proposals.length > 0 &&
        layout.heading(`${count(proposals.length, "edit")} of Metamend's now hiding newer ingested text`),
      ...shown.proposals.map((proposal) => renderProposal({ proposal, questions: [] }, layout)),
    ),
  );
  if (proposals.length > 0) session.next("Approve to clear", "review");
  return EXIT.ok;
}

export function show(session: Session, name: string | undefined): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const catalog = await workspace.catalog.read();
    if (name === undefined) {
      session.finish(catalog, renderCatalogOverview);
      return EXIT.ok;
    }
    const table = tableNamed(catalog, name);
    const terms = catalog.terms.filter((term) =>
      [table, ...table.columns].some((item) => item.terms.includes(term.name)),
    );
    const documents = catalog.documents.filter(({ tables }) => tables.includes(table.name));
    const related = await workspace.catalog.related(table.name);
    const health = await tableHealth(workspace, table.name, catalog);
    const { stale } = health.statements;
    const line = [...(stale > 0 ? [`${stale} stale`] : []), ...healthFacts(health)].join("; ");
    session.finish({ tables: [table], terms, documents, ...related }, (shown, layout) =>
      blocks(...shown.tables.map((own) => renderTable(own, shown, line, layout))),
    );
    return EXIT.ok;
  });
}

export async function history(session: Session, name: string | undefined, options: { limit: number }): Promise<number> {
  const entries = await session.withWorkspace(async (workspace) => {
    const { catalog } = workspace;
    const step = { command: "proposals", sentence: "{} lists what Metamend wrote." };
    if (!catalog.history) throw notEmbedded("DataHub keeps its own history.", step);
    await session.screen(workspace);
    // A table that is gone still has a history.
    const table = name === undefined ? null : (findTable((await catalog.read()).tables, name)?.name ?? name);
    return catalog.history(table, options.limit);
  });
  session.finish(entries, (shown, layout) => renderHistory(shown, layout) || "No changes are recorded.");
  return EXIT.ok;
}

export function untagTarget(session: Session, where: string, tag: string, reason: string): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const target = resolveTarget(await workspace.catalog.read(), where);
    session.finish(await untag(workspace, target, tag, reason), (done, layout) =>
      layout.paragraph(untaggedWords(done)),
    );
    return EXIT.ok;
  });
}

function tableNamed({ tables }: Catalog, name: string): Table {
  const table = findTable(tables, name);
  if (table) return table;
  const known = tables.map((other) => other.name);
  const meant = likelyMeant(name, known);
  const hint = meant ? ` Did you mean "${meant}"?` : "";
  throw new InputError("table_not_found", `The catalog has no table "${name}".${hint}`);
}
