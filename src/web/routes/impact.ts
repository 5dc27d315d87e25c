import { basename } from "node:path";
import { assetLabel } from "../../catalog/lineage/graph.js";
import { FieldError, InputError } from "../../core/errors.js";
import { readPage } from "../../core/page.js";
import { capitalise } from "../../core/prose.js";
import { describeOperation } from "../../impact/operation.js";
import { StoredImpacts } from "../../impact/stored-impacts.js";
import { dbtChanges, nothingChanged } from "../../reports/impact/dbt-changes.js";
import { diagrams } from "../../reports/impact/diagram.js";
import { impactFiles } from "../../reports/impact/files.js";
import { breakLabel, opinionLine, reachLine } from "../../reports/impact/words.js";
import { DIALECTS, MIGRATION_SQL } from "../../sql/dialects/index.js";
import { get, type MemberVisit, postForm, type Reply, type Route, required, startJob, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";

const MOST_HOPS = 50;

async function listPage(visit: MemberVisit): Promise<View> {
  const { workspace, page, query } = visit;
  const reviews = await readPage(page, (offset, limit) => new StoredImpacts(workspace.store).list(offset, limit));
  const { values: typed, errors = {} } = typedInto(await jobBehind(visit, "impact"), "sql");
  const values = { sql: query.sql, hops: String(workspace.settings.impact.hops ?? ""), ...typed };
  const dialects = Object.entries(MIGRATION_SQL).map(([name, { title }]) => [name, title]);
  return { view: "impacts", title: "Impact", data: { reviews, dialects }, values, errors };
}

async function reviewPage({ workspace: { store, proposals }, params }: MemberVisit): Promise<View> {
  const impact = await new StoredImpacts(store).get(params.id ?? "");
  const reached = Math.max(1, ...impact.affected.map(({ hops }) => hops));
  const data = {
    impact,
    proposal: impact.proposal && (await proposals.get(impact.proposal)),
    followUp: impact.followUp && (await proposals.get(impact.followUp)),
    dialect: MIGRATION_SQL[impact.dialect].migrations.readAs,
    drawn: impact.affected.length > 0 && diagrams(impact),
    further: !impact.dbt && impact.cut.includes("hops") && reached < MOST_HOPS && Math.min(2 * reached, MOST_HOPS),
    files: impactFiles(impact).map(({ path }) => path),
    changes: impact.dbt && dbtChanges(impact),
    nothing: nothingChanged(impact),
    ...{ assetLabel, breakLabel, describeOperation, opinionLine, reachLine },
  };
  return { view: "impact", title: capitalise(impact.title), data };
}

/** The statement for a change that was picked on a table's page. */
function picked({ form, workspace }: MemberVisit): string {
  const quote = DIALECTS[workspace.dialect].quote;
  const [column, to] = [quote.name(form.column ?? ""), form.to?.trim() ?? ""];
  const needs = (what: string): string => required(form, "to", `Give the new ${what}.`);
  const actions: Record<string, () => string> = {
    drop: () => `DROP COLUMN ${column}`,
    rename: () => `RENAME COLUMN ${column} TO ${quote.name(needs("name"))}`,
    type: () => {
      if (!/^[\w\s(),[\]]+$/.test(needs("type"))) throw new FieldError("to", `"${to}" is not a type.`);
      return `ALTER COLUMN ${column} SET DATA TYPE ${to}`;
    },
    require: () => `ALTER COLUMN ${column} SET NOT NULL`,
    allow: () => `ALTER COLUMN ${column} DROP NOT NULL`,
  };
  const action = Object.hasOwn(actions, form.change ?? "") ? actions[form.change ?? ""] : undefined;
  if (!action) throw new FieldError("change", "Choose a kind of change.");
  return `ALTER TABLE ${quote.table(form.table ?? "")} ${action()};`;
}

async function pickPage({ site, workspace, query, form }: MemberVisit): Promise<View> {
  const name = form.table ?? query.name;
  const table = (await site.catalogOf(workspace)).tables.find((own) => own.name === name);
  if (!table) throw new InputError("table_not_found", "The catalog has no such table.");
  const values = { hops: String(workspace.settings.impact.hops ?? "") };
  return { view: "impact-pick", title: `Change a column of ${table.name}`, data: { table }, values };
}

async function download({ workspace, params, query }: MemberVisit): Promise<Reply> {
  const files = impactFiles(await new StoredImpacts(workspace.store).get(params.id ?? ""));
  const file = files.find(({ path }) => path === query.path);
  if (!file) throw new InputError("file_not_found", "The review has no such file.");
  return { name: basename(file.path), download: file.content };
}

function start(visit: MemberVisit, sql: string): Promise<Reply> {
  const { dialect = "", platform = "" } = visit.form;
  const [hops, most] = [visit.form.hops?.trim(), Math.max(MOST_HOPS, visit.workspace.settings.impact.hops ?? 0)];
  if (hops && !(/^[1-9]\d*$/.test(hops) && Number(hops) <= most))
    throw new FieldError("hops", `Give a whole number from 1 to ${most}.`);
  return startJob(visit, {
    kind: "impact",
    sql,
    dialect,
    platform: platform.trim(),
    ...(hops && { hops: Number(hops) }),
  });
}

export const impactRoutes: readonly Route[] = [
  get("/impact", "reviewer", listPage),
  postForm("/impact", "owner", listPage, (visit) => {
    required(visit.form, "sql", "Paste a migration.");
    return start(visit, visit.form.sql ?? "");
  }),
  get("/impact/pick", "owner", pickPage),
  postForm("/impact/pick", "owner", pickPage, (visit) => start(visit, picked(visit))),
  get("/impact/:id", "reviewer", reviewPage),
  get("/impact/:id/download", "reviewer", download),
];
