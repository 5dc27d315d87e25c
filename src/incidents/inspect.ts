import type { Catalog } from "../catalog/catalog.js";
import type { AssetGraph, Dataset } from "../catalog/lineage/graph.js";
import { type TraceLimits, trace } from "../catalog/lineage/trace.js";
import { decisionIn } from "../catalog/records.js";
import { tablePath } from "../core/names.js";
import { shorten } from "../core/prose.js";
import type { Dialect } from "../core/schema.js";
import { type Rows, showValue, toJsonValue } from "../core/values.js";
import { MASK } from "../privacy/contents.js";
import type { Privacy } from "../privacy/privacy.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { CheckSql, isRowCheck, plainSpelling } from "./check-sql.js";
import { ground, unlessRefused } from "./grounding.js";
import type { Inspection, Observed } from "./incident.js";

const SAMPLE_ROWS = 5;
const SAMPLE_COLUMNS = 12;
const QUERIES_KEPT = 10;
const EARLIER_KEPT = 5;

/** All that looking into an incident, and drafting its repair, may read. */
export interface Surroundings {
  readonly catalog: Catalog;
  readonly graph: AssetGraph;
  readonly privacy: Privacy;
  readonly dialect: Dialect;
  /** Undefined where the project has none. */
  readonly warehouse: Warehouse | undefined;
  readonly limits: TraceLimits;
}

export async function inspect(failure: Observed, around: Surroundings): Promise<Inspection> {
  const { graph, limits, privacy } = around;
  const dataset = await datasetOf(failure, graph);
  const counted = await failingRows(failure, around);
  if (!dataset)
    return { dataset: null, upstream: [], downstream: [], cut: false, queries: [], earlier: [], ...counted };
  const start = [{ urn: dataset.urn, column: failure.column, certain: failure.column === null }];
  const [up, down] = [await trace(graph, start, "upstream", limits), await trace(graph, start, "downstream", limits)];
  const { queries } = await graph.attachments(dataset);
  const earlier = (await graph.records(dataset)).map(({ title, text }) => ({ title, decision: decisionIn(text) }));
  return {
    dataset,
    upstream: up.reached,
    downstream: down.reached,
    cut: up.cut.length + down.cut.length > 0,
    queries: queries.slice(0, QUERIES_KEPT).map(({ name, sql }) => ({ name, sql: privacy.maskText(sql, [sql]) })),
    // A decision starts with its date.
    earlier: earlier.sort((a, b) => b.decision.localeCompare(a.decision)).slice(0, EARLIER_KEPT),
    ...counted,
  };
}

async function datasetOf({ table, urn, dbt }: Observed, graph: AssetGraph): Promise<Dataset | undefined> {
  const all = await graph.named(tablePath(table).at(-1) ?? "");
  const own = all.filter((dataset) => dataset.table === table);
  return all.find((dataset) => dataset.urn === urn) ?? own.find(({ dbtId }) => dbtId === dbt?.id) ?? own[0];
}

/** A query's rows, or why the warehouse would not give them. */
export async function tryQuery(
  sql: string,
  warehouse: Warehouse,
  privacy: Privacy,
): Promise<Rows | { problem: string; slow: boolean }> {
  const result = await privacy.screening(warehouse).query(sql);
  if (result.ok) return result;
  return { problem: result.message, slow: result.kind === "timeout" || result.kind === "memory" };
}

export function numbersIn({ rows: [first = []] }: Rows): number[] {
  return first.map((value) => Number(showValue(value)));
}

async function failingRows(failure: Observed, around: Surroundings): Promise<Pick<Inspection, "rows" | "notes">> {
  const { warehouse, catalog, dialect, privacy } = around;
  if (!warehouse || !isRowCheck(failure)) return { rows: null, notes: [] };
  const without = (problem: string) => ({ rows: null, notes: [`Its rows were not counted. ${problem}`] });
  const grounded = unlessRefused(() => ground(failure, catalog, dialect));
  if ("problem" in grounded) return without(grounded.problem);
  const { check, table } = grounded;
  const sql = new CheckSql(table, plainSpelling(dialect));
  const counting = `SELECT (${sql.failures(check)}) AS failing, (SELECT COUNT(*) FROM ${sql.from}) AS total`;
  const counts = await tryQuery(counting, warehouse, privacy);
  if ("problem" in counts) return without(counts.problem);
  const [failing = 0, total = 0] = numbersIn(counts);

  const first = [...table.primaryKey, check.column];
  const columns = table.columns
    .map(({ name }) => name)
    .sort((a, b) => Number(first.includes(b)) - Number(first.includes(a)))
    .slice(0, SAMPLE_COLUMNS);
  // A personal value is never fetched. Only whether there is one is.
  const items = columns.map((name) =>
    privacy.withholds(table.name, name)
      ? `CASE WHEN t.${sql.name(name)} IS NOT NULL THEN ${sql.text(MASK)} END`
      : `t.${sql.name(name)}`,
  );
  const query = `SELECT ${items.join(", ")} FROM ${sql.from} AS t WHERE ${sql.fails(check)} LIMIT ${SAMPLE_ROWS}`;
  const found = await tryQuery(query, warehouse, privacy);
  const sample = ("problem" in found ? [] : found.rows.map(await privacy.rowMask(query, found))).map((row) =>
    row.map(toJsonValue).map((value) => (typeof value === "string" ? shorten(value, 200) : value)),
  );
  const notes = [
    "problem" in found && `No rows were sampled. ${found.problem}`,
    failing === 0 && "The warehouse shows no failing row now. Only a run of the check itself resolves the incident.",
  ];
  return { rows: { failing, total, columns, sample }, notes: notes.filter((note) => typeof note === "string") };
}
