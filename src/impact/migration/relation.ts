import { findNamed, sameName } from "../../core/names.js";
import type { Operation, Statement } from "../operation.js";
import { NotUnderstood } from "./cursor.js";
import type { Step } from "./step.js";

/** An operation, with each statement that has a part in it. */
export interface Entry {
  operation: Operation;
  readonly statements: Statement[];
}

/** A column that the script has touched. `was` is null for one that it added, and `entry` is its adding or renaming. */
interface Origin {
  readonly was: string | null;
  readonly entry?: Entry | undefined;
}

/** A table or a view, followed through the script whatever it is called. */
export class Relation {
  /** Its name before the migration. Null for one that the migration made. */
  readonly was: string | null;
  /** As they are now. Undefined where they are not known. */
  columns: Step["columns"];
  /** Names that it no longer has, in lower case, which are known even where its columns are not. */
  readonly lost = new Set<string>();
  /** Those whose rows were copied into it. */
  readonly holds = new Set<Relation>();
  passesRows = false;
  /** Its renaming or dropping. */
  departure: Entry | undefined;
  /** The statement that gave it the name it has now. */
  arrival: Statement | undefined;
  readonly columnEntries: Entry[] = [];
  readonly #journal: Set<Entry>;
  readonly #origins = new Map<string, Origin>();

  constructor(was: string | null, columns: Step["columns"], journal: Set<Entry>) {
    this.was = was;
    this.columns = columns?.length ? columns : undefined;
    this.#journal = journal;
  }

  isAdded(column: string): boolean {
    return this.#origins.get(column.toLowerCase())?.was === null;
  }

  /** Only where it ends up counts, so each rename or drop takes over from the one before. */
  depart({ kind, to, object }: Pick<Operation, "kind" | "to" | "object">, statement: Statement): void {
    if (this.was === null) return;
    const operation = { ...statement, kind, table: this.was, column: null, to, ...(object && { object }) };
    this.departure = this.#note(operation, statement, this.departure);
  }

  alter(step: Step & Pick<Operation, "kind">, statement: Statement): void {
    const { conditional, using, ...change } = step;
    const { kind, to } = step;
    const column = step.column ?? "";
    if (kind === "add-column" && !this.#canAdd(column, conditional)) return;
    this.#reshape(kind, column, to ?? "");
    if (this.was === null) return;
    const key = column.toLowerCase();
    const origin = this.#origins.get(key) ?? { was: column };
    // An expression speaks of the columns as they are by then, and the plan of those in the catalog.
    const kept = using !== undefined && [...this.#origins.keys()].every((name) => !using.toLowerCase().includes(name));
    const operation = { ...change, ...statement, table: this.was, ...(kept && { using }) };
    if (kind === "rename-column" || kind === "drop-column") this.#origins.delete(key);
    let { entry } = origin;
    if (kind === "add-column") {
      this.#origins.set(key, { was: null, entry: this.#note(operation, statement) });
    } else if (origin.was === null) {
      if (entry) this.#alterAdded(entry, operation);
    } else if (kind === "rename-column" || kind === "drop-column") {
      entry = this.#note({ ...operation, column: origin.was }, statement, entry);
      if (to === origin.was) this.#journal.delete(entry);
    } else {
      this.#note({ ...operation, column: origin.was }, statement);
      if (kind === "change-type") this.#origins.set(key, origin);
    }
    if (kind === "rename-column") this.#origins.set((to ?? "").toLowerCase(), { was: origin.was, entry });
  }

  #canAdd(column: string, conditional: boolean | undefined): boolean {
    const present = findNamed(this.columns ?? [], column) !== undefined;
    if (this.was === null) return !present;
    if (present && !conditional) throw new NotUnderstood(`In the catalog, ${this.was} already has "${column}".`);
    if (conditional && !this.columns)
      throw new NotUnderstood(`The catalog does not say whether ${this.was} already has "${column}".`);
    return !present;
  }

  #alterAdded(entry: Entry, { kind, to }: Operation): void {
    const { becomes: _, ...added } = entry.operation;
    if (kind === "drop-column") this.#journal.delete(entry);
    if (kind === "rename-column")
      entry.operation = to === null || to === added.column ? added : { ...added, becomes: to };
    if (kind === "change-type") entry.operation = { ...entry.operation, to };
  }

  #reshape(kind: Operation["kind"], column: string, to: string): void {
    if (kind === "drop-column" || kind === "rename-column") this.lost.add(column.toLowerCase());
    if (kind === "add-column" || kind === "rename-column")
      this.lost.delete((kind === "add-column" ? column : to).toLowerCase());
    const columns = this.columns?.flatMap((own) => {
      if (!sameName(own.name, column)) return own;
      if (kind === "drop-column") return [];
      return { name: kind === "rename-column" ? to : own.name, type: kind === "change-type" ? to : own.type };
    });
    this.columns = columns && kind === "add-column" ? [...columns, { name: column, type: to }] : columns;
  }

  #note(operation: Operation, statement: Statement, earlier?: Entry): Entry {
    const entry = earlier ?? { operation, statements: [] };
    entry.operation = operation;
    entry.statements.push(statement);
    this.#journal.add(entry);
    if (!earlier && operation.column !== null) this.columnEntries.push(entry);
    return entry;
  }
}
