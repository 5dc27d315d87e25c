import { findNamed, findTable, type Target } from "../core/names.js";
import type { ColumnSchema, TableSchema } from "../core/schema.js";
import type { Change } from "./facts.js";

export interface Column extends ColumnSchema {
  readonly tags: readonly string[];
  /** The names of the glossary terms linked to it. */
  readonly terms: readonly string[];
}

export interface Table extends TableSchema {
  readonly columns: readonly Column[];
  readonly owners: readonly string[];
  readonly tags: readonly string[];
  readonly terms: readonly string[];
}

export interface Term {
  readonly name: string;
  readonly definition: string;
}

export interface Document {
  readonly title: string;
  readonly text: string;
  readonly tables: readonly string[];
}

/** What is known about a warehouse at one moment. */
export interface Catalog {
  readonly tables: readonly Table[];
  readonly terms: readonly Term[];
  readonly documents: readonly Document[];
}

export interface CatalogReader {
  /** Names the catalog in every result. */
  readonly label: string;
  /** Always reads afresh. A run reads once and keeps the value. */
  read(): Promise<Catalog>;
}

export interface CatalogWriter extends CatalogReader {
  /**
   * Writes an approved proposal. Repeating it is harmless. If a fact is neither as `before` nor as `after`,
   * nothing is written and those changes are returned.
   */
  write(changes: readonly Change[], by: { proposal: string; actor: string }): Promise<{ conflicts: Change[] }>;
}

export function findTarget(catalog: Catalog, { table, column }: Target): Table | Column | undefined {
  const found = findTable(catalog.tables, table);
  return column === null ? found : findNamed(found?.columns ?? [], column);
}

/** The tables that a declared key joins to each table, in either direction. */
export function joinNeighbours(tables: readonly TableSchema[]): Map<string, string[]> {
  const neighbours = new Map<string, string[]>(tables.map(({ name }) => [name, []]));
  for (const table of tables) {
    for (const key of table.foreignKeys) {
      neighbours.get(table.name)?.push(key.table);
      neighbours.get(key.table)?.push(table.name);
    }
  }
  return neighbours;
}
