import type { Operation, OperationKind } from "../operation.js";

/** One thing that a statement does, under the names that hold at that point in the script. */
export interface Step extends Omit<Operation, "line" | "sql" | "kind" | "becomes"> {
  /** `set-up` is harmless on a table that the migration made, and in doubt on any other. */
  readonly kind: OperationKind | "create" | "swap" | "set-up";
  /** It says IF EXISTS, IF NOT EXISTS or OR REPLACE, so it runs whether or not the name is in use. */
  readonly conditional?: boolean;
  readonly temporary?: boolean;
  /** Rows that are written to it reach another table, as with a view or a partition. */
  readonly passesRows?: boolean;
  /** The tables that it is given every row of. */
  readonly copies?: readonly string[];
}

/** What the reader asks of the catalog. */
export interface KnownTables {
  /** `id` is the same for every spelling of one table. */
  lookUp(table: string): Promise<{ readonly id: string; readonly columns: NonNullable<Step["columns"]> } | undefined>;
  /** Whether a name that fits nothing could still be a table whose schema or database the catalog does not name. */
  hasNamesake(table: string): Promise<boolean>;
}
