import { unique } from "../../../core/collections.js";
import { fingerprint } from "../../../core/fingerprint.js";
import type { Manifest } from "../shapes.js";
import { Figures, readsOf } from "./figures.js";
import { type MetricSql, metricSql } from "./formula.js";
import { inWords } from "./in-words.js";
import { Layer, type NodeColumn, nodeOf, type Spelling } from "./layer.js";
import { type MetricNode, metricShape } from "./shapes.js";

export interface DbtMetric {
  /** Such as `metric.finance.revenue`. */
  readonly id: string;
  readonly name: string;
  readonly label: string;
  readonly description: string;
  readonly file: string;
  /** It is only there for other metrics to use. */
  readonly hidden: boolean;
  /** Null where it cannot be written exactly. */
  readonly sql: MetricSql | null;
  /** What it is, as a phrase. */
  readonly inWords: string;
  /** The nodes whose rows it aggregates. */
  readonly nodes: readonly string[];
  /** By its measures, its filters and their joins, and by those of the metrics that it is built on. */
  readonly reads: readonly NodeColumn[];
  /** What puts a row in a period. */
  readonly time: readonly NodeColumn[];
  readonly timeSql: readonly string[];
  /** The ids of the metrics that it is built on or filters by, at any depth. */
  readonly builtOn: readonly string[];
  /** Changes with how it is worked out, whether or not it has SQL, and not with its label or description. */
  readonly digest: string;
}

export function readMetrics(manifest: Manifest, spelling: Spelling): DbtMetric[] {
  const layer = new Layer(manifest, spelling);
  const all = withMeasures(Object.entries(manifest.metrics ?? {}), layer);
  const byName = new Map(all.map(([, metric]) => [metric.name, metric]));
  const ids = new Map(all.map(([id, { name }]) => [name, id]));
  const once = (reads: readonly NodeColumn[]): NodeColumn[] =>
    unique(reads, ({ node, column }) => `${node}\0${column.toLowerCase()}`);
  return all.map(([id, metric]) => {
    const { name, label, description, original_file_path: file } = metric;
    const figures = new Figures(layer, byName);
    const figure = figures.of(metric);
    const { aggregates } = figure;
    const sql = metricSql(figure, layer) ?? null;
    const reads = once([...aggregates.flatMap(readsOf), ...figures.alsoReads]);
    const timeSql = unique(aggregates.flatMap(({ time }) => time?.sql ?? []));
    const parts = [name, ...figures.used].flatMap((used) => byName.get(used) ?? []);
    const written = [
      parts.map(({ type, type_params, filter }) => ({ type, type_params, filter })),
      aggregates.map(({ measure: { agg, agg_params, expr, non_additive_dimension }, filters }) => [
        ...[agg, agg_params, expr, non_additive_dimension],
        ...filters.map((filter) => [filter.sql ?? null, filter.joins]),
      ]),
    ];
    return {
      ...{ id, name, label: label || name, file, sql, reads, timeSql },
      description: description === `Metric created from measure ${name}` ? "" : description.trim(),
      hidden: metric.type_params.is_private,
      inWords: inWords(metric, aggregates, { layer, metrics: byName }),
      nodes: unique(aggregates.map(({ model }) => nodeOf(model))),
      time: once(aggregates.flatMap(({ time }) => time?.reads ?? [])),
      builtOn: [...figures.used].flatMap((used) => ids.get(used) ?? []),
      digest: fingerprint([sql ?? [written, reads], timeSql]),
    };
  });
}

/** A measure with `create_metric` is a metric, whether or not the manifest lists it as one. */
function withMeasures(listed: readonly [string, MetricNode][], { models }: Layer): [string, MetricNode][] {
  const made = models.flatMap(({ measures, package_name, original_file_path }) =>
    measures
      .filter(({ name, create_metric }) => create_metric && !listed.some(([, metric]) => metric.name === name))
      .map(({ name, label, description }): [string, MetricNode] => [
        `metric.${package_name}.${name}`,
        metricShape.parse({
          name,
          label,
          description,
          original_file_path,
          type: "simple",
          type_params: { measure: name },
        }),
      ]),
  );
  return [...listed, ...made];
}
