import { stringify } from "yaml";
import { z } from "zod";
import { isRecord } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { fileError } from "../../io/files/file-error.js";
import { type DataFile, validate } from "../../io/formats/data-file.js";

// Apache Ossie's semantic model. All that is read here passes its schema, so that it can be printed again.

const VERSION = "0.2.0.dev0";
/** The first that an expression has is used. */
export const SQL_DIALECTS = ["ANSI_SQL", "SNOWFLAKE", "DATABRICKS", "BIGQUERY"] as const;
const VENDOR = "METAMEND";

const text = z.preprocess((value) => (/^(number|boolean)$/.test(typeof value) ? String(value) : value), z.string());
const filled = text.pipe(z.string().regex(/\S/, "expected some text"));
const name = filled.transform((value) => value.trim());
const texts = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(text));
const key = texts.pipe(z.array(z.string().trim()));
const columns = key.pipe(z.array(z.string()).min(1));
const datatype = z.enum([
  "String",
  "Integer",
  "Decimal",
  "Float",
  "Boolean",
  "Date",
  "Time",
  "DateTime",
  "DateTimeTz",
  "Opaque",
]);
const written = z.strictObject({ dialect: z.enum([...SQL_DIALECTS, "MDX", "TABLEAU", "MAQL"]), expression: filled });
const expression = z.strictObject({ dialects: z.array(written).min(1) });

/** Ossie lets a model's context have further keys. These two hold the terms that are no metrics, and the documents. */
const glossary = z.array(z.strictObject({ name, definition: text }));
const documents = z.array(z.strictObject({ title: name, text, datasets: texts.optional() }));
const context = z.looseObject({
  instructions: text.optional(),
  synonyms: texts.optional(),
  examples: texts.optional(),
});
const extension = z.strictObject({ vendor_name: text, data: text });
const annotated = { ai_context: z.union([text, context]).optional(), custom_extensions: z.array(extension).optional() };
const description = text.optional();

const dimension = z.strictObject({ is_time: z.boolean().optional() });
const field = z.strictObject({
  name,
  expression,
  label: text.optional(),
  description,
  datatype: datatype.optional(),
  dimension: dimension.optional(),
  ...annotated,
});
const dataset = z.strictObject({
  name,
  source: filled,
  primary_key: key.optional(),
  unique_keys: z.array(key).optional(),
  description,
  ...annotated,
  fields: z.array(field).optional(),
});
const relationship = z.strictObject({
  name,
  from: name,
  to: name,
  from_columns: columns,
  to_columns: columns,
  ...annotated,
});
const metric = z.strictObject({ name, expression, description, datatype: datatype.optional(), ...annotated });
const model = z.strictObject({
  name,
  description,
  ai_context: annotated.ai_context,
  datasets: z.array(dataset).min(1),
  relationships: z.array(relationship).optional(),
  metrics: z.array(metric).optional(),
  custom_extensions: annotated.custom_extensions,
});
const whole = z.strictObject({ version: text.optional(), semantic_model: z.array(model) });
const known = [whole, model, dataset, field, dimension, relationship, metric, expression, written, extension].flatMap(
  ({ shape }) => Object.keys(shape),
);

export type Model = z.infer<typeof model>;
export type Dataset = z.infer<typeof dataset>;
export type Field = z.infer<typeof field>;
export type Relationship = z.infer<typeof relationship>;
export type Metric = z.infer<typeof metric>;
export type Expression = z.infer<typeof expression>;
export type Item = Pick<Model, "name" | "description" | "ai_context" | "custom_extensions">;

export function isOssieFile(value: unknown): boolean {
  return isRecord(value) && ("semantic_model" in value || "ontology" in value);
}

export function isOntology(value: unknown): boolean {
  return isRecord(value) && "ontology" in value && !("semantic_model" in value);
}

export function readModels(file: DataFile): Model[] {
  // A key with nothing after it says nothing. An integer too large for a number keeps its digits.
  const plain = (_: string, part: unknown): unknown =>
    typeof part === "bigint" ? (Number.isSafeInteger(Number(part)) ? Number(part) : String(part)) : (part ?? undefined);
  const value: unknown = JSON.parse(JSON.stringify(file.value, plain));
  const models = validate({ ...file, value }, whole, { noun: "field", known }).semantic_model;
  for (const [m, { datasets, relationships = [], metrics = [] }] of models.entries()) {
    const refuse = (problem: string, ...at: PropertyKey[]): never => {
      throw fileError(file.path, file.lineAt(["semantic_model", m, ...at]), problem);
    };
    const once = (items: readonly Item[], ...at: PropertyKey[]): void => {
      const seen = new Set<string>();
      for (const [i, own] of items.entries())
        if (seen.size === seen.add(own.name).size)
          refuse(`two ${String(at.at(-1))} are named "${own.name}".`, ...at, i);
    };
    once(datasets, "datasets");
    once(metrics, "metrics");
    for (const [i, { fields = [] }] of datasets.entries()) once(fields, "datasets", i, "fields");
    for (const [i, own] of relationships.entries()) {
      const missing = [own.from, own.to].find((end) => !findNamed(datasets, end));
      const subject = `the relationship "${own.name}"`;
      if (missing) refuse(`${subject} names "${missing}", which is no dataset of its model.`, "relationships", i);
      if (own.from_columns.length !== own.to_columns.length)
        refuse(`${subject} needs as many from_columns as to_columns.`, "relationships", i);
    }
  }
  return models;
}

export interface OssieFile {
  readonly version: string;
  readonly semantic_model: readonly Model[];
}

/** With each item's keys in one order, whenever they were added. */
export function ossieFile(models: readonly Model[]): OssieFile {
  return { version: VERSION, semantic_model: z.array(model).parse(JSON.parse(JSON.stringify(models))) };
}

/** Other tools read YAML 1.1, where a bare `no` or `2024-01-01` is not text. */
export function toOssieYaml(file: OssieFile): string {
  return stringify(file, { compat: "yaml-1.1", lineWidth: 120 });
}

export function contextOf({ ai_context: own }: Item): z.infer<typeof context> {
  return typeof own === "string" ? { instructions: own } : (own ?? {});
}

/** Each is undefined where the key is missing, or is another tool's. */
export function proseOf(own: Model) {
  const given = contextOf(own);
  return { glossary: glossary.safeParse(given.glossary).data, documents: documents.safeParse(given.documents).data };
}

/** What the catalog knows and Ossie has no place for. */
const labels = z.object({
  kind: z.literal("view").optional(),
  owners: texts.optional(),
  tags: texts.optional(),
  terms: texts.optional(),
  declared: z.array(z.object({ about: text, text })).optional(),
  /** For a metric that was made from a term: its name, and the hash of the expression that its description gives. */
  term: text.optional(),
  hash: text.optional(),
});
export type Labels = z.infer<typeof labels>;

export function labelsOf({ custom_extensions: all = [] }: Item): Labels {
  const own = all.find(({ vendor_name }) => vendor_name === VENDOR);
  try {
    return own ? labels.parse(JSON.parse(own.data)) : {};
  } catch {
    return {};
  }
}

export function withLabels<T extends Item>(item: T, own: { readonly [Key in keyof Labels]: Readonly<Labels[Key]> }): T {
  const data = JSON.stringify(own, (_, value) => (Array.isArray(value) && value.length === 0 ? undefined : value));
  const others = (item.custom_extensions ?? []).filter(({ vendor_name }) => vendor_name !== VENDOR);
  const all = [...others, ...(data === "{}" ? [] : [{ vendor_name: VENDOR, data }])];
  return { ...item, custom_extensions: all.length > 0 ? all : undefined };
}
