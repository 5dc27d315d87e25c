import { NOTE_WORD } from "../../catalog/datahub/notes.js";
import { type DbtPatch, type Described, dbtPatch } from "../../catalog/dbt/export/dbt-patch.js";
import { readDbtProject } from "../../catalog/dbt/export/project.js";
import { loadNodes } from "../../catalog/embedded/node-rows.js";
import { type Change, describeFact, factKey } from "../../catalog/facts.js";
import { isRecordTitle } from "../../catalog/records.js";
import type { TextChange } from "../../catalog/sources/approved-text.js";
import { loadSources, saveSources } from "../../catalog/sources/source-rows.js";
import { lastSaid, type Sources, sourcesOf, withExported } from "../../catalog/sources/sources.js";
import { groupBy } from "../../core/collections.js";
import { findNamed, type Target } from "../../core/names.js";
import { describesData, type Proposal } from "../../proposals/proposal.js";
import { importLimit } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";
import { defaultSchema } from "./fill-catalog.js";

/** What reviewers approved for descriptions, wherever it landed, as a patch for a dbt project. */
export async function exportForDbt(workspace: Workspace, dir: string): Promise<DbtPatch> {
  const { proposals, settings, store } = workspace;
  const project = readDbtProject(dir, importLimit(settings));
  const writtenAt = ({ journal, decidedAt }: Proposal): string => journal?.writtenAt ?? decidedAt ?? "";
  const changes = (await proposals.list())
    .filter(
      ({ kind, status }) => (describesData({ kind }) || kind === "impact") && ["applied", "reverted"].includes(status),
    )
    .sort((a, b) => writtenAt(a).localeCompare(writtenAt(b)))
    .flatMap(({ id, status, changes: own }) => own.map((change) => ({ ...change, id, status })));
  const describes = ({ kind, name }: Change): boolean =>
    kind === "description" || (kind === "document" && !!name?.startsWith(`${NOTE_WORD} note`));

  const catalog = await workspace.catalog.read();
  const sources = await loadSources(store);
  const of = (all: typeof sources, target: Target): Sources => sourcesOf(all, factKey("description", target));
  const skipped = changes
    .filter((change) => change.status === "applied" && !describes(change) && !isRecordTitle(change.name ?? ""))
    .filter(({ kind }) => ["term", "document", "owner"].includes(kind))
    .map((change) => ({ target: describeFact(change), reason: "Only descriptions are exported to dbt." }));
  const byTarget = groupBy(changes.filter(describes), (change) => {
    const table = findNamed(catalog.tables, change.table ?? "");
    return (change.column === null ? table : findNamed(table?.columns ?? [], change.column)) ?? describeFact(change);
  });
  const described = [...byTarget].flatMap(([found, own]): Described | [] => {
    const having = (status: string): TextChange[] =>
      own
        .filter((change) => change.status === status)
        .map(({ id, before, after }) => ({ proposal: id, before: before ?? "", after: after ?? "" }));
    if (typeof found === "string") {
      if (having("applied").length > 0)
        skipped.push({ target: found, reason: "The catalog has no such table or column." });
      return [];
    }
    const target = {
      table: findNamed(catalog.tables, own[0].table ?? "")?.name ?? "",
      column: own[0].column && found.name,
    };
    const known = of(sources, target);
    return {
      ...{ ...target, applied: having("applied"), reverted: having("reverted"), inCatalog: found.description },
      imported: lastSaid(known, { format: "dbt", name: project.name })?.text ?? "",
      exported: known.exported,
    };
  });

  const { exported, ...patch } = dbtPatch(project, described, {
    catalog,
    defaultSchema: workspace.catalog.location?.schema ?? (await defaultSchema(workspace)),
    imported: await loadNodes(store),
  });
  await store.transaction(async (inside) => {
    const now = await loadSources(inside);
    const marked = exported.map(({ marks, ...target }) => withExported(of(now, target), marks));
    await saveSources(inside, marked);
  });
  return { ...patch, skipped: [...patch.skipped, ...skipped] };
}
