import { z } from "zod";
import { listOf, part, text } from "../../loose-shapes.js";

// Both of dbt's forms: measures in a semantic model, and since 1.12 simple metrics that hold their own aggregation.

const flag = z.boolean().catch(false);
const maybe = <T>(shape: z.ZodType<T>) => shape.nullable().catch(null);
const lower = text.transform((value) => value.toLowerCase());
const expr = z.union([z.string(), z.number().transform(String), z.boolean().transform(String)]).catch("");
const template = z.union([
  z.string(),
  z.object({ where_sql_template: z.string() }).transform((one) => one.where_sql_template),
]);
/** One of an unknown form is kept as a template that cannot be read, so that no formula goes without it. */
const filter = z
  .union([
    z.object({ where_filters: z.array(template) }).transform((all) => all.where_filters),
    z.array(template),
    template.transform((one) => [one]),
    z.null().transform((): string[] => []),
  ])
  .default([])
  .catch(["{{ unknown }}"]);
const window = maybe(
  z.union([
    z.string(),
    z.object({ count: z.coerce.number(), granularity: lower }).transform(({ count, granularity }) => {
      return `${count} ${granularity.replace(/s$/, "")}${count === 1 ? "" : "s"}`;
    }),
  ]),
);
const element = { name: z.string(), description: text, label: text, expr };
const aggregation = {
  agg: lower,
  agg_params: part({
    percentile: maybe(z.number()),
    use_discrete_percentile: flag,
    use_approximate_percentile: flag,
  }),
  agg_time_dimension: text,
  non_additive_dimension: maybe(z.object({ name: text, window_choice: lower, window_groupings: listOf(z.string()) })),
};
const measure = z.object({ ...element, ...aggregation, create_metric: flag });
const dimension = z.object({
  ...{ ...element, type: lower, is_partition: flag },
  type_params: part({ time_granularity: lower, validity_params: maybe(z.object({})) }),
});
const entity = z.object({ ...element, type: lower });
const resource = { name: z.string(), description: text, package_name: text, original_file_path: text };
const semanticModel = z.object({
  ...resource,
  depends_on: part({ nodes: listOf(z.string()) }),
  defaults: part({ agg_time_dimension: text }),
  primary_entity: text,
  entities: listOf(entity),
  dimensions: listOf(dimension),
  measures: listOf(measure),
});
const input = z.preprocess(
  (value) => (typeof value === "string" ? { name: value } : value),
  z.object({
    ...{ name: z.string(), filter, alias: text, fill_nulls_with: maybe(z.number()) },
    ...{ offset_window: window, offset_to_grain: lower },
  }),
);
const cumulation = { window, grain_to_date: lower };
export const metricShape = z.object({
  ...{ ...resource, label: text, type: lower, filter },
  type_params: part({
    ...{ measure: maybe(input), numerator: maybe(input), denominator: maybe(input), metrics: listOf(input) },
    ...{ ...cumulation, expr, fill_nulls_with: maybe(z.number()), is_private: flag },
    metric_aggregation_params: maybe(z.object({ ...aggregation, semantic_model: text, expr })),
    cumulative_type_params: part({ ...cumulation, metric: maybe(input) }),
    conversion_type_params: part({
      ...{ base_measure: maybe(input), conversion_measure: maybe(input) },
      ...{ base_metric: maybe(input), conversion_metric: maybe(input) },
      ...{ entity: text, calculation: lower, window },
      constant_properties: listOf(z.object({ base_property: text, conversion_property: text })),
    }),
  }),
});

/** The manifest's keys for its semantic layer. */
export const semanticLayer = {
  semantic_models: z.record(z.string(), semanticModel).nullish(),
  metrics: z.record(z.string(), metricShape).nullish(),
};

export type SemanticModel = z.infer<typeof semanticModel>;
export type Measure = Omit<z.infer<typeof measure>, "description" | "label" | "create_metric">;
export type Entity = z.infer<typeof entity>;
export type Dimension = z.infer<typeof dimension>;
export type MetricInput = z.infer<typeof input>;
export type MetricNode = z.infer<typeof metricShape>;
