import { z } from "zod";
import { readArtifact } from "../../../catalog/dbt/dbt-entries.js";
import { readMetrics } from "../../../catalog/dbt/semantic/metrics.js";
import { listOf, part, text } from "../../../catalog/loose-shapes.js";
import { isRecord } from "../../../core/collections.js";
import { readOutline } from "../../../sql/outline/read-outline.js";
import { tokenize } from "../../../sql/tokens.js";
import type { Pair, Side } from "../compare/pairs.js";
import type { Tables } from "../compare/tables.js";

const byId = <T>(item: z.ZodType<T>) => z.record(z.string(), item).catch({});
const element = listOf(z.looseObject({ name: z.string(), expr: z.coerce.string().nullish() }));
const placed = { name: text, original_file_path: text, depends_on: part({ nodes: listOf(z.string()) }) };
const semanticFile = z.object({
  semantic_models: byId(
    z.object({
      ...placed,
      defaults: part({ agg_time_dimension: text }),
      measures: element,
      dimensions: element,
      entities: element,
    }),
  ),
  metrics: byId(z.looseObject({ ...placed, label: text })),
  saved_queries: byId(z.object({ ...placed, query_params: z.unknown() })),
});

const PARTS = { measure: "measures", dimension: "dimensions", entity: "entities" } as const;
/** The fields that decide what each gives. Before dbt 1.6, a metric had the last five. */
const MEANING = `type agg agg_params non_additive_dimension agg_time_dimension type_params filter time_granularity
  calculation_method expression timestamp filters window`.split(/\s+/);
const REFERENCE = /\{\{\s*(Dimension|TimeDimension|Entity|Metric)\s*\(([^}]*)\)\s*\}\}/g;

export type DefinitionKind = keyof typeof PARTS | "metric";

/** A metric, or one part of a semantic model. */
export interface Definition {
  readonly kind: DefinitionKind;
  readonly name: string;
  /** Its semantic model, where its name alone does not tell it from others. */
  readonly home: string;
  /** What people call it. */
  readonly label: string;
  readonly id: string;
  readonly file: string;
  /** The table of its semantic model. */
  readonly pair: Pair | undefined;
  readonly expr: string;
  /** The same for an expression that only follows a column's rename. */
  readonly exprKey: string;
  /** The columns that it names and its table has lost. */
  readonly lost: readonly string[];
  /** For a metric: each column that it reads, by a measure, a filter, a join or its date. */
  readonly reads: readonly { readonly pair: Pair | undefined; readonly column: string }[];
  /** All else that decides what it gives, as paths and their values. */
  readonly settings: readonly (readonly [path: string, value: string])[];
}

export function definitionsOf(tables: Tables, side: Side): Definition[] {
  const { manifest, parsed } = tables.builds[side];
  const { semantic_models, metrics } = readArtifact(manifest, semanticFile);
  const onTable = (pair: Pair | undefined, expr: string): Pick<Definition, "pair" | "expr" | "exprKey" | "lost"> => {
    if (!pair || !expr) return { pair, expr, exprKey: wordsOf(expr), lost: [] };
    const read = readOutline(`select ${expr}\nfrom t`, tables.dialect, () => tables.outlineOf(pair, side));
    const lost = (read?.lost ?? []).map((mark) => mark.split("\0")[1] ?? "");
    return { pair, expr, lost, exprKey: `${pair.either.id} ${read?.fields[0]?.key ?? wordsOf(expr)}` };
  };
  const parts = Object.entries(semantic_models).flatMap(([id, model]) =>
    (["entity", "dimension", "measure"] as const).flatMap((kind) =>
      model[PARTS[kind]].map((own): Definition => {
        const time = kind === "measure" && (own.agg_time_dimension ?? model.defaults.agg_time_dimension);
        return {
          ...{ kind, name: own.name, label: "", id, file: model.original_file_path, reads: [] },
          ...onTable(tables.parentsOf(model, side)[0], own.expr ?? own.name),
          home: kind === "measure" ? "" : model.name,
          settings: settingsOf({ ...own, agg_time_dimension: time }),
        };
      }),
    ),
  );
  const read = new Map(readMetrics(parsed, { dialect: tables.dialect }).map((metric) => [metric.id, metric]));
  const figures = Object.entries(metrics).map(([id, metric]): Definition => {
    const { name, label, original_file_path: file } = metric;
    const { reads = [], time = [], nodes = [] } = read.get(id) ?? {};
    // From dbt 1.12, a simple metric is its own measure.
    const { metric_aggregation_params: measure, expr = "" } = parsed.metrics?.[id]?.type_params ?? {};
    return {
      ...{ kind: "metric", name, label, id, file, home: "" },
      ...(measure
        ? onTable(tables.pairOf(nodes[0] ?? "", side), measure.expr || expr || name)
        : onTable(tables.parentsOf(metric, side)[0], "")),
      settings: settingsOf(metric).filter(([path]) => !measure || !path.endsWith(".expr")),
      reads: [...reads, ...time].map(({ node, column }) => ({ pair: tables.pairOf(node, side), column })),
    };
  });
  return [...parts, ...figures];
}

/** Each with the names that it asks for. */
export function savedQueriesOf(tables: Tables): { name: string; words: string[] }[] {
  const { saved_queries } = readArtifact(tables.builds.after.manifest, semanticFile);
  return Object.values(saved_queries).map(({ name, query_params }) => ({
    name,
    words: flatten(query_params, "").flatMap(([, value]) => value.split(/\W+|__/)),
  }));
}

function settingsOf(own: Record<string, unknown>): Definition["settings"] {
  return MEANING.flatMap((key) => flatten(own[key], key)).filter(([path]) => !path.includes(".input_measures"));
}

/** dbt's versions differ in which of the empty fields they write. */
function flatten(value: unknown, path: string): [string, string][] {
  if (Array.isArray(value))
    return value.flatMap((item, i) => flatten(item, path.endsWith("filters") ? path : `${path}.${i}`));
  if (isRecord(value))
    return Object.keys(value)
      .sort()
      .flatMap((key) => flatten(value[key], `${path}.${key}`));
  return value === null || value === undefined || value === false || value === "" ? [] : [[path, String(value)]];
}

function wordsOf(sql: string): string {
  return JSON.stringify(tokenize(sql).map(({ kind, value }) => (kind === "string" ? `'${value}` : value)));
}

/** A name in one definition that stands for another. An entity's stands for it in each semantic model. */
export interface Reference {
  readonly kind: DefinitionKind;
  readonly name: string;
  /** For a dimension: the entity by which it is reached. */
  readonly entity?: string | undefined;
}

/** All that decides what it gives, with each reference under the name that `rename` has for it. */
export function meaningOf({ exprKey, settings, kind }: Definition, rename: (reference: Reference) => string): string {
  const inputs = settings.flatMap(([path, name]) => (kindAt(path) === "metric" ? name : []));
  const parts = settings.map(([path, value]) => {
    const named = kindAt(path);
    if (named) return `${path}=${rename({ kind: named, name: value })}`;
    const input = (name: string): string => (inputs.includes(name) ? rename({ kind: "metric", name }) : name);
    const sql = kind === "metric" && path.endsWith("expr") ? value.replace(/\w+/g, input) : value;
    return `${path}=${wordsOf(sql.replace(REFERENCE, (_, call: string, args: string) => called(call, args, rename)))}`;
  });
  return JSON.stringify([exprKey, parts.sort()]);
}

function kindAt(path: string): DefinitionKind | undefined {
  if (/measure\.name$/.test(path)) return "measure";
  if (/(numerator|denominator|metric|metrics\.\d+)\.name$/.test(path)) return "metric";
  if (/^agg_time_dimension$|^non_additive_dimension\.name$/.test(path)) return "dimension";
  return /\.entity$|window_groupings/.test(path) ? "entity" : undefined;
}

function called(call: string, args: string, rename: (reference: Reference) => string): string {
  const [first = "", ...others] = [...args.matchAll(/['"]([^'"]*)['"]/g)].map((match) => match[1] ?? "");
  const path = first.split("__");
  const last = call === "Metric" ? "metric" : call === "Entity" ? "entity" : "dimension";
  const names = path.map((name, i) =>
    rename(i < path.length - 1 ? { kind: "entity", name } : { kind: last, name, entity: path.at(-2) }),
  );
  return `${call}(${[...names, ...others].join(", ")})`;
}

export function referencesOf(definition: Definition): Reference[] {
  const found: Reference[] = [];
  meaningOf(definition, (reference) => String(found.push(reference)));
  return found;
}

/** The definitions that a reference may stand for. `from` is the one that has it. */
export function referredTo(
  { kind, name, entity }: Reference,
  all: readonly Definition[],
  from?: Definition,
): Definition[] {
  const named = all.filter((other) => other.kind === kind && other.name === name);
  if (from && from.kind !== "metric") return named.filter(({ id }) => id === from.id);
  const isOwn = (other: Definition): boolean =>
    other.kind === "entity" && other.name === entity && !other.settings.some(([, value]) => value === "foreign");
  const reached = named.filter(({ id }) => all.some((other) => other.id === id && isOwn(other)));
  return reached.length > 0 ? reached : named;
}
