import type { Change } from "../catalog/facts.js";
import type { AssetGraph, Dataset, DecisionRecord } from "../catalog/lineage/graph.js";
import { type Edge, type Reached, type Trace, type TraceLimits, trace } from "../catalog/lineage/trace.js";
import { decisionIn } from "../catalog/records.js";
import { unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { count, list } from "../core/prose.js";
import type { GeneratedFile } from "../io/files/write-file.js";
import { MIGRATION_SQL } from "../sql/dialects/index.js";
import { type Action, actionsFor } from "./actions.js";
import { type Break, findBreaks, mayAlterValues, type Written } from "./breaks.js";
import type { DbtFindings } from "./dbt/cause.js";
import { dbtTests } from "./dbt-tests.js";
import { type Located, Locator, locate, type Preference } from "./locate.js";
import type { MigrationDialect } from "./migration/dialect.js";
import { readMigration } from "./migration/read-migration.js";
import { describeOperation, removesName, type Statement, type Unread } from "./operation.js";
import type { Opinion } from "./opinion/opinion.js";
import { viewsReading } from "./plan/blockers.js";
import { planFor } from "./plan/plan.js";
import type { PlanStep } from "./plan/step.js";
import { type Findings, type Risk, scoreRisk } from "./risk.js";
import { testsDownstream } from "./tests-downstream.js";
import { writtenDownstream } from "./written-downstream.js";

/** What a migration will hit, from the catalog alone. */
export interface Analysis {
  readonly title: string;
  readonly sql: string;
  readonly dialect: MigrationDialect;
  readonly risk: Risk;
  readonly operations: readonly Located[];
  readonly unread: readonly Unread[];
  readonly harmless: readonly Statement[];
  readonly sources: readonly Dataset[];
  /** The certain ones first. */
  readonly affected: readonly Omit<Reached, "starts">[];
  readonly edges: readonly Edge[];
  readonly cut: Findings["cut"];
  readonly breaks: readonly Break[];
  readonly actions: readonly Action[];
  readonly plan: readonly PlanStep[];
  readonly tests: readonly GeneratedFile[];
  /** Approved reviews of the same assets, from the catalog, the newest first. */
  readonly earlier: readonly { readonly urn: string | null; readonly title: string; readonly decision: string }[];
  readonly notes: readonly string[];
  /** Where it compares two builds of a dbt project, and so has no SQL, plan or tests. */
  readonly dbt?: DbtFindings;
}

/** An analysis as it is stored and shown. */
export interface Impact extends Analysis {
  readonly id: string;
  readonly createdAt: string;
  readonly catalog: string;
  /** Null with no model. */
  readonly opinion: Opinion | null;
  /** What reviewers here said when they turned down a change to the same thing. */
  readonly memory: readonly { readonly id: string; readonly reason: string }[];
  /** The descriptions of what it renames, to be given to the new names once they exist. */
  readonly kept: Readonly<Record<string, string>>;
  /** The one that records the decision. Null where the catalog has nothing that the migration touches. */
  readonly proposal: string | null;
  /** The one that brings the catalog's texts in step with a rename. */
  readonly followUp: string | null;
}

export interface Analysed {
  readonly analysis: Analysis;
  readonly findings: Findings;
  readonly records: readonly DecisionRecord[];
  /** The catalog's texts, with the new names in them. */
  readonly edits: readonly Change[];
  /** Those of the sources that the catalog has, where that is not all. */
  readonly known?: readonly Dataset[];
}

export interface AnalysisSetup extends Written {
  readonly graph: AssetGraph;
  readonly preference: Preference;
  readonly limits: TraceLimits;
  isSensitive(labels: readonly string[]): boolean;
}

const EARLIER_KEPT = 5;

export async function analyseMigration(
  sql: string,
  dialect: MigrationDialect,
  setup: AnalysisSetup,
): Promise<Analysed> {
  const { graph, limits } = setup;
  const engine = MIGRATION_SQL[dialect];
  const locator = new Locator(graph, setup.preference);
  const migration = await readMigration(sql, dialect, locator);
  if (migration.operations.length + migration.unread.length + migration.harmless.length === 0)
    throw new InputError("empty_migration", "The migration has no statement.");
  const { located: operations, sources, unchecked, idle, notes } = await locate(migration.operations, locator);
  const byLine = (a: Statement, b: Statement): number => a.line - b.line;
  const harmless = [...migration.harmless, ...idle].sort(byLine);
  const unread = unique([...migration.unread, ...unchecked], ({ line, reason }) => `${line} ${reason}`).sort(byLine);
  // Nothing downstream reads a column that is new.
  const traced = operations.filter(({ kind }) => kind !== "add-column");
  const starts = traced.map((one) => ({ urn: one.urn, column: one.column, certain: removesName(one) }));
  const lineage = await trace(graph, starts, "downstream", limits);
  const { breaks: own, edits } = await findBreaks(operations, sources, setup);
  const places = traced.map((one) => operations.indexOf(one));
  const tested = testsDownstream(lineage.reached, graph, places);
  const harmful = lineage.reached.filter(({ starts }) => starts.some((i) => traced[i] && mayAlterValues(traced[i])));
  const further = [...tested, ...(await writtenDownstream(harmful, places, locator, setup))];
  const keyOf = ({ kind, name, in: suite }: Break): string => JSON.stringify([kind, name, suite]);
  const listed = new Set(own.map(keyOf));
  const breaks = [...own, ...unique(further, keyOf).filter((item) => !listed.has(keyOf(item)))];
  const findings = { ...lineage, operations, sources, unread, breaks };

  const { records, earlier } = await earlierReviews(graph, sources);
  const twins = (await Promise.all(sources.map(({ name }) => locator.candidates(name)))).flat();
  const dbtNodeOf = (urn: string): Dataset | undefined =>
    [...sources, ...twins].find((one) => one.dbtId && (one.urn === urn || one.siblings.includes(urn)));
  const views = await viewsReading(traced, graph, setup.catalog.tables, limits.assets);
  const analysis: Analysis = {
    title:
      titleOf(operations) ||
      (unread.length > 0 ? "a migration that could not be checked" : "no change to what is there"),
    ...{ sql, dialect, risk: scoreRisk(findings, setup.isSensitive), operations, unread, harmless, sources },
    affected: lineage.reached.map(({ starts: _, ...asset }) => asset),
    ...{ edges: lineage.edges, cut: lineage.cut, breaks },
    actions: actionsFor(findings, traced),
    plan: planFor(migration, { engine, operations, unread, sources, tables: setup.catalog.tables, views }),
    tests: unique(dbtTests(operations, dbtNodeOf, engine), ({ path }) => path),
    earlier,
    notes: [
      ...migration.notes,
      ...notes,
      ...cutNotes(lineage, limits),
      traced.length > 0 &&
        lineage.reached.length === 0 &&
        "The catalog has no lineage from what changes. That does not show that nothing reads it.",
      operations.some(({ done }) => done) && "The catalog already has a new name, so that rename has been made.",
    ].filter((note) => note !== false),
  };
  return { analysis, findings, records, edits };
}

/** Empty where there are none. */
export function titleOf(operations: readonly Located[]): string {
  const more = operations.length > 2 ? [`${operations.length - 2} more`] : [];
  return list([...operations.slice(0, 2).map(describeOperation), ...more]);
}

export function cutNotes({ cut, reached }: Trace, limits: TraceLimits): string[] {
  const notes = {
    hops: `The lineage goes on past ${count(limits.hops, "hop")}. Review it with more hops to see the rest.`,
    assets: `The lineage was cut at ${count(reached.length, "asset")}, which is the most that a review may trace.`,
  };
  return (["hops", "assets"] as const).flatMap((limit) => (cut.includes(limit) ? notes[limit] : []));
}

export async function earlierReviews(
  graph: AssetGraph,
  sources: readonly Dataset[],
): Promise<Pick<Analysed, "records"> & Pick<Analysis, "earlier">> {
  const found = (await Promise.all(sources.map((dataset) => graph.records(dataset)))).flat();
  // A decision starts with its date.
  const records = unique(found, ({ title }) => title)
    .reverse()
    .sort((a, b) => decisionIn(b.text).slice(0, 22).localeCompare(decisionIn(a.text).slice(0, 22)))
    .slice(0, EARLIER_KEPT);
  const unescaped = (text: string): string => decisionIn(text).replace(/\\(?=\W|_)/g, "");
  return { records, earlier: records.map(({ urn, title, text }) => ({ urn, title, decision: unescaped(text) })) };
}
