import type { Dataset } from "../../catalog/lineage/graph.js";
import { groupBy, unique } from "../../core/collections.js";
import { sameName, targetName } from "../../core/names.js";
import { capitalise } from "../../core/prose.js";
import type { PrivacySettings } from "../../privacy/lists.js";
import { Privacy } from "../../privacy/privacy.js";
import type { Proposal } from "../../proposals/proposal.js";
import { nearestDialect } from "../../sql/dialects/index.js";
import { actionsFor } from "../actions.js";
import type { Break } from "../breaks.js";
import { type Analysed, type Analysis, type AnalysisSetup, cutNotes, earlierReviews, titleOf } from "../impact.js";
import type { Located } from "../locate.js";
import { describeOperation } from "../operation.js";
import { pointsFor, scoreRisk } from "../risk.js";
import { adviceOn, mending } from "./advice.js";
import type { Build } from "./build.js";
import { type Cause, type DbtFindings, losesName } from "./cause.js";
import { Causes } from "./compare/causes.js";
import { type Pair, SIDES, type Sides } from "./compare/pairs.js";
import { Tables } from "./compare/tables.js";
import { downstreamOf, exposuresOn } from "./downstream.js";
import { masking } from "./masking.js";
import { notesOn } from "./notes.js";
import { Places } from "./places.js";
import { namesOf, onDefinitions, termsOf } from "./resting/on-metrics.js";
import { claimsOn, testsOn, writtenOn } from "./resting/on-tables.js";
import type { Resting } from "./resting/resting.js";
import type { Definition } from "./semantic/definitions.js";
import { Layer } from "./semantic/layer.js";
import { madeOf, reachDefinitions } from "./semantic/reach.js";
import { lineagesOf, spread } from "./spread.js";

interface BuildsSetup extends AnalysisSetup {
  /** The proposals whose claims stand in the catalog. */
  readonly applied: readonly Proposal[];
  readonly privacy: PrivacySettings;
}

/** What the difference between two builds of a dbt project will hit. Inside the project, lineage is the builds' own. */
export async function analyseBuilds(builds: Sides<Build>, setup: BuildsSetup): Promise<Analysed> {
  const dialect = nearestDialect(builds.after.metadata.adapter_type);
  const tables = new Tables(builds, dialect);
  const [ofTables, layer, lineages] = [new Causes(tables), new Layer(tables), lineagesOf(tables)];
  const causes = [...ofTables.all, ...layer.causes.keys()].sort((a, b) => pointsFor(b) - pointsFor(a));
  const hits = spread(ofTables.hits, tables, lineages);
  const definitions = reachDefinitions(layer, hits);

  const places = new Places(tables, setup.catalog, setup.graph);
  const partsOf = (cause: Cause): Definition[] => {
    const old = layer.causes.get(cause);
    const now = layer.all.after.find((one) => layer.earlier.get(one) === old) ?? old;
    return old && now ? [...madeOf(old, layer.all.before), ...madeOf(now, layer.all.after)] : [];
  };
  /** A definition's are the tables that it reads. */
  const pairsOf = (cause: Cause): Pair[] => unique([cause, ...partsOf(cause)].flatMap(({ pair }) => pair ?? []));
  const datasets = new Map<Pair, Dataset>();
  for (const pair of unique([...causes.flatMap(pairsOf), ...hits.map((hit) => hit.pair)]))
    datasets.set(pair, await places.datasetOf(pair));
  const changed = unique(causes.flatMap((cause) => pairsOf(cause).slice(0, 1)));
  const sources = changed.flatMap((pair) => datasets.get(pair) ?? []);

  const mask = masking(tables, lineages, places, new Privacy(places.catalog, setup.privacy, dialect));
  const operations = causes.map((cause, i): Located => {
    const { pair, unread: _, ...own } = cause;
    const [home] = pairsOf(cause);
    const near = pair ? [pair, ...SIDES.flatMap((side) => tables.parentsOf(pair[side], side))] : layer.pairs;
    const texts = SIDES.flatMap((side) =>
      own[side] === undefined
        ? []
        : [
            [
              side,
              mask(
                own[side],
                near,
                own.column ??
                  partsOf(cause)
                    .map(({ expr }) => expr)
                    .join(" "),
              ),
            ],
          ],
    );
    return {
      ...{ line: i + 1, sql: "", file: (pair?.after ?? pair?.before)?.original_file_path ?? "" },
      ...{ table: pair ? places.nameOf(pair) : "", column: null, to: null, from: "" },
      ...{ urn: (home && datasets.get(home)?.urn) ?? "", widens: false, done: false, taken: false },
      ...own,
      ...Object.fromEntries(texts),
    };
  });
  const unread = operations.flatMap((operation, i) => {
    const [{ line, sql, file = "" }, reason] = [operation, causes[i]?.unread];
    return reason ? { line, sql, file, reason: `${capitalise(describeOperation(operation))}. ${reason}` } : [];
  });

  const written = { ...setup, catalog: places.catalog };
  const metrics = layer.all.before.filter(({ kind }) => kind === "metric");
  const { found, edits } = await writtenOn(hits, datasets, written, { places, tables });
  const breaks = numbered(causes, setup.questions, [
    ...found,
    ...onDefinitions(definitions, metrics, written, { tables, places }),
    ...claimsOn(hits, setup.applied, places),
    ...testsOn(hits, tables),
  ]);
  const reaches = { hits, definitions, datasets, tables, places };
  const exposures = exposuresOn(reaches);
  const lineage = await downstreamOf(reaches, exposures, causes, setup.limits);
  const effects: DbtFindings["effects"] = [
    ...hits.map(({ pair, column, ...hit }) => ({
      ...{ ...hit, kind: column === null ? ("table" as const) : ("column" as const) },
      name: targetName({ table: places.nameOf(pair), column }),
    })),
    ...exposures.map(({ asset, ...hit }) => ({
      ...hit,
      to: undefined,
      stillNames: undefined,
      kind: "exposure" as const,
      name: asset.name,
    })),
  ]
    .map(({ cause, kind, name, effect, to, stillNames, hops }) => ({
      operation: causes.indexOf(cause),
      kind,
      name,
      effect,
      to,
      stillNames,
      hops,
    }))
    .sort((a, b) => a.operation - b.operation || a.hops - b.hops);

  const findings = { ...lineage, operations, sources, unread, breaks };
  // A break inside the project is mended in the same pull request.
  const felt = [
    ...breaks.flatMap(({ kind, operation }) => (/^(question|query|claim)$/.test(kind) ? operation : [])),
    ...lineage.reached.flatMap(({ dbtId, starts }) => (dbtId === null ? starts : [])),
  ].flatMap((i) => causes[i] ?? []);
  const forgotten = hits.filter(({ stillNames }) => stillNames);
  const isForgotten = (cause: Cause): boolean => forgotten.some((hit) => hit.cause === cause);
  const byUrn = groupBy(hits, ({ pair }) => datasets.get(pair)?.urn);
  const following = [...byUrn].flatMap(([urn, own]) =>
    urn && own.every(({ hops, effect }) => hops === 0 || losesName({ effect })) ? urn : [],
  );
  const isKnown = await Promise.all(changed.map(async (pair) => (await places.inCatalog(pair)).length > 0));
  const known = sources.filter((_, i) => isKnown[i]);
  const { records, earlier } = await earlierReviews(setup.graph, known);
  const analysis: Analysis = {
    title: titleOf(operations) || "nothing changed",
    ...{ sql: "", dialect, risk: scoreRisk(findings, setup.isSensitive), operations, unread, harmless: [], sources },
    affected: lineage.reached.map(({ starts: _, ...asset }) => asset),
    ...{ edges: lineage.edges, cut: lineage.cut, breaks, actions: actionsFor(findings, operations, following) },
    ...{ plan: [], tests: [], earlier },
    notes: [...notesOn(tables, causes.length > 0), ...cutNotes(lineage, setup.limits)],
    dbt: {
      ...{ project: builds.after.parsed.metadata.project_name, effects },
      advice: [
        ...forgotten.map(mending),
        ...adviceOn(
          causes,
          felt.filter((cause) => !isForgotten(cause)),
          tables,
          new Date().toISOString().slice(0, 10),
        ),
      ],
    },
  };
  // The next import brings a metric's term up to date.
  const imported = termsOf(metrics.flatMap(namesOf), setup.catalog).map(({ name }) => name);
  const own = edits.filter(({ kind, name }) => kind !== "term" || !imported.includes(name ?? ""));
  return { analysis, findings, records, known, edits: own };
}

const KINDS: readonly Break["kind"][] = ["metric", "measure", "dimension", "entity", "question", "claim", "term"];

/** Each once for each cause, as the worst that it does to it. */
function numbered(causes: readonly Cause[], questions: BuildsSetup["questions"], all: readonly Resting[]): Break[] {
  const weight = ({ certain, changes }: Resting): number => (certain ? 0 : changes ? 1 : 2);
  const place = ({ kind }: Break): number => (KINDS.includes(kind) ? KINDS.indexOf(kind) : KINDS.length);
  const isRepeat = ({ kind, name, cause }: Resting): boolean =>
    kind === "claim" &&
    all.some((term) => term.kind === "term" && term.cause === cause && sameName(name, `on "${term.name}"`));
  const order = new Map(questions.map(({ suite, id }, i) => [`${suite} ${id}`, i]));
  const inSuite = (item: Break): number => order.get(`${item.in} ${item.name}`) ?? 0;
  const breaks = all
    .filter((item) => !isRepeat(item))
    .toSorted((a, b) => weight(a) - weight(b))
    .map(({ cause, ...item }) => ({ ...item, operation: causes.indexOf(cause) }));
  return unique(breaks, (item) =>
    JSON.stringify([item.operation, item.kind, item.in, item.name, item.kind === "term" || item.text]),
  ).sort((a, b) => a.operation - b.operation || place(a) - place(b) || inSuite(a) - inSuite(b));
}
