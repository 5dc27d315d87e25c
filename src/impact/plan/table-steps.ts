import { sameName, tableName, tablePath } from "../../core/names.js";
import type { Located } from "../locate.js";
import { newTableName } from "../operation.js";
import { type PlanStep, type Setting, step } from "./step.js";

/** The table as SQL for its columns names it, in the expand phase and after it. Null where no such SQL is safe. */
export interface TableNames {
  readonly early: string | null;
  readonly late: string | null;
}

export function tableNames(setting: Setting): TableNames {
  const { all, quote } = setting;
  if (all.some(({ kind, object, column }) => kind === "replace" || (column !== null && object !== undefined)))
    return { early: null, late: null };
  const early = quote.table(all[0]?.table ?? "");
  const rename = all.find(({ kind }) => kind === "rename-table");
  return { early, late: rename ? renaming(rename, setting) && quote.table(newTableName(rename)) : early };
}

export function tableSteps(operation: Located, setting: Setting): PlanStep[] {
  const { kind, table: target, to, object = "TABLE", taken } = operation;
  const { quote, all } = setting;
  const table = quote.table(target);
  if (kind === "replace")
    return [
      step("expand", `Create the new definition of ${target} under another name.`),
      step("migrate", `Compare its rows with those of ${target}.`),
      step("contract", `Put it in the place of ${target}.`),
    ];
  if (all.some((other) => other.kind === "replace"))
    return [step("migrate", `Back ${target} up. The migration does not copy its rows to what takes its name.`)];
  if (kind === "drop-table")
    return [
      step("expand", `Mark ${target} as deprecated, and tell the owners.`),
      step("migrate", `Move every reader of ${target} off it.`),
      step("contract", `Back ${target} up, and drop it.`, `DROP ${object} ${table}`),
    ];
  const rename = renaming(operation, setting);
  return [
    step(
      "expand",
      `Rename ${target}${taken ? ` once the name ${to} is free` : ""}, and keep its old name as a view.`,
      rename,
      `CREATE VIEW ${table} AS SELECT * FROM ${quote.table(newTableName(operation))}`,
    ),
    step("migrate", `Move every reader of ${target} to ${to}.`),
    step("contract", `Drop the view ${target}.`, rename && `DROP VIEW ${table}`),
  ];
}

function renaming(operation: Located, { dialect, quote }: Setting): string | null {
  if (operation.taken) return null;
  const [table, full] = [quote.table(operation.table), quote.table(newTableName(operation))];
  const alter = `ALTER ${operation.object ?? "TABLE"} ${table}`;
  if (dialect === "mysql") return `RENAME TABLE ${table} TO ${full}`;
  if (dialect === "snowflake") return `${alter} RENAME TO ${full}`;
  const [old, now] = [tablePath(operation.table), tablePath(newTableName(operation))];
  const [name, schema] = [now.at(-1) ?? "", tableName(now.slice(0, -1))];
  if (sameName(tableName(old.slice(0, -1)), schema)) return `${alter} RENAME TO ${quote.name(name)}`;
  return dialect === "postgres" && old.at(-1) === name ? `${alter} SET SCHEMA ${quote.table(schema)}` : null;
}
