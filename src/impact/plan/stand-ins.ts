import { findNamed, sameName } from "../../core/names.js";
import type { Quoting } from "../../sql/quoting.js";
import type { Located } from "../locate.js";
import { newTableName } from "../operation.js";
import { lastName, namesOf } from "./parts.js";
import { type PlanInput, tableOf } from "./plan-input.js";
import { type Schedule, stepKey } from "./schedule.js";
import { type PlanStep, step } from "./step.js";

export type Spelling = Pick<Quoting, "name" | "table">;

/** An engine may cut a longer name short, perhaps to that of the column itself. */
const NAME_BYTES = 63;
/** A catalog may hold a type as some program prints it, such as `VARCHAR(length=9)` or `ARRAY`. */
const NO_SQL_TYPE = /[=<]|\(\)|^(array|user-defined|null)$/i;

/**
 * Lets readers use a new name or type ahead of the migration. The original stays the one that counts, and the
 * stand-in goes again, so that every key, index, default and comment ends up where the migration puts it.
 */
export interface StandIn {
  readonly operation: Located;
  readonly step: PlanStep;
  /** Null where the step has no SQL. */
  readonly removal: string | null;
}

/** Those of columns come first, so that a view has them too. */
export function standInsFor(input: PlanInput, schedule: Schedule, quote: Spelling): StandIn[] {
  const { operations } = input;
  const { virtualColumns, namedEnums, optionalTypes, fillsWithUsing } = input.engine.migrations;
  const used = new Set(schedule.early.flatMap((part) => [...namesOf(part)].map((name) => `${part.table}\0${name}`)));
  const redefined = new Set(operations.flatMap(({ kind, urn }) => (kind === "replace" ? urn : [])));
  const pending = operations.filter(({ done, urn }) => !done && !redefined.has(urn));
  const isReady = (operation: Located): boolean => schedule.ready.has(stepKey(operation, operation.column));

  const ofColumn = (operation: Located): StandIn | [] => {
    const { kind, table, column, to, from, widens, converts, using } = operation;
    if (column === null || to === null) return [];
    const renames = kind === "rename-column";
    // A column of the new type that kept itself in step would refuse the writes that do not fit it yet.
    if (!renames && (kind !== "change-type" || widens || virtualColumns)) return [];
    const name = renames ? to : `${column}_new`;
    const key = `${lastName(table)}\0${name.toLowerCase()}`;
    const columns = input.sources.find(({ urn }) => urn === operation.urn)?.columns ?? [];
    const isFree = !findNamed(columns, name) && !used.has(key) && Buffer.byteLength(name) <= NAME_BYTES;
    used.add(key);
    const type = renames ? (namedEnums && from.startsWith("enum(") ? "text" : from) : to;
    const alsoChanges = (other: Located): boolean =>
      other !== operation && other.urn === operation.urn && other.column === column && !/null/.test(other.kind);
    const isKnown = renames
      ? (type !== "" || optionalTypes) && !NO_SQL_TYPE.test(type)
      : isReady(operation) && (!converts || using !== undefined) && !pending.some(alsoChanges);
    const writable = isFree && isKnown && canMirror(operation, input);
    const [own, old, alter] = [quote.name(name), quote.name(column), `ALTER TABLE ${quote.table(table)}`];
    const add = `${alter} ADD COLUMN ${own} ${type}`.trimEnd();
    const value = using ?? (type === from ? old : `CAST(${old} AS ${type})`);
    // An UPDATE would fire the table's triggers, and move a column that keeps the time of the last change.
    const fill = fillsWithUsing
      ? `${alter} ALTER COLUMN ${own} TYPE ${type} USING ${value}`
      : `UPDATE ${quote.table(table)} SET ${own} = ${value}`;
    const sql = virtualColumns ? [`${add} GENERATED ALWAYS AS (${old}) VIRTUAL`] : [add, fill];
    const how = virtualColumns ? "It follows that column" : "Fill it, and have writers set both";
    const text = `Add ${name} beside ${table}.${column}. ${how} until the contract phase.`;
    return {
      operation,
      step: step("expand", isFree ? text : `${text} The name ${name} is not free yet.`, ...(writable ? sql : [])),
      removal: writable ? `${alter} DROP COLUMN ${own}` : null,
    };
  };

  const ofTable = (operation: Located): StandIn | [] => {
    if (operation.kind !== "rename-table") return [];
    const { table, taken } = operation;
    const name = newTableName(operation);
    const isFree = !taken && !sameName(name, table);
    const writable = isFree && isReady(operation);
    const text = `Give ${table} its new name, ${name}, as a view${isFree ? "" : ", once that name is free"}.`;
    const sql = `CREATE VIEW ${quote.table(name)} AS SELECT * FROM ${quote.table(table)}`;
    return {
      operation,
      step: step("expand", text, writable ? sql : null),
      removal: writable ? `DROP VIEW ${quote.table(name)}` : null,
    };
  };
  return [...pending.flatMap(ofColumn), ...pending.flatMap(ofTable)];
}

function canMirror(operation: Located, input: PlanInput): boolean {
  const table = tableOf(operation, input);
  if (operation.object !== undefined || table?.kind === "view") return false;
  const { countersBlockVirtual, keysBlockDrops } = input.engine.migrations;
  // The catalog does not say which keys count themselves up.
  const mayCount = table?.primaryKey.includes(operation.column ?? "") && /int/i.test(operation.from);
  const isParent = input.tables.some(({ foreignKeys }) => foreignKeys.some((key) => key.table === table?.name));
  return !(countersBlockVirtual && mayCount) && !(keysBlockDrops && isParent);
}
