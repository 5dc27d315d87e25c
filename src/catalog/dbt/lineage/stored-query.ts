import type { Dialect } from "../../../core/schema.js";
import { ANY_QUOTES, DIALECTS } from "../../../sql/dialects/index.js";
import { splice } from "../../../sql/syntax/tree.js";
import { is, nameOf, tokenize } from "../../../sql/tokens.js";
import type { CompiledNode } from "./shapes.js";

const SNAPSHOT_COLUMNS = ["dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to"];

/** A query that depends on all that the node's table does: its own SQL, and the keys by which dbt merges its rows. */
export function storedQuery({ resource_type, config, compiled_code, compiled_sql }: CompiledNode): string {
  const sql = compiled_code || compiled_sql;
  const { unique_key, updated_at, check_cols, incremental_strategy: strategy } = config;
  const keyed = (items: string, keys: readonly string[]): string =>
    `select ${items} from (\n${sql.replace(/;\s*$/, "")}\n) as built where (${keys.join(", ")}) is null`;
  if (resource_type === "snapshot") {
    const checksAll = check_cols.join() === "all";
    const added = [...SNAPSHOT_COLUMNS, ...(config.hard_deletes === "new_record" ? ["dbt_is_deleted"] : [])].map(
      (name) =>
        `(${[...(name === "dbt_scd_id" ? unique_key : []), ...updated_at, 0, 0].join(", ")}) as ${config.snapshot_meta_column_names[name] || name}`,
    );
    return keyed(`${checksAll ? "distinct " : ""}*, ${added.join(", ")}`, [
      ...unique_key,
      ...updated_at,
      ...(checksAll ? [] : check_cols),
    ]);
  }
  const keys = [
    ...unique_key,
    ...(strategy === "microbatch" ? config.event_time : []),
    ...(strategy === "insert_overwrite" ? config.partition_by : []),
  ];
  return config.materialized === "incremental" && keys.length > 0 ? keyed("*", keys) : sql;
}

/** Some engines that have no dialect here write a document's field as `payload:name`, which would read as an alias. */
export function withDottedFields(sql: string, engine: string, dialect: Dialect): string {
  if (Object.hasOwn(DIALECTS, engine)) return sql;
  const colons = tokenize(sql, dialect).filter(
    (token, i, all) => is(token, ":") && nameOf(all[i - 1]) && nameOf(all[i + 1]),
  );
  return splice(
    sql,
    colons.map(({ start, end }) => ({ start, end, text: "." })),
  );
}

/**
 * A model that is compiled before its table exists lacks the SQL of its later runs. These are the words of that SQL,
 * and whether they are all: a macro there, or a form of the test that is not known here, may name anything.
 */
export function laterWords({ raw_code, raw_sql }: CompiledNode): { words: Set<string>; whole: boolean } {
  const code = (raw_code || raw_sql).replace(/\{#[\s\S]*?#\}/g, "");
  const branches = [...code.matchAll(/\{%-?\s*if\s+is_incremental\(\)\s*-?%\}([\s\S]*?)\{%-?\s*endif/g)];
  const text = branches
    .map((match) => match[1])
    .join(" ")
    .replace(/\{\{-?\s*this\s*-?\}\}|\{%-?\s*else\s*-?%\}/g, " ");
  return {
    words: new Set(tokenize(text, ANY_QUOTES).flatMap((token) => nameOf(token) ?? [])),
    whole: !/\{[{%]/.test(text) && branches.length === code.split("is_incremental").length - 1,
  };
}
