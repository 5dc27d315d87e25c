import { scratch } from "../support/scratch.js";

const stamp = (kind) => ({
  dbt_schema_version: `https://schemas.getdbt.com/dbt/${kind}/v12.json`,
  ...{ project_name: "sky", adapter_type: "duckdb", invocation_id: "run-1", generated_at: "2026-01-01T00:00:00Z" },
});
const SOURCES = {
  exposures: { id: "INTEGER", dome_id: "INTEGER", span: "INTEGER", sky: "VARCHAR", email: "VARCHAR" },
  domes: { id: "INTEGER", site: "VARCHAR" },
};
const idOf = (name) => (name in SOURCES ? `source.sky.log.${name}` : `model.sky.${name}`);
const CALL = /\{\{ (?:ref\(|source\('log', )'([\w.]+)'\) \}\}/g;

export const ref = (name) => (name in SOURCES ? `{{ source('log', '${name}') }}` : `{{ ref('${name}') }}`);

/**
 * The files that dbt writes for a project. A model is its SQL, or that as `raw` beside other fields of its node.
 * `compiled` is its SQL once the Jinja but for `ref()` is done, and `types` its columns in catalog.json.
 */
export function buildFiles(models, { schema = "main", compiled = true, catalog = true, metadata, ...rest } = {}) {
  const all = Object.entries(models).flatMap(([name, given]) =>
    given ? { name, alias: name, ...(typeof given === "string" ? { raw: given } : given) } : [],
  );
  const relation = (name) =>
    name in SOURCES ? `"log"."main"."${name}"` : `"log"."${schema}"."${all.find((one) => one.name === name).alias}"`;
  const nodes = all.map(({ raw, types: _, compiled: sql = raw, macros = [], ...node }) => [
    idOf(node.name),
    {
      ...{ resource_type: "model", package_name: "sky", database: "log", schema, raw_code: raw },
      ...{ original_file_path: `models/${node.name}.sql`, relation_name: relation(node.name) },
      depends_on: { macros, nodes: [...new Set([...raw.matchAll(CALL)].map(([, name]) => idOf(name)))] },
      ...(compiled && {
        compiled_code: sql.replace(CALL, (_, name) => relation(name)).replaceAll("{{ this }}", relation(node.name)),
      }),
      ...node,
    },
  ]);
  const sources = Object.keys(SOURCES).map((name) => [
    idOf(name),
    {
      resource_type: "source",
      name,
      source_name: "log",
      database: "log",
      schema: "main",
      relation_name: relation(name),
    },
  ]);
  const built = (name, types, home) => [
    idOf(name),
    {
      metadata: { type: "BASE TABLE", schema: home, name },
      columns: Object.fromEntries(
        Object.entries(types).map(([column, type], index) => [column, { name: column, type, index }]),
      ),
    },
  ];
  const seen = {
    metadata: stamp("catalog"),
    nodes: Object.fromEntries(all.filter(({ types }) => types).map(({ name, types }) => built(name, types, schema))),
    sources: Object.fromEntries(Object.entries(SOURCES).map(([name, types]) => built(name, types, "main"))),
  };
  const manifest = {
    ...rest,
    metadata: { ...stamp("manifest"), ...metadata },
    nodes: { ...Object.fromEntries(nodes), ...rest.nodes },
    sources: Object.fromEntries(sources),
  };
  return { "manifest.json": JSON.stringify(manifest), ...(catalog && { "catalog.json": JSON.stringify(seen) }) };
}

export const build = (...args) => scratch(buildFiles(...args));

export const MODELS = {
  shots: `select id, dome_id, span, sky, span / 60 as minutes from ${ref("exposures")}`,
  copies: `select * from ${ref("shots")}`,
  nights: `select sky, sum(minutes) as total from ${ref("copies")} group by sky`,
  long_ones: `select id from ${ref("copies")} where minutes > 9`,
};

const filter = (sql) => ({ where_filters: [{ where_sql_template: sql }] });

/** A semantic model on `shots`, its metrics, a test and an exposure. */
export function layer({
  sky = "= 'Clear'",
  minutes = "minutes",
  measure = "time",
  metric = "clear_time",
  dimension = "sky",
} = {}) {
  const figure = (name, label, type, type_params, more) => [
    `metric.sky.${name}`,
    { name, label, type, type_params, original_file_path: "models/metrics.yml", ...more },
  ];
  return {
    semantic_models: {
      "semantic_model.sky.shots": {
        ...{ name: "shots", original_file_path: "models/metrics.yml", depends_on: { nodes: ["model.sky.shots"] } },
        entities: [{ name: "shot", type: "primary", expr: "id" }],
        dimensions: [{ name: dimension, type: "categorical", expr: "sky" }],
        measures: [
          { name: measure, agg: "sum", expr: minutes },
          { name: "taken", agg: "count", expr: "id" },
        ],
      },
    },
    metrics: Object.fromEntries([
      figure(
        metric,
        "Clear time",
        "simple",
        { measure: { name: measure } },
        { filter: filter(`{{ Dimension('shot__sky') }} ${sky}`) },
      ),
      figure("shot_count", "Shot count", "simple", { measure: { name: "taken" } }),
      figure("pace", "Clear time per shot", "ratio", {
        numerator: { name: metric },
        denominator: { name: "shot_count" },
      }),
    ]),
    exposures: {
      "exposure.sky.season": { name: "season", owner: { name: "Night" }, depends_on: { nodes: ["model.sky.nights"] } },
      "exposure.sky.wall": { name: "wall", owner: { name: "Day" }, depends_on: { nodes: ["metric.sky.pace"] } },
    },
    nodes: {
      "test.sky.filled": {
        ...{ resource_type: "test", name: "filled", column_name: "total", attached_node: "model.sky.nights" },
        ...{ test_metadata: { name: "not_null", kwargs: {} }, depends_on: { nodes: ["model.sky.nights"] } },
      },
    },
  };
}
