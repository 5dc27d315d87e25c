import { z } from "zod";
import { tableName } from "../../core/names.js";
import { words } from "../../core/words.js";
import { listOf, part } from "../loose-shapes.js";
import { termsInMeta } from "./our-words.js";
import { semanticLayer } from "./semantic/shapes.js";

// Loose on purpose: these hold from manifest v4 on, and unknown keys are ignored.

/** dbt has no field for personal data. Teams write `contains_pii: true`, `pii: email` or `classification: pii`. */
const PERSONAL = /^(pii|phi|personal|sensitive|confidential|secret)$/;
const CLASSIFIES = /^(classification|sensitivity|privacy|category|class)$/;
/** The first word of a key or value that marks nothing, as in `no_pii` or `case_sensitive`. */
const DENIES = /^(false|no|n|non|none|not|null|0|public|case)$/;

function marksPersonal([key, value]: [string, unknown]): boolean {
  const affirms = (said: readonly string[]): boolean => said.length > 0 && !DENIES.test(said[0] ?? "");
  const named = words(key);
  const values = [value ?? []].flat().map((item) => words(String(item)));
  if (named.some((word) => PERSONAL.test(word))) return affirms(named) && values.some(affirms);
  return (
    named.some((word) => CLASSIFIES.test(word)) &&
    values.some((said) => affirms(said) && said.some((word) => PERSONAL.test(word)))
  );
}

const text = z.string().catch("");
const texts = z.union([z.array(z.string()), z.string().transform((item) => [item])]).catch([]);
const byName = <T>(item: z.ZodType<T>) => z.record(z.string(), item).catch({});
const anything = byName(z.unknown());
const meta = anything.transform((all) => ({
  owner: texts.parse(all.owner),
  personal: Object.entries(all).some(marksPersonal),
  terms: termsInMeta(all),
}));
const constraints = listOf(z.object({ type: text, columns: texts, to: text, to_columns: texts, expression: text }));
const version = z.union([z.string(), z.number().transform(String)]).catch("");
/** Since dbt 1.10 a test's own are written under `arguments`, and not every manifest lifts them out of it. */
const kwargs = anything.transform(
  ({ arguments: nested, ...rest }): Record<string, unknown> => ({ ...rest, ...anything.parse(nested) }),
);
const described = { description: text, tags: texts, meta, constraints };
const node = z.object({
  ...described,
  ...{ resource_type: text, name: text, package_name: text, original_file_path: text, group: text },
  ...{ database: text, schema: text, alias: text, identifier: text, source_name: text, source_meta: meta },
  source_description: text,
  ...{ version, latest_version: version, deprecation_date: text },
  config: part({
    ...{ materialized: text, schema: text, meta, tags: texts, enabled: z.boolean().catch(true) },
    ...{ where: text, severity: text, error_if: text, fail_calc: text, limit: z.number().catch(1) },
  }),
  columns: byName(z.object({ ...described, name: z.string(), data_type: text, config: part({ meta, tags: texts }) })),
  depends_on: part({ nodes: texts }),
  test_metadata: part({ name: text, namespace: text, kwargs }),
  column_name: text,
  attached_node: text,
});
const owner = part({ name: text, email: texts }).transform(({ name, email }) => (name ? [name] : email));

export const manifestFile = z.object({
  metadata: part({ project_name: text }),
  nodes: z.record(z.string(), node),
  sources: z.record(z.string(), node).default({}),
  exposures: byName(z.object({ name: text, label: text, tags: texts, owner, depends_on: part({ nodes: texts }) })),
  groups: byName(z.object({ name: text, owner })),
  docs: byName(z.object({ name: text, package_name: text, block_contents: text })),
  ...semanticLayer,
});
const built = z.object({
  metadata: z.object({ type: text, schema: text, name: text, comment: text }),
  columns: z.record(z.string(), z.object({ name: z.string(), type: text, comment: text, index: z.number().catch(0) })),
});
export const catalogFile = z.object({
  nodes: z.record(z.string(), built),
  sources: z.record(z.string(), built).default({}),
});

export type Manifest = z.infer<typeof manifestFile>;
export type DbtNode = z.infer<typeof node>;

export function isRelation({ resource_type, config }: DbtNode): boolean {
  return ["model", "seed", "snapshot", "source"].includes(resource_type) && config.materialized !== "ephemeral";
}

/** The name of its table. */
export function nameOf({ schema, alias, identifier, name }: DbtNode): string {
  return tableName([schema, bareName(identifier || alias || name)].filter(Boolean));
}

export function bareName(name: string): string {
  return name.replace(/^["`](.*)["`]$/, "$1");
}

export function tagsOf(item: DbtNode | DbtNode["columns"][string]): string[] {
  const personal =
    item.meta.personal || item.config.meta.personal || ("source_meta" in item && item.source_meta.personal);
  return [...item.tags, ...item.config.tags, ...(personal ? ["pii"] : [])];
}
