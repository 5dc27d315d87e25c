import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Catalog } from "../../catalog/catalog.js";
import { type Change, describeFact } from "../../catalog/facts.js";
import type { AssetGraph, Dataset, DecisionRecord } from "../../catalog/lineage/graph.js";
import { recordTitle } from "../../catalog/records.js";
import { unique } from "../../core/collections.js";
import { InputError, raiseLimit } from "../../core/errors.js";
import { newId } from "../../core/fingerprint.js";
import type { Written } from "../../impact/breaks.js";
import { analyseBuilds } from "../../impact/dbt/analyse.js";
import { readBuilds } from "../../impact/dbt/build.js";
import type { Sides } from "../../impact/dbt/compare/pairs.js";
import {
  carriedOver,
  describedBefore,
  draftFor,
  FOLLOW_RULE,
  placeEach,
  RECORD_RULE,
  subjectFor,
} from "../../impact/drafts.js";
import {
  type Analysed,
  type Analysis,
  type AnalysisSetup,
  analyseMigration,
  type Impact,
} from "../../impact/impact.js";
import { guessDialect, type MigrationDialect } from "../../impact/migration/dialect.js";
import { evidenceOf } from "../../impact/opinion/evidence.js";
import { askOpinion } from "../../impact/opinion/opinion.js";
import { PARITOK_URL, paritok } from "../../impact/opinion/paritok-compressor.js";
import { StoredImpacts } from "../../impact/stored-impacts.js";
import { parseHttpUrl } from "../../io/net/http.js";
import { Privacy } from "../../privacy/privacy.js";
import { Memory } from "../../proposals/memory.js";
import { Recall } from "../../proposals/recall.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import { recordText } from "../../reports/impact/markdown.js";
import { suiteName } from "../../reports/score.js";
import type { Question } from "../../suites/question.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { modelSpec, workspaceModel } from "../agents/open-agent.js";
import { lineageOf } from "../catalog/lineage.js";
import { typedNames } from "../project/open-privacy.js";
import { traceLimits } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";
import { screenLessons } from "../review/screen-lessons.js";
import { loadSuite } from "../suites/load-suite.js";

const DEFAULT_TAG = "schema-change-reviewed";
/** How far back suites and earlier reviews of a rename are looked for. */
const SEARCHED = 200;

export interface ImpactOptions {
  readonly dialect?: MigrationDialect | undefined;
  readonly platform?: string | undefined;
  readonly hops?: number | undefined;
  readonly model?: string | undefined;
  /** Files to check beside the suites that the workspace has run or holds. */
  readonly suites?: readonly string[] | undefined;
  /** Called before a model is asked or anything is stored. It throws to stop the review. */
  readonly onAnalysed?: ((analysis: Analysis) => void) | undefined;
}

type Reviewed = Omit<Impact, "proposal" | "followUp">;

/** Reads a change against the catalog. `gaps` are what the user should know is missing from its lineage. */
type Analyse = (setup: Omit<AnalysisSetup, "graph">) => Promise<Analysed & { graph: AssetGraph; gaps: string[] }>;

/** Analyses a migration, stores that, and drafts its proposals. It never runs the migration. */
export function reviewMigration(workspace: Workspace, sql: string, options: ImpactOptions = {}): Promise<Impact> {
  return review(workspace, options, async (setup) => {
    const { graph, notes: gaps } = await lineageOf(workspace, setup.catalog);
    const dialect = options.dialect ?? guessDialect(sql, workspace.dialect, options.platform ?? workspace.platform);
    return { ...(await analyseMigration(sql, dialect, { ...setup, graph })), graph, gaps };
  });
}

/** The same for the difference between two builds of a dbt project. It opens no warehouse. */
export function reviewBuilds(
  workspace: Workspace,
  folders: Sides<string>,
  options: ImpactOptions = {},
): Promise<Impact> {
  const { settings, catalog, proposals } = workspace;
  const builds = readBuilds(folders, {
    megabytes: settings.limits.importMegabytes,
    advice: raiseLimit("importMegabytes", "Compare a smaller project"),
  });
  return review(workspace, options, async (setup) => {
    const graph = await catalog.graph();
    const applied = (await proposals.list()).filter(({ status }) => status === "applied");
    const analysed = await analyseBuilds(builds, { ...setup, graph, applied, privacy: settings.privacy });
    return { ...analysed, graph, gaps: [] };
  });
}

async function review(workspace: Workspace, options: ImpactOptions, analyse: Analyse): Promise<Impact> {
  const { settings, store, place, catalog: reader } = workspace;
  const model = await workspaceModel(workspace, modelSpec(workspace, options.model));
  const catalog = await reader.read();
  const privacy = new Privacy(catalog, settings.privacy, workspace.dialect);
  const { analysis, findings, records, edits, known, graph, gaps } = await analyse({
    ...{ catalog, dialect: workspace.dialect },
    questions: await knownQuestions(workspace, options.suites ?? []),
    preference: {
      platform: options.platform,
      likely: [workspace.platform, options.dialect, workspace.platform && "dbt"].filter((name) => name !== undefined),
    },
    limits: traceLimits(settings, options.hops),
    isSensitive: (labels) => privacy.marks(labels),
  });
  options.onAnalysed?.(analysis);
  const recall = new Recall(await new Memory(store).list(), subjectFor(analysis, RECORD_RULE));
  const lessons = await screenLessons(
    workspace,
    catalog,
    typedNames(workspace, catalog, privacy),
    recall.own.slice(0, 5),
  );
  const memory = lessons.map(({ id, reason }) => ({ id, reason }));
  const said = [
    ...analysis.earlier.map(({ decision }) => decision),
    ...memory.map(({ reason }) => `A reviewer turned it down: ${reason}`),
  ];
  const { compressor, compressorUrl = PARITOK_URL, evidenceTokens } = settings.impact;
  const compress = compressor && paritok(parseHttpUrl(compressorUrl, "impact.compressorUrl"), place.env);
  const lines = evidenceOf(findings, said).map((line) => ({ ...line, text: privacy.maskText(line.text) }));
  const opinion =
    model && analysis.operations.length > 0 ? await askOpinion(model, lines, evidenceTokens, compress) : null;
  const reviewed = {
    id: newId("i"),
    createdAt: new Date().toISOString(),
    catalog: reader.label,
    ...analysis,
    opinion,
    memory,
    kept: describedBefore(analysis, catalog),
  };

  const recording = await recordChanges(settings.impact.tag, graph, reviewed, known ?? analysis.sources, records);
  const following = await placeEach(reader, [...edits, ...(await carried(workspace, reviewed, catalog))]);
  return store.transaction(async (inside) => {
    const proposals = new StoredProposals(inside);
    const draft = async (rule: string, own: Parameters<typeof draftFor>[2]): Promise<string | null> =>
      own.changes.length > 0 ? (await proposals.addInstead(draftFor(reviewed, rule, own), place.actor)).id : null;
    const { level, score, points } = reviewed.risk;
    const impact = {
      ...reviewed,
      notes: [...reviewed.notes, ...gaps, ...recording.notes, ...following.notes],
      proposal: await draft(RECORD_RULE, {
        changes: recording.changes,
        reasoning: `Approving keeps the decision to ${reviewed.title}, at ${level} risk (${score}). It does not ${reviewed.dbt ? "merge the change" : "run the migration"}.`,
        evidence: points.map((item) => `${item.reason}: ${item.points} points.`),
      }),
      followUp: await draft(FOLLOW_RULE, {
        changes: following.changes,
        reasoning: `Approve it once the ${reviewed.dbt ? "change is deployed" : "migration has run"}. Until then, the old names are the right ones.`,
        evidence: following.changes.map((change) => `The ${describeFact(change)} follows the rename.`),
      }),
    };
    await new StoredImpacts(inside).save(impact);
    return impact;
  });
}

/** The questions of each suite that was named, uploaded or run. A file that is still there is read as it is now. */
async function knownQuestions(workspace: Workspace, files: readonly string[]): Promise<Written["questions"]> {
  const suites = new StoredSuites(workspace.store);
  const parts: Written["questions"][] = [];
  const add = (suite: string, questions: readonly Question[]): void =>
    void parts.push(questions.map((question) => ({ ...question, suite: suiteName(suite) })));
  for (const path of files) add(path, (await loadSuite(workspace, path, undefined)).questions);
  for (const suite of await suites.list()) add(suite.name, await suites.questions(suite));
  const runs = await workspace.runs.records(0, SEARCHED, { suitesOnly: true });
  for (const { id, suite, db } of unique(runs, (run) => run.suite)) {
    if (suite === null || !isAbsolute(suite) || files.includes(suite) || !existsSync(suite)) continue;
    const read = await loadSuite(workspace, suite, db ?? undefined).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    add(suite, read?.questions ?? (await workspace.runs.questions(id)));
  }
  return unique(parts.flat(), ({ question, sql }) => JSON.stringify([question, sql]));
}

async function recordChanges(
  chosen: string | undefined,
  graph: AssetGraph,
  reviewed: Reviewed,
  sources: readonly Dataset[],
  records: readonly DecisionRecord[],
): Promise<{ changes: Change[]; notes: string[] }> {
  const { affected, operations } = reviewed;
  if (operations.length === 0 || sources.length === 0) return { changes: [], notes: [] };
  const text = recordText(reviewed);
  const title = recordTitle(reviewed.title, text);
  const tag = chosen ?? DEFAULT_TAG;
  const untagged = sources.filter(({ tags }) => !tags.includes(tag));
  const tags = await Promise.all(untagged.map((source) => graph.tagging(source, tag, chosen !== undefined)));
  const record = graph.recording({ title, text }, sources, { assets: affected.map(({ urn }) => urn), records });
  const tagging = tags.filter((change) => change !== undefined);
  const isMissing = chosen !== undefined && tags.includes(undefined);
  return {
    changes: [record, ...unique(tagging, ({ urn, table }) => urn ?? table)],
    notes: isMissing
      ? [`The catalog has no tag "${tag}", which reviews are set to use, so nothing will be tagged.`]
      : [],
  };
}

async function carried({ store }: Workspace, reviewed: Reviewed, catalog: Catalog): Promise<Change[]> {
  if (!reviewed.operations.some(({ done }) => done)) return [];
  const stored = new StoredImpacts(store);
  const kept: Record<string, string> = {};
  for (const { id } of (await stored.list(0, SEARCHED)).reverse()) Object.assign(kept, (await stored.get(id)).kept);
  return carriedOver(reviewed, catalog, kept);
}
