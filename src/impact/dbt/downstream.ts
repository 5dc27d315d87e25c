import { urnPart } from "../../catalog/datahub/urns.js";
import type { Asset, Dataset } from "../../catalog/lineage/graph.js";
import {
  type Certainty,
  type Edge,
  type Reached,
  type Trace,
  type TraceLimits,
  trace,
} from "../../catalog/lineage/trace.js";
import { groupBy, unique } from "../../core/collections.js";
import { type Cause, type Effect, type Hit, losesName } from "./cause.js";
import type { Pair } from "./compare/pairs.js";
import type { Tables } from "./compare/tables.js";
import type { Places } from "./places.js";
import type { DefinitionHit } from "./semantic/reach.js";

/** What a cause does to an asset that is downstream of it. */
export interface AssetHit extends Pick<Hit, "cause" | "column" | "effect" | "hops"> {
  readonly asset: Asset;
  /** The URN of what it reads. */
  readonly from?: string | undefined;
}

interface Reaches {
  readonly hits: readonly Hit[];
  readonly definitions: readonly DefinitionHit[];
  readonly datasets: ReadonlyMap<Pair, Dataset>;
  readonly tables: Tables;
  readonly places: Places;
}

/** dbt does not know which columns an exposure reads. One that followed a metric's rename has been seen to. */
export function exposuresOn({ hits, definitions, datasets, tables, places }: Reaches): AssetHit[] {
  const { builds } = tables;
  const urnOf = (pair: Pair | undefined): string | undefined => pair && datasets.get(pair)?.urn;
  return Object.entries(builds.after.parsed.exposures).flatMap(([id, exposure]) => {
    const asset = places.exposure(`urn:li:dashboard:(dbt,${urnPart(id)})`);
    if (!asset) return [];
    const old = builds.before.parsed.exposures[id];
    const read = tables.parentsOf(exposure, "after");
    const left = tables.parentsOf(old, "before").filter(({ after }) => !after);
    const ofTables = hits.flatMap((hit): AssetHit | [] => {
      if (!read.includes(hit.pair) && !left.includes(hit.pair)) return [];
      const isUnsure = hit.column !== null || left.includes(hit.pair);
      const effect: Effect = isUnsure ? "possible" : losesName(hit) ? "fails" : hit.effect;
      return { ...hit, asset, effect, column: null, hops: hit.hops + 1, from: urnOf(hit.pair) };
    });
    const metrics = [...exposure.depends_on.nodes, ...(old?.depends_on.nodes ?? [])];
    const ofMetrics = definitions.flatMap(({ cause, definition, effect }): AssetHit | [] =>
      metrics.includes(definition.id)
        ? {
            cause,
            asset,
            column: null,
            hops: 1,
            from: urnOf(definition.reads[0]?.pair),
            effect: losesName({ effect }) ? "possible" : effect,
          }
        : [],
    );
    const surest = [...ofTables, ...ofMetrics].sort(
      (a, b) => Number(a.effect === "possible") - Number(b.effect === "possible"),
    );
    return unique(surest, ({ cause }) => cause);
  });
}

/** The project's own assets that are hit, and those that the catalog's lineage leads to from there. */
export async function downstreamOf(
  reaches: Reaches,
  exposures: readonly AssetHit[],
  causes: readonly Cause[],
  limits: TraceLimits,
): Promise<Trace> {
  const { hits, datasets, tables, places } = reaches;
  const byPair = groupBy(hits, ({ pair }) => pair);
  const ofTables = hits.flatMap((hit): AssetHit[] => {
    const dataset = datasets.get(hit.pair);
    if (!dataset || hit.hops === 0) return [];

    const parents = tables.parentsOf(hit.pair.after, "after");
    const above = parents.filter((parent) => byPair.get(parent)?.some(({ cause }) => cause === hit.cause));
    return above.map((parent) => ({ ...hit, asset: dataset, from: datasets.get(parent)?.urn }));
  });
  const own = [...ofTables, ...exposures];
  const starts: { urn: string; column: string | null; certain: boolean; hit: Hit }[] = [];
  for (const hit of hits)
    for (const { urn } of await places.inCatalog(hit.pair))
      starts.push({ urn, column: hit.column, certain: hit.effect !== "possible", hit });
  const beyond = await trace(places.beyond(), starts, "downstream", limits);
  const standing = new Map(starts.map(({ urn, hit }) => [urn, datasets.get(hit.pair)?.urn ?? urn]));

  const inProject = [...groupBy(own, ({ asset }) => asset.urn).values()].map((same): Reached => {
    const sure = same.filter(({ effect }) => effect !== "possible");
    const best = sure.length > 0 ? sure : same;
    const certainty: Certainty =
      sure.length === 0 ? "possible" : sure.some(({ column }) => column === null) ? "table" : "column";
    const { urn, name, kind, platform, owners, tags, terms, dbtId } = same[0].asset;
    return {
      ...{ urn, name, kind, platform, owners, tags, terms, dbtId, certainty },
      hops: Math.min(...best.map(({ hops }) => hops)),
      columns: unique(best.flatMap(({ column }) => column ?? [])),
      starts: unique(best.map(({ cause }) => causes.indexOf(cause))),
    };
  });
  const outside = beyond.reached.map((asset): Reached => {
    const from = asset.starts.flatMap((i) => starts[i]?.hit ?? []);
    const isUnsure = from.every(({ effect }) => effect === "possible");
    return {
      ...{ ...asset, certainty: isUnsure ? "possible" : asset.certainty },
      hops: asset.hops + Math.min(...from.map(({ hops }) => hops)),
      starts: unique(from.map(({ cause }) => causes.indexOf(cause))),
    };
  });
  const edges: Edge[] = [
    ...own.flatMap(({ from, asset, column }) => (from ? { from, to: asset.urn, byColumn: column !== null } : [])),
    ...beyond.edges.map((edge) => ({ ...edge, from: standing.get(edge.from) ?? edge.from })),
  ].sort((a, b) => Number(b.byColumn) - Number(a.byColumn));
  const reached = [...inProject, ...outside].sort(
    (a, b) => Number(a.certainty === "possible") - Number(b.certainty === "possible") || a.hops - b.hops,
  );
  return { reached, edges: unique(edges, ({ from, to }) => `${from} ${to}`), cut: beyond.cut };
}
