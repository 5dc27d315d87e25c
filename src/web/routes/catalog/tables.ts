import querystring from "node:querystring";
import { catalogHealth, checkOverview, tableHealth } from "../../../app/catalog/health.js";
import { CatalogSearch } from "../../../app/catalog/search-catalog.js";
import { tagsOn, untag } from "../../../app/catalog/untag.js";
import type { Workspace } from "../../../app/project/workspace.js";
import { asTheyStand } from "../../../app/review/offers.js";
import { InputError } from "../../../core/errors.js";
import { findNamed, sameName } from "../../../core/names.js";
import { pageOf } from "../../../core/page.js";
import { gapKey } from "../../../core/subject.js";
import { askedSince } from "../../../proposals/answers.js";
import { isOpen } from "../../../proposals/proposal.js";
import { untaggedWords } from "../../../reports/audit-words.js";
import { type MemberVisit, type Route, required, startJob, submit, type View } from "../../route.js";
import { jobBehind, typedInto } from "../jobs.js";
import { recentRuns } from "../overview.js";

const HISTORY = 15;

/** The last run's gaps that no approval has closed since. */
async function openGaps({ site, workspace }: MemberVisit) {
  const [latest] = await recentRuns(workspace, 1);
  if (!latest) return [];
  const all = await workspace.proposals.list();
  const standing = all.filter(
    (one) => isOpen(one) || (one.status === "applied" && (one.decidedAt ?? "") >= latest.record.createdAt),
  );
  const fresh = await asTheyStand(workspace, standing.toReversed(), () => site.catalogOf(workspace));
  // An answer to part of a question leaves the gap to the question for the rest.
  const proposalFor = (key: string) => {
    const own = fresh.find(({ gap }) => gapKey(gap) === key);
    const rest = own?.status === "applied" ? askedSince(own, all) : undefined;
    return rest && isOpen(rest) ? rest : own;
  };
  return latest.overview.gaps
    .map((gap) => ({
      ...gap,
      run: latest.record.id,
      proposal: proposalFor(gapKey(gap)),
    }))
    .filter(({ proposal }) => proposal?.status !== "applied");
}

/** DataHub Cloud serves its pages and its API from one host. Elsewhere only the settings can say. */
function dataHubPages({ settings: { datahub } }: Workspace): string | undefined {
  const api = datahub?.url ?? datahub?.mcp;
  const sameHost = api !== undefined && /\.acryl\.io(\/|$)|\/api\/gms\/?$/.test(api);
  return datahub?.pages?.replace(/\/$/, "") ?? (sameHost ? new URL(api).origin : undefined);
}

async function catalogPage(visit: MemberVisit): Promise<View> {
  const { site, workspace, query, page } = visit;
  const catalog = await site.catalogOf(workspace);
  const search = new CatalogSearch(query.search ?? "");
  const [checks, matches] = [await checkOverview(workspace, catalog), search.in(catalog)];
  const found = { ...matches, stale: matches.tables.filter(({ item }) => checks.stale.has(item.name)) };
  const show = (["terms", "documents", "stale"] as const).find((own) => own === query.show) ?? "tables";
  const tables = show === "tables" || show === "stale" ? (await pageOf(found[show], page)).items : [];
  const all = await catalogHealth(
    workspace,
    catalog,
    tables.map(({ item }) => item),
  );
  const data = {
    ...{ search, show, checks },
    health: new Map(all.map((own) => [own.table, own])),
    // Every page's data is looked through for proposals, so it holds no more of the catalog than is shown.
    found: Object.fromEntries(Object.entries(found).map(([kind, { length }]) => [kind, length])),
    sizes: { tables: catalog.tables.length, documents: catalog.documents.length },
    label: workspace.catalog.label,
    imports: workspace.catalog.import !== undefined,
    gaps: await openGaps(visit),
    applied: show === "terms" ? await workspace.proposals.withStatus(["applied"], 0, 1000) : [],
    page: await pageOf<unknown>(found[show], page),
    job: await jobBehind(visit, "import"),
  };
  return { view: "catalog", title: "Catalog", data };
}

async function tablePage(visit: MemberVisit, name = visit.query.name ?? ""): Promise<View> {
  const { site, workspace } = visit;
  const catalog = await site.catalogOf(workspace);
  const table = findNamed(catalog.tables, name);
  if (!table) throw new InputError("table_not_found", `The catalog has no table "${name}".`);
  const written = await workspace.proposals.withStatus(["applied", "reverted"], 0, 1000);
  const pages = dataHubPages(workspace);
  const data = {
    table,
    health: await tableHealth(workspace, table.name, catalog),
    documents: catalog.documents.filter(({ tables }) => tables.some((own) => sameName(own, table.name))),
    gaps: (await openGaps(visit)).filter((gap) => sameName(gap.table, table.name)),
    tags: workspace.catalog.untag ? tagsOn(workspace, table) : [],
    link: pages && table.urn && `${pages}/dataset/${encodeURIComponent(table.urn)}`,
    proposals: written.filter(({ gap }) => sameName(gap.table, table.name)).slice(0, HISTORY),
    history: await workspace.catalog.history?.(table.name, HISTORY),
  };
  const typed = typedInto(await jobBehind(visit, "propose"), "text");
  // `correct` names a column, or is empty for the table itself.
  const { correct } = visit.query;
  const sent = visit.form.table === undefined ? typed.values : visit.form;
  const column = sent ? (sent.replace ? (sent.column ?? "") : undefined) : correct;
  const corrected = column === "" ? table : findNamed(table.columns, column ?? "");
  const correcting = corrected && { column: corrected === table ? "" : corrected.name };
  const values = { text: corrected?.description, ...typed.values };
  return { view: "table", title: table.name, data: { ...data, correcting }, ...typed, values };
}

export const catalogRoutes: readonly Route[] = [
  { method: "get", path: "/catalog", access: "reviewer", handle: catalogPage },
  { method: "get", path: "/catalog/table", access: "reviewer", handle: (visit) => tablePage(visit) },
  {
    method: "post",
    path: "/catalog/propose",
    access: "reviewer",
    handle(visit) {
      const { table = "", column = "" } = visit.form;
      const task = { kind: "propose", table, column, replace: Boolean(visit.form.replace) } as const;
      return submit(
        visit,
        () => tablePage(visit, table),
        () => startJob(visit, { ...task, text: required(visit.form, "text", "Type the text.") }),
      );
    },
  },
  {
    method: "post",
    path: "/catalog/untag",
    access: "owner",
    handle(visit) {
      const { table = "", reason = "" } = visit.form;
      const page = () => tablePage(visit, table);
      return submit(visit, page, async () => {
        // A choice is a column and its tag, each encoded, with a colon between them.
        const [column, tag = ""] = required(visit.form, "tag", "Choose a tag.")
          .split(":")
          .map((part) => querystring.unescape(part));
        const done = await untag(visit.workspace, { table, column: column || null }, tag, reason);
        const view = await page();
        return { ...view, data: { ...view.data, untagged: untaggedWords(done) } };
      });
    },
  },
  {
    method: "post",
    path: "/catalog/import",
    access: "owner",
    takes: "importMegabytes",
    handle: (visit) =>
      submit(
        visit,
        () => catalogPage(visit),
        async () => {
          const { upload } = visit;
          if (!upload) throw new InputError("usage", "Choose a file.");
          return startJob(visit, { kind: "import", folder: upload.path, names: upload.names("files") });
        },
      ),
  },
];
