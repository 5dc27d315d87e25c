import type { Capabilities } from "../../catalog/capabilities.js";
import type { Catalog } from "../../catalog/catalog.js";
import type { CheckResults } from "../../catalog/checks.js";
import type { AssetGraph } from "../../catalog/lineage/graph.js";
import { groupBy } from "../../core/collections.js";
import { RefusedError } from "../../core/errors.js";
import { findNamed, findTable, tablePath } from "../../core/names.js";
import { oneLine, shorten } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import { readArtifacts } from "../../incidents/dbt/artifacts.js";
import { dbtResults } from "../../incidents/dbt/results.js";
import { runDeclared } from "../../incidents/declared.js";
import { type Incident, isLive, type Observed } from "../../incidents/incident.js";
import { inspect, type Surroundings } from "../../incidents/inspect.js";
import { type OnResolved, StoredIncidents } from "../../incidents/stored-incidents.js";
import { isWithdrawn } from "../../proposals/proposal.js";
import { DEFAULT_DIALECT } from "../../sql/dialects/default.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { lineageOf } from "../catalog/lineage.js";
import { keptText } from "../project/kept-text.js";
import { openPrivacy } from "../project/open-privacy.js";
import { importLimit, traceLimits } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";
import { type Drafted, draftRepair, type RepairOptions } from "./draft-repair.js";
import { notify } from "./notify.js";

const ERRORS_SHOWN = 20;

export interface ScanOptions extends Omit<RepairOptions, "option" | "again"> {
  /** dbt's target folder. Its results are read in place of the catalog's checks. */
  readonly dbt?: string | undefined;
  /** The folder was uploaded, so no dbt project is around it. */
  readonly uploaded?: boolean;
  /** In place of the outbox, for a caller that tells of resolved incidents itself. */
  readonly onResolved?: OnResolved;
}

export interface Scan {
  readonly tally: Readonly<Record<Observed["outcome"], number>>;
  readonly notes: readonly string[];
  /** A model failed. Each repair that it should have chosen has the plan's first option. */
  readonly outage: boolean;
}

/** Reads the checks' latest results, opens and resolves incidents, and drafts a repair for each table that needs one. */
export async function scanChecks(workspace: Workspace, options: ScanOptions = {}): Promise<Scan> {
  const { store, place, settings } = workspace;
  const reader: Capabilities = workspace.catalog;
  const artifacts = options.dbt === undefined ? undefined : readArtifacts(options.dbt, importLimit(settings));
  const catalog = await workspace.catalog.read();
  const { graph } = await lineageOf(workspace, catalog);
  const privacy = await openPrivacy(workspace, catalog);
  const found: CheckResults<Observed> = artifacts
    ? dbtResults(options.uploaded ? { ...artifacts, project: undefined } : artifacts)
    : await (reader.assertions?.() ??
        runDeclared(catalog, async () => privacy.screening(await workspace.warehouse()), workspace.audience));
  const results: Observed[] = [];
  for (const result of found.results) results.push(await inCatalog(result, { catalog, graph, privacy }));
  const stored = new StoredIncidents(store);
  await stored.record(results, place.actor, options.onResolved);
  await notify(workspace);

  const notes = [...found.notes];
  const errors = results.filter(({ outcome }) => outcome === "error");
  for (const { name, message } of errors.slice(0, ERRORS_SHOWN))
    notes.push(`${name} could not run, which is no failure.${message && ` ${message}`}`);
  let outage = false;
  for (const same of groupBy(await stored.live(), groupKey).values()) {
    const around = await surroundings(workspace, same[0], catalog, graph);
    const all = await inspected(stored, same, around);
    const open = all.filter(({ status }) => status === "open");
    // An approved patch whose check failed in the same build is not in yet, and a second patch to its model would clash with it.
    const clashes = ({ failure }: Incident): boolean =>
      Boolean(failure.dbt?.model) && open.some((other) => other.failure.at === failure.at);
    const covered = all.filter((incident) => open.includes(incident) || clashes(incident));
    const drafted = open.length > 0 ? await draftRepair(workspace, covered, around, options) : undefined;
    if (drafted?.outage)
      notes.push(`The model had no say in ${drafted.proposal?.id}. ${drafted.proposal?.repair?.modelProblem}`);
    outage ||= drafted?.outage === true;
  }
  const tally = { pass: 0, fail: 0, error: 0 };
  for (const { outcome } of results) tally[outcome]++;
  return { tally, notes, outage };
}

/** Drafts an incident's repair anew, together with the others on its table that have none or share it. */
export async function repairIncident(
  workspace: Workspace,
  id: string,
  options: RepairOptions = {},
): Promise<Required<Drafted>> {
  const stored = new StoredIncidents(workspace.store);
  const incident = await stored.get(id);
  if (!isLive(incident))
    throw new RefusedError("incident_ended", `${incident.id} is ${incident.status}, and needs no repair.`);
  const same = (await stored.live()).filter(
    (other) =>
      groupKey(other) === groupKey(incident) && (other.status === "open" || other.proposal === incident.proposal),
  );
  const { catalog } = workspace;
  const around = await surroundings(workspace, incident, await catalog.read(), await catalog.graph());
  const all = await inspected(stored, same, around);
  const { proposal, outage } = await draftRepair(workspace, all, around, { ...options, again: true });
  if (proposal?.repair?.incidents.includes(incident.id)) return { proposal, outage };
  const { problem, step } = await stored.get(id);
  throw new RefusedError("not_repaired", `No repair was drafted for ${incident.id}. ${problem}`, step);
}

/** Ends an incident. `left` is one that shared its waiting repair, and so now needs another. */
export async function dismissIncident(
  workspace: Workspace,
  id: string,
  reason: string,
): Promise<{ incident: Incident; left: Incident | undefined }> {
  const { store, place, proposals } = workspace;
  const stored = new StoredIncidents(store);
  const incident = await stored.dismiss(id, await keptText(workspace, reason), place.actor);
  const isEnded = incident.proposal !== null && isWithdrawn(await proposals.get(incident.proposal));
  const others = isEnded ? await stored.live() : [];
  return { incident, left: others.find(({ proposal }) => proposal === incident.proposal) };
}

function groupKey({ table, failure }: Incident): string {
  return `${failure.source} ${failure.dbt?.id} ${table}`;
}

async function inspected(
  stored: StoredIncidents,
  incidents: readonly Incident[],
  around: Surroundings,
): Promise<Incident[]> {
  const done: Incident[] = [];
  for (const incident of incidents) {
    // The catalog may have learnt of the table since.
    if (incident.inspection?.dataset) done.push(incident);
    else {
      const failure = await inCatalog(incident.failure, around);
      const { table, column } = failure;
      done.push(
        await stored.update(incident.id, { table, column, failure, inspection: await inspect(failure, around) }),
      );
    }
  }
  return done;
}

async function surroundings(
  workspace: Workspace,
  { failure }: Incident,
  catalog: Catalog,
  graph: AssetGraph,
): Promise<Surroundings> {
  const { settings } = workspace;
  const warehouse = settings.warehouse === undefined ? undefined : await workspace.warehouse();
  const engine = failure.dbt?.adapter ?? workspace.platform ?? "";
  return {
    ...{ catalog, graph, warehouse },
    dialect: warehouse?.dialect ?? (Object.hasOwn(DIALECTS, engine) ? (engine as Dialect) : DEFAULT_DIALECT),
    privacy: await openPrivacy(workspace, catalog),
    limits: traceLimits(settings),
  };
}

/** With the catalog's names for its table and column, and a message that is safe to keep. */
async function inCatalog(
  result: Observed,
  known: Pick<Surroundings, "catalog" | "graph" | "privacy">,
): Promise<Observed> {
  const { catalog, graph, privacy } = known;
  if (result.outcome === "pass") return result;
  const { dbt, demand } = result;
  const nameOf = async (table: string, id: string | null | undefined): Promise<string> => {
    const node = id ? (await graph.named(tablePath(table).at(-1) ?? "")).find(({ dbtId }) => dbtId === id) : undefined;
    return node?.table ?? findTable(catalog.tables, table)?.name ?? table;
  };
  const table = await nameOf(result.table, dbt?.id);
  const column = findNamed(findNamed(catalog.tables, table)?.columns ?? [], result.column ?? "")?.name ?? result.column;
  // A declared check's error was screened as it ran.
  const foreign = result.outcome === "error" && result.source !== "catalog";
  const said = foreign ? privacy.maskError(result.message, table) : privacy.maskText(result.message);
  return {
    ...{ ...result, table, column },
    demand: demand.kind === "relationship" ? { ...demand, table: await nameOf(demand.table, dbt?.parent) } : demand,
    message: shorten(oneLine(said), 300),
  };
}
