import type { Table } from "../../catalog/catalog.js";
import type { Asset, AssetGraph } from "../../catalog/lineage/graph.js";
import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { is } from "../../sql/tokens.js";
import type { Located } from "../locate.js";
import { statementKey } from "../operation.js";
import { lastName, type Part } from "./parts.js";
import { type PlanInput, tableOf } from "./plan-input.js";

/** For each operation, the warehouse's own views that surely need what it changes. */
export async function viewsReading(
  operations: readonly Located[],
  graph: AssetGraph,
  tables: readonly Table[],
  most: number,
): Promise<PlanInput["views"]> {
  const views = new Set(tables.flatMap(({ kind, urn }) => (kind === "view" && urn) || []));
  // A catalog that knows its tables' URNs is a server, and is not asked in vain.
  const mayHave = views.size > 0 || tables.every(({ urn }) => urn === undefined);
  const readers = new Map<Located, Asset[]>();
  for (const operation of mayHave ? operations : []) {
    const { found } = await graph.neighbours(operation.urn, operation.column, "downstream", most);
    const needing = found.flatMap(({ asset, isView, starred }) =>
      (isView || views.has(asset.urn)) && !starred ? asset : [],
    );
    readers.set(operation, needing);
  }
  return readers;
}

/** The views that the migration leaves as they are, and that would stop the operation or break with it. */
export function viewsInTheWay(operation: Located, { engine, views, operations }: PlanInput): string[] {
  const { kind } = operation;
  const { viewsBlockNewTypes, viewsFollowRenames } = engine.migrations;
  const minds =
    kind === "drop-column" ||
    kind === "drop-table" ||
    (kind === "change-type" ? viewsBlockNewTypes : kind.startsWith("rename") && !viewsFollowRenames);
  const isLeft = ({ urn }: Asset): boolean =>
    !operations.some((other) => other.urn === urn && (other.kind === "drop-table" || other.kind === "replace"));
  return (minds ? (views.get(operation) ?? []) : []).filter(isLeft).map(({ name }) => name);
}

/** Why the late half of a migration cannot run as it is written, or could lose rows that it does not mean to. */
export function blockers(late: readonly Part[], input: PlanInput): string[] {
  const { title, migrations } = input.engine;
  const unread = late.filter(({ role }) => role === "unread" || role === "unread-rows");
  const lines = unique(unread.map(({ passage }) => String(passage.statement.line)));
  const makeViews = new Set(
    late.flatMap(({ passage, steps }) => (steps.some(({ object }) => object) ? statementKey(passage.statement) : [])),
  );
  const loosened = new Set(
    late.flatMap(({ table, tokens }) => (tokens.some((token) => is(token, "constraint", "foreign")) && table) || []),
  );
  const ofOperations = input.operations.flatMap((operation) => {
    const { kind, table, required } = operation;
    const target = targetName(operation);
    const [views, children] = [viewsInTheWay(operation, input), childrenOf(operation, input, loosened)];
    const losesTable = (other: Located): boolean =>
      other.urn === operation.urn && other.kind === "drop-table" && !other.object;
    return [
      kind === "replace" &&
        (!makeViews.has(statementKey(operation)) || input.operations.some(losesTable)) &&
        `the table ${table} is made anew`,
      migrations.rebuildsTables && /type|null/.test(kind) && `${title} has to rebuild ${table}`,
      required && `nothing is known to fill ${target}`,
      views.length > 0 && `${target} is still read by ${list(views)}`,
      children.length > 0 && `a key of ${list(children)} still points to ${target}`,
    ].filter((reason) => typeof reason === "string");
  });
  const notRead = lines.length > 1 ? `lines ${list(lines)} were not read` : `line ${lines[0]} was not read`;
  return unique([...(lines.length > 0 ? [notRead] : []), ...ofOperations]);
}

/** The tables that stay, with a foreign key to what is dropped. `loosened` are those whose constraints change. */
function childrenOf(operation: Located, input: PlanInput, loosened: ReadonlySet<string>): string[] {
  const { kind, column } = operation;
  if (kind !== "drop-table" && kind !== "drop-column") return [];
  const parent = tableOf(operation, input)?.name;
  const goes = (table: string, columns: readonly string[]): boolean =>
    input.operations.some(
      (other) =>
        (other.kind === "drop-table" || (other.kind === "drop-column" && columns.includes(other.column ?? ""))) &&
        tableOf(other, input)?.name === table,
    );
  return input.tables.flatMap(({ name, foreignKeys }) => {
    const keys = foreignKeys.filter(
      (key) => key.table === parent && (column === null || key.references.includes(column)),
    );
    return keys.some((key) => !goes(name, key.columns)) && !loosened.has(lastName(name)) ? name : [];
  });
}
