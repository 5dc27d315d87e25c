import { groupBy } from "../../core/collections.js";
import { tablePath, targetName } from "../../core/names.js";
import { list, oneLine, shorten } from "../../core/prose.js";
import { alwaysQuote } from "../../sql/quoting.js";
import type { Located } from "../locate.js";
import type { Migration } from "../migration/read-migration.js";
import { describeOperation } from "../operation.js";
import { blockers, viewsInTheWay } from "./blockers.js";
import { lastName, namesOf, type Part, partsOf } from "./parts.js";
import type { PlanInput } from "./plan-input.js";
import { schedule } from "./schedule.js";
import { type Spelling, type StandIn, standInsFor } from "./stand-ins.js";
import { PHASES, type PlanStep, step } from "./step.js";

/**
 * The migration in an order under which nothing breaks: add what is new, move the readers, and only then remove the old.
 * Its own statements do the work, since the catalog knows nothing of the indexes, defaults and types that they need.
 */
export function planFor(migration: Migration, input: PlanInput): PlanStep[] {
  const pending = input.operations.filter(({ done }) => !done);
  if (pending.length === 0) return [];
  const quote = spellingOf(input.engine, migration.quoted);
  const mayWiden = !pending.some((operation) => operation.widens && viewsInTheWay(operation, input).length > 0);
  const halves = schedule(partsOf(migration, input), mayWiden);
  const standIns = standInsFor(input, halves, quote);
  const steps = [
    ...halves.early.map((part) => step("expand", earlyText(part), part.head + part.sql)),
    ...standIns.map((standIn) => standIn.step),
    ...pending.flatMap((operation) => preparations(operation, quote)),
    ...contract(halves.late, standIns, input),
  ];
  // Some of the migration has run, and nothing says how much.
  const runs = pending.length === input.operations.length;
  return PHASES.flatMap((phase) => steps.filter((one) => one.phase === phase)).map((one) =>
    runs ? one : { ...one, sql: null },
  );
}

function spellingOf({ quote, migrations }: PlanInput["engine"], quoted: readonly string[]): Spelling {
  const written = new Map(
    migrations.catalogLosesCase ? quoted.map((one) => [one.toLowerCase(), alwaysQuote(one)]) : [],
  );
  const name = (part: string): string => written.get(part.toLowerCase()) ?? quote.name(part);
  return { name, table: (table) => tablePath(table).map(name).join(".") };
}

function earlyText({ role, steps, passage }: Part): string {
  const { line } = passage.statement;
  const targets = list(steps.map(targetName));
  if (role === "column") return `Add ${targets}.`;
  if (role === "table") return `Create ${targets}.`;
  if (role === "widening") return `Widen ${targets} in place. Every value fits.`;
  return role === "rows" ? `Fill what is new as line ${line} does, and have writers keep it up.` : `Run line ${line}.`;
}

/** What people must do before an operation is safe. */
function preparations({ kind, table, column, to, widens, required }: Located, quote: Spelling): PlanStep[] {
  const target = targetName({ table, column });
  const migrate = (text: string): PlanStep[] => [step("migrate", text)];
  switch (kind) {
    case "add-column":
      if (!required) return [];
      return [
        ...migrate(`Fill ${target}, which at first allows NULL, and have writers set it.`),
        step("contract", `Require a value in ${target}.`),
      ];
    case "drop-column":
    case "drop-table":
      return [
        step("expand", `Mark ${target} as deprecated, and tell the owners.`),
        ...migrate(`Move every reader of ${target} off it, and back it up.`),
      ];
    case "rename-column":
    case "rename-table":
      return migrate(`Move every reader of ${target} to ${to}. Its writers change over with the contract phase.`);
    case "change-type":
      return widens ? [] : migrate(`Have every reader of ${target} accept both types.`);
    case "set-not-null": {
      const missing = `SELECT COUNT(*) FROM ${quote.table(table)} WHERE ${quote.name(column ?? "")} IS NULL`;
      return [step("migrate", `Have writers set ${target}, and fill it until this gives 0.`, missing)];
    }
    case "drop-not-null":
      return migrate(`Have every reader of ${target} handle NULL.`);
    case "replace":
      return [
        step("expand", `Create the new definition of ${target} under another name.`),
        ...migrate(`Compare its rows with those of ${target}.`),
      ];
    default:
      return [];
  }
}

/** One step, since half of what is left could leave a view dropped or a transaction open. */
function contract(late: readonly Part[], standIns: readonly StandIn[], input: PlanInput): PlanStep[] {
  if (late.every(({ role }) => role === "frame")) return [];
  // A view goes before the columns that it shows.
  let standing = standIns.filter(({ removal }) => removal !== null).reverse();
  const work = input.operations.filter(({ kind, widens }) => kind !== "add-column" && !widens).map(describeOperation);
  const start = standing.length > 0 ? "Remove the stand-ins, and run" : "Run";
  const text = `${start} the rest of the migration${work.length > 0 ? `: ${shorten(list(work), 200)}` : ""}.`;
  const reasons = blockers(late, input);
  if (reasons.length > 0) return [step("contract", `${text} It has no SQL, since ${list(reasons)}.`)];
  const sql = [...groupBy(late, ({ passage }) => passage).values()].flatMap((parts) => {
    const [{ head, role }] = parts;
    // Each stays as long as it can, since an engine may drop no column before the table's indexes are gone.
    const names = new Set(parts.flatMap((part) => [...namesOf(part)]));
    const due = standing.filter(({ operation }) => role === "setting" || names.has(lastName(operation.table)));
    standing = standing.filter((standIn) => !due.includes(standIn));
    const actions = parts.map((part) => part.sql);
    const statements = input.engine.migrations.oneActionPerAlter ? actions : [actions.join(", ")];
    return [...due.map(({ removal }) => removal), ...statements.map((one) => head + one)];
  });
  return [step("contract", text, ...sql)];
}

/** As one script, with every phase but the first commented out, so that running it whole does no harm. */
export function planScript(plan: readonly PlanStep[]): string {
  const phases = PHASES.flatMap((phase, i) => {
    const steps = plan.filter((step) => step.phase === phase);
    const body = steps.map(
      ({ text, sql }) =>
        `-- ${oneLine(text)}${sql === null ? "" : `\n${i === 0 ? sql : sql.replace(/^|\r\n|[\r\n]/g, "$&-- ")}`}`,
    );
    return steps.length > 0 ? [`-- ${i + 1}. ${phase.toUpperCase()}`, ...body] : [];
  });
  return `${["-- Each phase is a release of its own.", ...phases].join("\n\n")}\n`;
}
