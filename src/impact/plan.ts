import { tableName, tablePath } from "../core/names.js";
import { oneLine } from "../core/prose.js";
import { QUOTING, type Quoting } from "../sql/quote.js";
import type { Located } from "./locate.js";
import type { MigrationDialect } from "./migration/read-migration.js";

export const PHASES = ["expand", "migrate", "contract"] as const;

export interface PlanStep {
  readonly phase: (typeof PHASES)[number];
  readonly text: string;
  /** For a person to read and run. Metamend never does. */
  readonly sql: string | null;
}

/** Snowflake folds a bare name to upper case, so as in DuckDB it is left bare. */
export function quotingOf(dialect: MigrationDialect): Quoting {
  return QUOTING[dialect === "snowflake" ? "duckdb" : dialect];
}

/** The migration in an order under which nothing breaks: add what is new, move the readers, and only then remove the old. */
export function planFor(operations: readonly Located[], dialect: MigrationDialect): PlanStep[] {
  const steps = operations.filter(({ done }) => !done).flatMap((operation) => stepsFor(operation, dialect));
  return PHASES.flatMap((phase) => steps.filter((step) => step.phase === phase));
}

function stepsFor(operation: Located, dialect: MigrationDialect): PlanStep[] {
  const { kind, from, widens, required } = operation;
  // The migration's own spelling of a table is kept, since Postgres folds it and a quoted one would differ.
  const quote = quotingOf(dialect);
  const table = /^[\w.]+$/.test(operation.table)
    ? quotingOf("duckdb")
        .table(operation.table)
        .replaceAll('"', dialect === "mysql" ? "`" : '"')
    : quote.table(operation.table);
  const [name, to] = [operation.column ?? "", operation.to ?? ""];
  const column = quote.name(name);
  const target = operation.column === null ? operation.table : `${operation.table}.${name}`;
  const step = (phase: PlanStep["phase"], text: string, ...sql: (string | null)[]): PlanStep => ({
    phase,
    text,
    sql: sql.includes(null) || sql.length === 0 ? null : sql.map((one) => `${one};`).join("\n"),
  });
  const alter = (action: string): string => `ALTER TABLE ${table} ${action}`;
  /** Null on SQLite, which has to rebuild the table. */
  const restate = (standard: string, mysql: string | null): string | null =>
    dialect === "sqlite"
      ? null
      : dialect === "mysql"
        ? mysql && alter(`MODIFY ${column} ${mysql}`)
        : alter(`ALTER COLUMN ${column} ${standard}`);
  const readers = (what: string): PlanStep => step("migrate", `Move every reader of ${target} ${what}.`);
  const copy = (other: string, type: string, value: string): PlanStep =>
    step(
      "expand",
      `Add ${other} beside ${target}, fill it, and have writers set both.`,
      type ? alter(`ADD COLUMN ${quote.name(other)} ${type}`) : null,
      `UPDATE ${table} SET ${quote.name(other)} = ${value}`,
    );
  const drop = step(
    "contract",
    `Drop ${target}, once nothing has read it for a release.`,
    alter(`DROP COLUMN ${column}`),
  );
  switch (kind) {
    case "add-column":
      return [
        step(
          "expand",
          `Add ${target}${required ? ", at first allowing NULL" : ""}.`,
          alter(`ADD COLUMN ${column} ${to}`),
        ),
        ...(required
          ? [
              step("migrate", `Fill ${target}, and have writers set it.`),
              step("contract", `Require a value in ${target}.`, restate("SET NOT NULL", `${to} NOT NULL`)),
            ]
          : []),
      ];
    case "drop-column":
      return [step("expand", `Mark ${target} as deprecated, and tell the owners.`), readers("off it"), drop];
    case "rename-column":
      return [copy(to, from, column), readers(`to ${to}`), drop];
    case "change-type":
      if (widens)
        return [step("expand", `Widen ${target} in place. Every value fits.`, restate(`SET DATA TYPE ${to}`, null))];
      return [
        copy(`${name}_new`, to, dialect === "mysql" ? column : `CAST(${column} AS ${to})`),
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
          `SELECT COUNT(*) FROM ${table} WHERE ${column} IS NULL`,
        ),
        step("contract", `Require a value in ${target}.`, restate("SET NOT NULL", null)),
      ];
    case "drop-not-null":
      return [
        step("migrate", `Have every reader of ${target} handle NULL.`),
        step("contract", `Allow NULL in ${target}.`, restate("DROP NOT NULL", null)),
      ];
    case "rename-table": {
      const moved = tablePath(to).length > 1;
      const full = quote.table(moved ? to : tableName([...tablePath(operation.table).slice(0, -1), ...tablePath(to)]));
      return [
        step(
          "expand",
          `Rename ${target}, and keep its old name as a view.`,
          moved ? operation.sql : alter(`RENAME TO ${quote.table(to)}`),
          `CREATE VIEW ${table} AS SELECT * FROM ${full}`,
        ),
        readers(`to ${to}`),
        step("contract", `Drop the view ${target}.`, `DROP VIEW ${table}`),
      ];
    }
    case "drop-table":
      return [
        step("expand", `Mark ${target} as deprecated, and tell the owners.`),
        readers("off it"),
        step(
          "contract",
          `Back ${target} up, and drop it.`,
          `DROP ${/^drop\s+((materialized\s+)?view)/i.exec(operation.sql)?.[1]?.toUpperCase() ?? "TABLE"} ${table}`,
        ),
      ];
    case "replace":
      return [
        step("expand", `Create the new definition of ${target} under another name.`),
        step("migrate", `Compare its rows with those of ${target}.`),
        step("contract", `Put it in the place of ${target}.`),
      ];
  }
}

/** As one script, with every phase but the first commented out, so that running it whole does no harm. */
export function planScript(plan: readonly PlanStep[]): string {
  const phases = PHASES.flatMap((phase, i) => {
    const steps = plan.filter((step) => step.phase === phase);
    const body = steps.map(
      ({ text, sql }) => `-- ${oneLine(text)}${sql === null ? "" : `\n${i === 0 ? sql : sql.replace(/^/gm, "-- ")}`}`,
    );
    return steps.length > 0 ? [`-- ${i + 1}. ${phase.toUpperCase()}`, ...body] : [];
  });
  return `${["-- Defaults, constraints and indexes are not carried over. Each phase is a release of its own.", ...phases].join("\n\n")}\n`;
}
