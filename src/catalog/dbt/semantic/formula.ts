import { unique } from "../../../core/collections.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { conjunction } from "../../../sql/expression.js";
import type { Filter, Joined } from "./filters.js";
import type { Layer, Piece } from "./layer.js";
import type { Measure, SemanticModel } from "./shapes.js";

/** One measure, over the rows that all the filters on the way to it keep. */
export interface Aggregate {
  readonly model: SemanticModel;
  readonly measure: Measure;
  readonly value: Piece;
  readonly filters: readonly Filter[];
  readonly time: Piece | undefined;
  readonly fill: number | null;
}

/** A metric, as arithmetic on aggregates. */
export interface Figure {
  readonly aggregates: readonly Aggregate[];
  /** Undefined where no one expression gives it. */
  write(sqlOf: (aggregate: Aggregate) => string | undefined): string | undefined;
}

/** `SELECT formula FROM table LEFT JOIN … WHERE filter` gives the metric over all time. */
export interface MetricSql {
  readonly formula: string;
  /** Null where it reads several tables' measures, each of which is then a subquery of the formula. */
  readonly table: string | null;
  readonly joins: Joined["joins"];
  readonly filter: string | null;
}

export function metricSql({ aggregates, write }: Figure, layer: Layer): MetricSql | undefined {
  const [first] = aggregates;
  if (!first) return undefined;
  if (aggregates.some(({ model, time }) => model !== first.model || time?.sql !== first.time?.sql)) {
    const formula = write((aggregate) => {
      const own = metricSql({ aggregates: [aggregate], write: (sqlOf) => sqlOf(aggregate) }, layer);
      return own && `(SELECT ${own.formula} ${rowsOf(own, layer)})`;
    });
    return formula === undefined ? undefined : { formula, table: null, joins: [], filter: null };
  }
  const table = layer.tableOf(first.model);
  const filters = aggregates.flatMap((aggregate) => aggregate.filters);
  const joins = unique(
    filters.flatMap((filter) => filter.joins),
    ({ on }) => on,
  );
  // A table that is read twice would need aliases, which a query that borrows the formula does not have.
  const tables = [table, ...joins.map((join) => join.table)];
  if (!table || unique(tables).length < tables.length || filters.some(({ sql }) => sql === undefined)) return undefined;
  const testsOf = (aggregate: Aggregate): string[] => unique(aggregate.filters.flatMap(({ sql }) => sql ?? []));
  const shared = testsOf(first).filter((test) => aggregates.every((other) => testsOf(other).includes(test)));
  const formula = write((aggregate) => {
    const own = testsOf(aggregate).filter((test) => !shared.includes(test));
    const sql = aggregateSql(aggregate, conjunction(own, layer.dialect), layer);
    return sql && aggregate.fill !== null ? `COALESCE(${sql}, ${aggregate.fill})` : sql;
  });
  return formula === undefined
    ? undefined
    : { formula, table, joins, filter: conjunction(shared, layer.dialect) || null };
}

/** The clauses after a metric's formula, from FROM to WHERE. */
export function rowsOf({ table, joins, filter }: MetricSql, { dialect }: Pick<Layer, "dialect">): string {
  const { quote } = DIALECTS[dialect];
  const joined = joins.map((join) => `LEFT JOIN ${quote.table(join.table)} ON ${join.on}`);
  return [table && `FROM ${quote.table(table)}`, ...joined, filter && `WHERE ${filter}`].filter(Boolean).join(" ");
}

const PLAIN: Readonly<Record<string, string>> = { sum: "SUM", min: "MIN", max: "MAX", average: "AVG", count: "COUNT" };

export function aggregateSql(
  { measure, value: { sql } }: Pick<Aggregate, "measure" | "value">,
  only: string,
  { dialect }: Layer,
): string | undefined {
  const { agg, agg_params: params, non_additive_dimension } = measure;
  if (sql === undefined || non_additive_dimension) return undefined;
  const kept = (value: string): string => (only ? `CASE WHEN ${only} THEN ${value} END` : value);
  if (sql === "1" && (agg === "count" || agg === "sum")) return `COUNT(${only ? kept(sql) : "*"})`;
  if (Object.hasOwn(PLAIN, agg)) return `${PLAIN[agg]}(${kept(sql)})`;
  if (agg === "count_distinct") return `COUNT(DISTINCT ${kept(sql)})`;
  if (agg === "sum_boolean") return `SUM(${kept(`CASE WHEN ${sql} THEN 1 ELSE 0 END`)})`;
  const share = agg === "median" ? 0.5 : agg === "percentile" ? params.percentile : null;
  if (share === null || params.use_approximate_percentile || !DIALECTS[dialect].analyticFunctions) return undefined;
  return `PERCENTILE_${params.use_discrete_percentile ? "DISC" : "CONT"}(${share}) WITHIN GROUP (ORDER BY ${kept(sql)})`;
}
