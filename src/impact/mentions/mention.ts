import type { Table } from "../../catalog/catalog.js";
import type { Span } from "../../sql/syntax/tree.js";

/** A place in a text that has the name of what changes. */
export interface Mention extends Span {
  /** False where something else could be meant. */
  readonly certain: boolean;
  /** False where a new name there alone would leave the text wrong. */
  readonly editable: boolean;
  /** For a table: the column that follows its name. */
  readonly column?: string | undefined;
}

/** What is looked for. */
export interface Sought {
  readonly table: Table;
  readonly column: string | null;
  /** The column's name, or else the table's without its schema. */
  readonly word: string;
  /** The catalog's other tables. */
  readonly others: readonly Table[];
  /** Whether a name, part by part, is the table's. */
  isTable(path: readonly string[]): boolean;
}
