import { z } from "zod";
import { part } from "../../loose-shapes.js";

const text = z.string().catch("");
const texts = z.union([z.array(z.string()), z.string().transform((item) => (item ? [item] : []))]).catch([]);
const byName = <T>(item: z.ZodType<T>) => z.record(z.string(), item).catch({});

const node = z.object({
  ...{ resource_type: text, name: text, database: text, schema: text, alias: text, identifier: text, language: text },
  // Before dbt 1.3, the fields ended in `_sql`.
  ...{ compiled_code: text, compiled_sql: text, raw_code: text, raw_sql: text },
  columns: byName(z.object({ name: z.string() })),
  depends_on: part({ nodes: texts }),
  config: part({
    ...{ materialized: text, unique_key: texts, updated_at: texts, check_cols: texts, hard_deletes: text },
    ...{ incremental_strategy: text, event_time: texts, snapshot_meta_column_names: byName(text) },
    partition_by: z.union([z.object({ field: texts }).transform(({ field }) => field), texts]).catch([]),
  }),
});

/** The fields of a manifest that lineage rests on. */
export const compiledManifest = part({
  metadata: part({ adapter_type: text }),
  nodes: byName(node),
  sources: byName(node),
});

export type CompiledNode = z.infer<typeof node>;
