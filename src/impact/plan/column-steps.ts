import { findNamed, sameName } from "../../core/names.js";
import type { Located } from "../locate.js";
import { removesName } from "../operation.js";
import { type PlanStep, type Setting, step } from "./step.js";
import type { TableNames } from "./table-steps.js";

interface ColumnSetting extends Setting, TableNames {
  /** The table's, in the catalog. */
  readonly columns: readonly { readonly name: string }[];
}

/** The column that the expand phase adds for an operation. */
function addedBy({ kind, column, to, widens }: Located): string | null {
  if (kind === "change-type") return widens ? null : `${column}_new`;
  return kind === "add-column" ? column : kind === "rename-column" ? to : null;
}

/** Whether the expand phase would write to a column that is there already, or that another step adds. */
function clashes(operation: Located, { all, columns }: ColumnSetting): boolean {
  const added = addedBy(operation);
  return (
    added !== null &&
    (findNamed(columns, added) !== undefined ||
      all.some((other) => other !== operation && sameName(addedBy(other) ?? "", added)))
  );
}

/** Whether the operation's SQL does what the migration does, whichever other steps have run. */
function isWritable(operation: Located, setting: ColumnSetting): boolean {
  const { kind, column, from, converts, using } = operation;
  const { all } = setting;
  if (clashes(operation, setting)) return false;
  if (kind === "add-column") return true;
  const same = all.filter((other) => other.column === column && other.kind !== "add-column");
  if (same.length > 1 && same.some(removesName)) return false;
  if (same.filter((other) => other.kind === "change-type").length > 1) return false;
  if (kind === "drop-column") return all.every((other) => isFilled(other, setting));
  return kind === "rename-column" ? from !== "" : !converts || using !== undefined;
}

/** False where the plan lacks the SQL that fills a new column. What it is filled from must not be dropped then. */
function isFilled(operation: Located, setting: ColumnSetting): boolean {
  const { fills = [] } = operation;
  return fills.every(({ sql }) => sql !== null && !clashes(operation, setting));
}

export function columnSteps(operation: Located, setting: ColumnSetting): PlanStep[] {
  const steps = stepsFor(operation, setting);
  const writable = isWritable(operation, setting);
  return steps.map((one, i) => ({
    ...one,
    text:
      i === 0 && clashes(operation, setting)
        ? `${one.text} The name ${addedBy(operation)} must be freed first.`
        : one.text,
    sql: writable && (one.phase === "expand" ? setting.early : setting.late) !== null ? one.sql : null,
  }));
}

function stepsFor(operation: Located, setting: ColumnSetting): PlanStep[] {
  const { kind, from, widens, required, fills = [], becomes, using } = operation;
  const { dialect, quote, early, late, all, columns } = setting;
  const [name, to] = [operation.column ?? "", operation.to ?? ""];
  const column = quote.name(name);
  const target = `${operation.table}.${name}`;
  const alter = (action: string, table = late): string => `ALTER TABLE ${table} ${action}`;
  /** Null on SQLite, which has to rebuild the table. */
  const restate = (standard: string, mysql: string | null, table = late): string | null =>
    dialect === "sqlite"
      ? null
      : dialect === "mysql"
        ? mysql && alter(`MODIFY ${column} ${mysql}`, table)
        : alter(`ALTER COLUMN ${column} ${standard}`, table);
  const readers = (what: string): PlanStep => step("migrate", `Move every reader of ${target} ${what}.`);
  const copy = (other: string, type: string, value: string): PlanStep =>
    step(
      "expand",
      `Add ${other} beside ${target}, fill it, and have writers set both.`,
      alter(`ADD COLUMN ${quote.name(other)} ${type}`, early),
      `UPDATE ${early} SET ${quote.name(other)} = ${value}`,
    );
  const drop = step(
    "contract",
    `Drop ${target}, once nothing has read it for a release.`,
    alter(`DROP COLUMN ${column}`),
  );
  const takeName = (last: string): PlanStep => {
    const freed = all.some(
      (other) => removesName(other) && sameName(other.column ?? "", last) && isWritable(other, setting),
    );
    const sql = freed || !findNamed(columns, last) ? alter(`RENAME COLUMN ${column} TO ${quote.name(last)}`) : null;
    return step("contract", `Rename ${target} to ${last}.`, sql);
  };
  switch (kind) {
    case "add-column":
      return [
        step(
          "expand",
          `Add ${target}${required ? ", at first allowing NULL" : ""}.`,
          alter(`ADD COLUMN ${column} ${to}`, early),
        ),
        ...fills.map(({ line, sql }) =>
          step(
            "expand",
            `Fill ${target} as line ${line} does, and have writers set it.`,
            isFilled(operation, setting) ? sql : null,
          ),
        ),
        ...(required
          ? [
              step("migrate", `Fill ${target}, and have writers set it.`),
              step("contract", `Require a value in ${target}.`, restate("SET NOT NULL", `${to} NOT NULL`)),
            ]
          : []),
        ...(becomes === undefined ? [] : [takeName(becomes)]),
      ];
    case "drop-column":
      return [step("expand", `Mark ${target} as deprecated, and tell the owners.`), readers("off it"), drop];
    case "rename-column":
      return [copy(to, from, column), readers(`to ${to}`), drop];
    case "change-type":
      if (widens)
        return [
          step("expand", `Widen ${target} in place. Every value fits.`, restate(`SET DATA TYPE ${to}`, null, early)),
        ];
      return [
        copy(`${name}_new`, to, using ?? (dialect === "mysql" ? column : `CAST(${column} AS ${to})`)),
        readers(`to ${name}_new, or have it accept both types`),
        step(
          "contract",
          `Put ${name}_new in the place of ${target}.`,
          alter(`DROP COLUMN ${column}`),
          alter(`RENAME COLUMN ${quote.name(`${name}_new`)} TO ${column}`),
        ),
      ];
    case "set-not-null":
      return [
        step(
          "migrate",
          `Have writers set ${target}, and fill it until this gives 0.`,
          `SELECT COUNT(*) FROM ${late} WHERE ${column} IS NULL`,
        ),
        step("contract", `Require a value in ${target}.`, restate("SET NOT NULL", null)),
      ];
    default:
      return [
        step("migrate", `Have every reader of ${target} handle NULL.`),
        step("contract", `Allow NULL in ${target}.`, restate("DROP NOT NULL", null)),
      ];
  }
}
