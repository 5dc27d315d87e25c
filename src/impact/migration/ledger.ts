import { tableName, tablePath } from "../../core/names.js";
import type { Operation, Statement } from "../operation.js";
import type { Step } from "./alter.js";

/** What a name stands for at one point in a migration. */
interface Relation {
  /** Its name before the migration. Null for one that the migration made. */
  readonly was: string | null;
  readonly made?: Step["columns"];
  /** Each changed column's name before the migration, by its name now. Null for one that was added. */
  readonly columns: Map<string, string | null>;
}

const keyOf = (name: string): string => name.toLowerCase();

/** Follows names through a migration, so that each operation speaks of what the catalog has, and scaffolding of nothing. */
export class Ledger {
  readonly operations: Operation[] = [];
  readonly #relations = new Map<string, Relation>();

  /** Whether the table, or else each of these columns, did not exist before the migration. */
  isNew(table: string, columns: readonly string[] = []): boolean {
    const relation = this.#relations.get(keyOf(table));
    return (
      relation?.was === null ||
      (columns.length > 0 && columns.every((name) => relation?.columns.get(keyOf(name)) === null))
    );
  }

  add(step: Step, statement: Statement): void {
    const { kind, table, column, to } = step;
    if (kind === "create") {
      this.#put(table, { was: null, made: step.columns, columns: new Map() }, statement);
      return;
    }
    const relation = this.#relations.get(keyOf(table)) ?? { was: table, columns: new Map<string, string | null>() };
    this.#relations.set(keyOf(table), relation);
    const known = column === null ? undefined : relation.columns.get(keyOf(column));
    if (kind === "add-column") relation.columns.set(keyOf(column ?? ""), null);
    if (kind === "rename-column") {
      relation.columns.delete(keyOf(column ?? ""));
      relation.columns.set(keyOf(to ?? ""), known === undefined ? column : known);
    }
    if (kind === "drop-table" || kind === "rename-table") this.#relations.delete(keyOf(table));
    if (relation.was !== null && (known !== null || kind === "add-column")) {
      // What was renamed out of the way and then dropped was replaced, and that is already noted.
      const replaced = this.operations.some((other) => other.kind === "replace" && other.table === relation.was);
      if (!(kind === "drop-table" && replaced && relation.was !== table))
        this.operations.push({ ...step, ...statement, kind, table: relation.was, column: known ?? column });
    }
    if (kind !== "rename-table" || to === null) return;
    const schema = tablePath(to).length > 1 ? [] : tablePath(table).slice(0, -1);
    this.#put(tableName([...schema, ...tablePath(to)]), relation, statement);
  }

  /** A name that went and comes back, as when SQLite rebuilds a table, was redefined and not lost. */
  #put(name: string, relation: Relation, statement: Statement): void {
    const gone = this.operations.findLastIndex(
      ({ kind, table }) => (kind === "drop-table" || kind === "rename-table") && keyOf(table) === keyOf(name),
    );
    const old = this.operations[gone];
    if (old) {
      const columns = relation.columns.size === 0 ? relation.made : undefined;
      this.operations[gone] = {
        ...statement,
        kind: "replace",
        table: old.table,
        column: null,
        to: null,
        ...(columns && { columns }),
      };
    }
    this.#relations.set(keyOf(name), old ? { was: old.table, columns: new Map() } : relation);
  }
}
