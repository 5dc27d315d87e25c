import { findNamed, findTable, type Target } from "../core/names.js";
import type { TableSchema } from "../core/schema.js";
import type { Capabilities } from "./capabilities.js";
import type { Catalog, Column, SavedQuery, Table } from "./contents.js";
import type { Change } from "./facts.js";
import type { AssetGraph } from "./lineage/graph.js";

export type { Catalog, Column, Document, Table, Term } from "./contents.js";

/** A table's neighbours in lineage, and the saved queries that read it. Anything that is no table goes by its URN. */
export interface Related {
  readonly upstream: readonly string[];
  readonly downstream: readonly string[];
  readonly queries: readonly { readonly name: string; readonly sql: string }[];
}

export interface CatalogReader {
  /** Names the catalog in every result. */
  readonly label: string;
  /** How long a server may answer from one read. */
  readonly freshSeconds: number;
  /** Always reads afresh. A run reads once and keeps the value. */
  read(): Promise<Catalog>;
  related(table: string): Promise<Related>;
  graph(): Promise<AssetGraph>;
  /** Each once, under the first table that it reads. */
  savedQueries(): Promise<SavedQuery[]>;
  /**
   * Turns changes to what `read` gave into the changes that this catalog would really make, such as a linked
   * document for a text that is too long. Throws a `RefusedError` for one that it cannot make at all.
   */
  place(changes: readonly Change[]): Promise<Change[]>;
  /**
   * What is now at each placed change's target, read afresh. With `undo`, also what is kept out of sight while its
   * table or column is gone, since that would return with it.
   */
  current(changes: readonly Change[], undo?: boolean): Promise<(string | null)[]>;
  /** What `read` would give once these placed changes were written. Nothing is written. */
  overlay(changes: readonly Change[]): Promise<Catalog>;
  /** The placed changes that take these back. */
  reverse(changes: readonly Change[]): Promise<Reversal>;
}

export interface Reversal {
  readonly changes: readonly Change[];
  /** What the catalog cannot undo, in sentences. */
  readonly leftovers: readonly string[];
}

export interface Writing {
  readonly proposal: string;
  readonly actor: string;
  /** The changes take that proposal back. */
  readonly undo?: boolean;
}

export interface CatalogWriter extends CatalogReader, Capabilities {
  /** Throws if these placed changes are of a kind that cannot be written now. */
  checkWritable(changes: readonly Change[]): Promise<void>;
  /**
   * Writes an approved proposal, and waits a bounded time for it to show. Repeating it is harmless. If a target is
   * neither as `before` nor as `after`, nothing is written and those changes are returned.
   */
  write(changes: readonly Change[], by: Writing): Promise<{ conflicts: Change[] }>;
  close(): Promise<void>;
}

export function findTarget(catalog: Pick<Catalog, "tables">, { table, column }: Target): Table | Column | undefined {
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
