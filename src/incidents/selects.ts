import { groupBy } from "../core/collections.js";
import { findNamed } from "../core/names.js";
import { DIALECTS } from "../sql/dialects/index.js";
import { CheckSql, isRowCheck, type Spelling, withoutCopies } from "./check-sql.js";
import type { Option } from "./choices.js";
import { expectedColumns, type Plan } from "./plan.js";

/** The queries that carry out an option. Every stack is written from these. */
export interface Selects {
  /** What readers should use in place of the table. */
  readonly kept: string;
  /** The name for that, from the plan's. */
  readonly name: string;
  /** The rows that fail, with the first check that each fails. */
  readonly quarantined: string | undefined;
  /** The rows before any is set aside. */
  readonly base: string;
}

/** Undefined for an option that changes no data. */
export function selectsFor(plan: Plan, option: Option, spelling: Spelling, from?: string): Selects | undefined {
  const { table, names } = plan;
  const whole = new CheckSql(table, spelling, from);
  if (option === "hold") return undefined;
  if (option === "reshape") {
    const columns = plan.checks.map((check) => expectedColumns(table, check)).find(Boolean) ?? [];
    const { cast } = DIALECTS[plan.dialect];
    const items = columns.map(({ name, from: own, cast: type }) => {
      const value = own === undefined ? "NULL" : `t.${whole.name(own)}`;
      return own === name && !type ? value : `${type ? cast(value, type) : value} AS ${whole.name(name)}`;
    });
    return { kept: select(items, whole.from), name: names.compatible, quarantined: undefined, base: whole.from };
  }
  const sql = option === "deduplicate" ? new CheckSql(table, spelling, withoutCopies(whole, plan.checks)) : whole;
  const checks = plan.checks.filter(isRowCheck);
  const conditions = checks.map((check) => `(${sql.fails(check)})`);
  let label = "failed_check";
  while (findNamed(table.columns, label)) label += "_";
  const why =
    checks.length > 1
      ? `CASE${checks.map((check, i) => `\n    WHEN ${conditions[i]} THEN ${sql.text(check.name)}`).join("")}\n  END`
      : sql.text(checks[0]?.name ?? "");
  const quarantined = `${select(["t.*", `${why} AS ${label}`], sql.from)}\nWHERE ${conditions.join("\n  OR ")}`;
  const byColumn = groupBy(checks, ({ column }) => column);
  const blanked = ({ name }: { name: string }): string => {
    const own = byColumn.get(name)?.map((check) => `(${sql.fails(check)})`);
    return own
      ? `CASE WHEN ${own.join(" OR ")} THEN NULL ELSE t.${sql.name(name)} END AS ${sql.name(name)}`
      : `t.${sql.name(name)}`;
  };
  const kept =
    option === "blank"
      ? select(table.columns.map(blanked), sql.from)
      : `${select(["t.*"], sql.from)}\nWHERE NOT ${conditions.join("\n  AND NOT ")}`;
  return { kept, name: names.checked, quarantined, base: sql.from };
}

function select(items: readonly string[], from: string): string {
  return `SELECT${items.length > 1 ? "\n  " : " "}${items.join(",\n  ")}\nFROM ${from} AS t`;
}
