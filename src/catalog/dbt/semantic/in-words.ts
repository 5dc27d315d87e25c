import { unique } from "../../../core/collections.js";
import { list, oneLine } from "../../../core/prose.js";
import type { Filter } from "./filters.js";
import type { Aggregate } from "./formula.js";
import type { Layer } from "./layer.js";
import type { MetricInput, MetricNode } from "./shapes.js";

interface Known {
  readonly layer: Layer;
  readonly metrics: ReadonlyMap<string, MetricNode>;
}

const AGGREGATES: Readonly<Record<string, string>> = {
  ...{ min: "least", max: "greatest", count: "number of values", count_distinct: "number of distinct values" },
  sum_boolean: "number of true values",
};

/** What a metric is, for one that no formula gives. It has no backticks, so that none of it is taken for SQL to run. */
export function inWords(metric: MetricNode, aggregates: readonly Aggregate[], { layer, metrics }: Known): string {
  const { type, type_params: params } = metric;
  const filters = aggregates.flatMap((aggregate) => aggregate.filters);
  const onlyWhere = (templates: readonly string[]): string => {
    const tests = templates.map((template) => filterInWords(template, filters));
    return tests.length > 0 ? ` (only where ${tests.join(", and where ")})` : "";
  };
  const named = (input: MetricInput | null): string => {
    const { name = "", offset_window, offset_to_grain, filter = [] } = input ?? {};
    const when = offset_window
      ? ` ${offset_window} earlier`
      : offset_to_grain
        ? ` at the start of the ${offset_to_grain}`
        : "";
    return `the metric ${metrics.get(name)?.label || name}${when}${onlyWhere(filter)}`;
  };
  const [first = "a measure", second = "a measure"] = aggregates.map((aggregate) => measureInWords(aggregate, layer));
  const side = (measured: string, measure: MetricInput | null, other: MetricInput | null): string =>
    other ? named(other) : `${measured}${onlyWhere(measure?.filter ?? [])}`;
  const only = onlyWhere(metric.filter);
  if (type === "simple") return `${first}${onlyWhere([...(params.measure?.filter ?? []), ...metric.filter])}`;
  if (type === "ratio") return `${named(params.numerator)} divided by ${named(params.denominator)}${only}`;
  if (type === "derived") {
    const inputs = params.metrics.map((input) => `${input.alias || input.name} is ${named(input)}`);
    return `${oneLine(params.expr)}, in which ${list(inputs)}${only}`;
  }
  if (type === "cumulative") {
    const own = params.cumulative_type_params;
    const [window, grain] = [own.window ?? params.window, own.grain_to_date || params.grain_to_date];
    const span = window
      ? `the ${window} that end with`
      : grain
        ? `the ${grain} up to and with`
        : "all time up to and with";
    return `${side(first, params.measure, own.metric)}${only}, taken over ${span} each date`;
  }
  if (type !== "conversion") return "";
  const { entity, window, calculation, constant_properties, ...sides } = params.conversion_type_params;
  const same = [entity, ...constant_properties.map(({ base_property }) => base_property)];
  const [base, converted] = [
    side(first, sides.base_measure, sides.base_metric) + only,
    side(second, sides.conversion_measure, sides.conversion_metric),
  ];
  const counted = `the conversions from first events, counted as ${base}, to later ones, counted as ${converted}, with the same ${list(same)}${window ? ` and within ${window}` : ""}`;
  return calculation === "conversions" ? counted : `${counted}, as a share of the first events`;
}

function measureInWords({ model, measure, value }: Aggregate, layer: Layer): string {
  const { agg, agg_params: params, non_additive_dimension: balance } = measure;
  const table = layer.tableOf(model) ?? model.name;
  const rank =
    agg === "percentile" ? `${params.use_discrete_percentile ? "discrete " : ""}${params.percentile} quantile` : agg;
  const what =
    value.sql === "1" && ["sum", "count"].includes(agg)
      ? `the number of rows of ${table}`
      : `the ${params.use_approximate_percentile ? "approximate " : ""}${AGGREGATES[agg] ?? rank} of ${oneLine(measure.expr || measure.name)} in ${table}`;
  if (!balance) return what;
  const columnOf = (name: string): string =>
    [...model.dimensions, ...model.entities].find((own) => own.name === name)?.expr || name;
  const each = balance.window_groupings.length > 0 ? ` for each ${list(balance.window_groupings.map(columnOf))}` : "";
  return `${what} on the period's ${balance.window_choice === "min" ? "first" : "last"} ${columnOf(balance.name)}${each}, never added up over time`;
}

/** In real columns where it has them. Otherwise `{{ Dimension('order__status') }} = 'paid'` reads as "[order status] = 'paid'". */
function filterInWords(template: string, filters: readonly Filter[]): string {
  const [exact, ...others] = unique(
    filters
      .filter((filter) => filter.template === template)
      .map(({ sql, joins }) => sql && [sql, ...unique(joins.map(({ on }) => `joined on ${on}`))].join(", ")),
  );
  if (exact && others.length === 0 && !exact.includes("`")) return oneLine(exact);
  const plain = (call: string): string =>
    (call.match(/(?<=['"])\w+(?=['"])/g) ?? [call.trim()]).join(" by ").replaceAll("__", " ");
  return oneLine(template.replace(/\{\{(.*?)\}\}/gs, (_, call: string) => `[${plain(call)}]`));
}
