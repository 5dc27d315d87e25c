import { tablePath } from "../../core/names.js";
import { newTableName, type Operation, type Statement } from "../operation.js";
import { NotUnderstood } from "./cursor.js";
import { type Entry, Relation } from "./relation.js";
import { CHANGES_ROWS, type Write } from "./rows.js";
import { settle } from "./settle.js";
import type { KnownTables, Step } from "./step.js";

/** Follows names through a migration, so that each operation speaks of what the catalog has, and scaffolding of nothing. */
export class Ledger {
  readonly #tables: KnownTables;
  readonly #journal = new Set<Entry>();
  /** What has each name now. Null for a name that was given up. */
  readonly #names = new Map<string, Relation | null>();
  /** The catalog's tables that the script names, by their names before it. */
  readonly #known = new Map<string, Relation>();
  /** Drops, with IF EXISTS, of what the catalog lacks. */
  readonly #clearings = new Map<string, Entry>();

  constructor(tables: KnownTables) {
    this.#tables = tables;
  }

  async isInUse(table: string): Promise<boolean> {
    const relation = this.#names.get(await this.#keyOf(table));
    return relation === undefined ? (await this.#tables.lookUp(table)) !== undefined : relation !== null;
  }

  async add(step: Step, statement: Statement): Promise<void> {
    const { kind, table, to } = step;
    if (kind === "create" || kind === "replace") return this.#create(step, statement);
    if (step.temporary && !(await this.isInUse(table))) return;
    const [key, relation] = [await this.#keyOf(table), await this.#relation(table)];
    if (kind === "set-up") {
      if (relation.was !== null || (await this.#tables.lookUp(table)))
        throw new NotUnderstood("It can change who reads, or what is written to, a table that is there.");
    } else if (kind === "drop-table") {
      const clears = step.conditional && !this.#known.has(key) && !relation.departure;
      relation.depart({ ...step, kind }, statement);
      if (clears && relation.departure && !(await this.#tables.hasNamesake(table)))
        this.#clearings.set(key, relation.departure);
      this.#names.set(key, null);
    } else if (kind === "swap") {
      const other = await this.#relation(to ?? "");
      await this.#move(relation, to ?? "", to, step, statement);
      await this.#move(other, table, table, step, statement);
    } else if (kind === "rename-table") {
      const name = newTableName(step);
      const movedBefore = tablePath(relation.departure?.operation.to ?? "").length > 1;
      this.#names.set(key, null);
      await this.#move(relation, name, movedBefore ? name : to, step, statement);
    } else relation.alter({ ...step, kind }, statement);
  }

  /** Filling what the migration has just made is part of making it. */
  async write({ verb, table, columns, copies }: Write): Promise<void> {
    const relation = await this.#relation(table);
    const standsIn = this.#known.has(await this.#keyOf(table));
    if (relation.was === null && !relation.passesRows && (verb === "insert" || !standsIn)) {
      if (verb === "delete") relation.holds.clear();
      await this.#copy(copies, relation);
    } else if (columns.length === 0 || !columns.every((column) => relation.isAdded(column)))
      throw new NotUnderstood(CHANGES_ROWS);
  }

  /** The net effect, and the statements that have a part in it. */
  close(): { operations: Operation[]; acting: Set<Statement> } {
    for (const [key, relation] of this.#known) settle(relation, this.#names.get(key), this.#journal);
    const entries = [...this.#journal];
    return {
      operations: entries.map(({ operation }) => operation).sort((a, b) => a.line - b.line),
      acting: new Set(entries.flatMap(({ statements }) => statements)),
    };
  }

  async #create(step: Step, statement: Statement): Promise<void> {
    const { kind, table, conditional, temporary } = step;
    const [key, inUse] = [await this.#keyOf(table), await this.isInUse(table)];
    if (inUse && kind === "create") return;
    if (conditional && !temporary && !inUse && !this.#names.has(key) && (await this.#tables.hasNamesake(table)))
      throw new NotUnderstood(`"${table}" may be the catalog's table of that name, or a new one.`);
    const made = new Relation(null, step.columns, this.#journal);
    made.passesRows = step.passesRows ?? false;
    made.arrival = statement;
    await this.#copy(step.copies ?? [], made);
    if (kind === "replace" && (inUse || !conditional))
      (await this.#relation(table)).depart({ ...step, kind: "drop-table" }, statement);
    const clearing = this.#clearings.get(key);
    if (clearing) this.#journal.delete(clearing);
    this.#names.set(key, made);
  }

  async #move(relation: Relation, name: string, to: string | null, step: Step, statement: Statement): Promise<void> {
    relation.depart({ ...step, kind: "rename-table", to }, statement);
    relation.arrival = statement;
    this.#names.set(await this.#keyOf(name), relation);
  }

  async #copy(tables: readonly string[], into: Relation): Promise<void> {
    for (const table of tables) {
      if (!(await this.isInUse(table))) continue;
      const source = await this.#relation(table);
      for (const one of [source, ...source.holds]) into.holds.add(one);
    }
  }

  async #relation(table: string): Promise<Relation> {
    const key = await this.#keyOf(table);
    const held = this.#names.get(key);
    if (held) return held;
    const found = held === undefined ? await this.#tables.lookUp(table) : undefined;
    const relation = new Relation(table, found?.columns, this.#journal);
    if (held === undefined) this.#names.set(key, relation);
    if (found) this.#known.set(key, relation);
    return relation;
  }

  async #keyOf(table: string): Promise<string> {
    return (await this.#tables.lookUp(table))?.id ?? table.toLowerCase().replace(/^(public|main)\./, "");
  }
}
