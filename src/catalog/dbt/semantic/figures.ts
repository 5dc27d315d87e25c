import { asOperand, readExpression } from "../../../sql/expression.js";
import { resolveFilter, type Site } from "./filters.js";
import { type Aggregate, type Figure, metricSql, rowsOf } from "./formula.js";
import type { Layer, NodeColumn, Piece } from "./layer.js";
import type { Measure, MetricInput, MetricNode, SemanticModel } from "./shapes.js";

/** Metrics that use each other many times over would make a formula that nobody can read. */
const MOST_STEPS = 200;
const NOTHING: Figure = { aggregates: [], write: () => undefined };

/** Takes one metric apart, down to its measures. */
export class Figures {
  /** The names of the metrics that it is built on, at any depth, or filters by. */
  readonly used = new Set<string>();
  /** What a conversion or a balance reads besides its measures. */
  readonly alsoReads: NodeColumn[] = [];
  readonly #layer: Layer;
  readonly #metrics: ReadonlyMap<string, MetricNode>;
  #steps = 0;

  constructor(layer: Layer, metrics: ReadonlyMap<string, MetricNode>) {
    this.#layer = layer;
    this.#metrics = metrics;
  }

  /** `outer` are the filters of the metrics that use it. */
  of(metric: MetricNode, outer: readonly string[] = []): Figure {
    if (++this.#steps > MOST_STEPS) return NOTHING;
    const { type, type_params: params } = metric;
    const filters = [...metric.filter, ...outer];
    const { dialect } = this.#layer;
    if (type === "simple") return this.#simple(metric, filters);
    if (type === "ratio") {
      const [above, below] = [this.#input(params.numerator, filters), this.#input(params.denominator, filters)];
      return combined([above, below], ([a = "", b]) => `1.0 * ${asOperand(a, dialect)} / NULLIF(${b}, 0)`);
    }
    if (type === "derived") {
      const names = params.metrics.map(({ alias, name }) => (alias || name).toLowerCase());
      return combined(
        params.metrics.map((input) => this.#input(input, filters)),
        (parts) => readExpression(params.expr, dialect).rewrite((name) => parts[names.indexOf(name.toLowerCase())]),
      );
    }
    const either = (measure: MetricInput | null, other: MetricInput | null, kept: readonly string[]): Figure =>
      other ? this.#input(other, kept) : this.#measure(measure, kept);
    if (type === "cumulative") return combined([either(params.measure, params.cumulative_type_params.metric, filters)]);
    const conversion = params.conversion_type_params;
    // A conversion's own filter picks among the first events only.
    const sides = [
      either(conversion.base_measure, conversion.base_metric, filters),
      either(conversion.conversion_measure, conversion.conversion_metric, []),
    ];
    for (const [i, { aggregates }] of sides.entries()) {
      const same = conversion.constant_properties.map((pair) => (i ? pair.conversion_property : pair.base_property));
      for (const { model } of aggregates) this.#read(model, [conversion.entity, ...same]);
    }
    return combined(sides);
  }

  #input(input: MetricInput | null, filters: readonly string[]): Figure {
    const metric = input && this.#metrics.get(input.name);
    if (!metric) return NOTHING;
    this.used.add(metric.name);
    const figure = this.of(metric, [...input.filter, ...filters]);
    return input.offset_window || input.offset_to_grain ? combined([figure]) : figure;
  }

  #simple({ name, type_params: params }: MetricNode, filters: readonly string[]): Figure {
    const own = params.metric_aggregation_params;
    const model = this.#layer.models.find((one) => one.name === own?.semantic_model);
    if (!own || !model) return this.#measure(params.measure, filters);
    const measure = { ...own, name: params.measure?.name ?? name, expr: params.expr || own.expr };
    const fill = params.fill_nulls_with ?? params.measure?.fill_nulls_with ?? null;
    return this.#aggregate(model, measure, [...(params.measure?.filter ?? []), ...filters], fill);
  }

  #measure(input: MetricInput | null, filters: readonly string[]): Figure {
    for (const model of this.#layer.models) {
      const measure = model.measures.find(({ name }) => name === input?.name);
      if (input && measure)
        return this.#aggregate(model, measure, [...input.filter, ...filters], input.fill_nulls_with);
    }
    return NOTHING;
  }

  #aggregate(model: SemanticModel, measure: Measure, templates: readonly string[], fill: number | null): Figure {
    const layer = this.#layer;
    const time = measure.agg_time_dimension || model.defaults.agg_time_dimension;
    const site: Site = { layer, model, time, metricFor: (...asked) => this.#valueFor(...asked) };
    const dimension = model.dimensions.find(({ name }) => name === time);
    const balance = measure.non_additive_dimension;
    if (balance) this.#read(model, [balance.name, ...balance.window_groupings]);
    const aggregate: Aggregate = {
      ...{ model, measure, fill, value: layer.piece(model, measure) },
      filters: templates.map((template) => resolveFilter(template, site)),
      time: dimension && layer.piece(model, dimension),
    };
    return { aggregates: [aggregate], write: (sqlOf) => sqlOf(aggregate) };
  }

  /** The grouping stands in a table of its own, so an entity without rows has no value, and both may read one table. */
  #valueFor(name: string, entity: string, key: string | undefined): Piece {
    const metric = this.#metrics.get(name);
    if (metric) this.used.add(name);
    const figure = metric ? this.of(metric) : NOTHING;
    const [by, another] = figure.aggregates.map(({ model }) => {
      const own = model.entities.find((one) => one.name === entity);
      return own && this.#layer.piece(model, own);
    });
    const reads = [...figure.aggregates.flatMap(readsOf), ...(by?.reads ?? []), ...(another?.reads ?? [])];
    const inner = figure.aggregates.length === 1 ? metricSql(figure, this.#layer) : undefined;
    if (!inner || !by?.sql || !key) return { sql: undefined, reads };
    const grouped = `SELECT ${by.sql} AS entity, ${inner.formula} AS figure ${rowsOf(inner, this.#layer)} GROUP BY 1`;
    const outer = asOperand(key, this.#layer.dialect);
    return { sql: `(SELECT per.figure FROM (${grouped}) per WHERE per.entity = ${outer})`, reads };
  }

  #read(model: SemanticModel, names: readonly string[]): void {
    const named = [...model.entities, ...model.dimensions].filter(({ name }) => names.includes(name));
    this.alsoReads.push(...named.flatMap((element) => this.#layer.piece(model, element).reads));
  }
}

export function readsOf({ value, filters }: Aggregate): NodeColumn[] {
  return [value, ...filters].flatMap(({ reads }) => reads);
}

/** With no `join`, it has no formula. */
function combined(parts: readonly Figure[], join?: (parts: readonly string[]) => string | undefined): Figure {
  return {
    aggregates: parts.flatMap(({ aggregates }) => aggregates),
    write(sqlOf) {
      const written = parts.flatMap((part) => part.write(sqlOf) ?? []);
      return written.length === parts.length ? join?.(written) : undefined;
    },
  };
}
