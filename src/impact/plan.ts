import type { Dataset } from "../catalog/lineage/graph.js";
import { groupBy } from "../core/collections.js";
import { oneLine } from "../core/prose.js";
import type { Located } from "./locate.js";
import type { MigrationDialect } from "./migration/dialect.js";
import { columnSteps } from "./plan/column-steps.js";
import { spellingOf } from "./plan/quoting.js";
import { PHASES, type PlanStep } from "./plan/step.js";
import { tableNames, tableSteps } from "./plan/table-steps.js";

export type { PlanStep };

/** The migration in an order under which nothing breaks: add what is new, move the readers, and only then remove the old. */
export function planFor(
  operations: readonly Located[],
  sources: readonly Dataset[],
  dialect: MigrationDialect,
  quoted: readonly string[],
): PlanStep[] {
  const quote = spellingOf(dialect, quoted);
  const pending = operations.filter(({ done }) => !done);
  const steps = [...groupBy(pending, ({ urn }) => urn)].flatMap(([urn, all]) => {
    const columns = sources.find((source) => source.urn === urn)?.columns ?? [];
    const setting = { dialect, quote, all };
    const names = tableNames(setting);
    const ofTable = all.filter(({ column }) => column === null).flatMap((one) => tableSteps(one, setting));
    // An added column can take over a name only once that has been dropped.
    const ofColumns = all
      .filter(({ column }) => column !== null)
      .toSorted((a, b) => Number(a.becomes !== undefined) - Number(b.becomes !== undefined))
      .flatMap((one) => columnSteps(one, { ...setting, ...names, columns }));
    // The view that keeps a table's old name would pin its columns, so it is made last and dropped first.
    const expands = ({ phase }: PlanStep): boolean => phase === "expand";
    return [...ofColumns.filter(expands), ...ofTable, ...ofColumns.filter((step) => !expands(step))];
  });
  return PHASES.flatMap((phase) => steps.filter((step) => step.phase === phase));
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
