import { isRecord } from "../../../core/collections.js";
import { oneLine } from "../../../core/prose.js";
import { asText, type BuildNode } from "../build.js";
import type { Cause } from "../cause.js";
import { isSetAnew, onBoth, type Sides } from "./pairs.js";

/** These decide which rows a table keeps, or how a seed's file is read. */
const OF_ROWS = `unique_key incremental_strategy incremental_predicates merge_update_columns merge_exclude_columns
  event_time begin lookback batch_size strategy updated_at check_cols hard_deletes invalidate_hard_deletes
  dbt_valid_to_current column_types delimiter`.split(/\s+/);
const OF_NEW_DBT: Readonly<Record<string, unknown>> = { lookback: 1, delimiter: "," };
const HARMLESS_HOOK = /^\s*(grant|analyze|vacuum|comment|create (unique )?index|drop index)\b[^;]*;?\s*$/i;

/** What changes in a table through its config or its file, whatever its SQL. */
export function compareSettings(nodes: Sides<BuildNode>): Cause[] {
  const { before, after } = nodes;
  const causes: Cause[] = [];
  const shown = (keys: readonly string[]): Sides<string> =>
    onBoth((side) => keys.map((key) => `${key}: ${asText(nodes[side].settings[key])}`).join(", "));
  const settingOf = ({ settings }: BuildNode, key: string): string => asText(settings[key] ?? OF_NEW_DBT[key]);
  const keeps = onBoth((side) => nodes[side].config.materialized === "incremental");
  const keys = OF_ROWS.filter((key) => isSetAnew(nodes, key) && settingOf(before, key) !== settingOf(after, key));
  if (keeps.before !== keeps.after && isSetAnew(nodes, "materialized")) keys.unshift("materialized");
  if (keys.length > 0) causes.push({ kind: "replace", via: "its config", ...shown(keys) });
  if (after.resource_type === "seed" && before.digest && before.digest !== after.digest)
    causes.push({ kind: "replace", via: "the contents of its file" });

  const hooks = onBoth((side) => hooksOf(nodes[side]));
  if (hooks.before !== hooks.after)
    causes.push({ kind: "replace", via: "its hooks", unread: "Its hooks changed, and a hook may do anything." });
  if (after.deprecation && after.deprecation !== before.deprecation)
    causes.push({ kind: "deprecate", to: after.deprecation });
  return causes;
}

/** As they were written, since their compiled form names the build's own schema. */
function hooksOf({ settings, unrendered }: BuildNode): string {
  const hooks = [settings["pre-hook"], settings["post-hook"], unrendered.sql_header ?? settings.sql_header].flat();
  return hooks
    .map((hook) => oneLine(String((isRecord(hook) ? hook.sql : hook) ?? "")))
    .filter((sql) => sql && !HARMLESS_HOOK.test(sql))
    .join("\n");
}
