import { findNamed } from "./names.js";
export type Dialect = "duckdb" | "sqlite" | "postgres" | "mysql";

export interface ColumnSchema {
  readonly name: string;
  /** As the engine spells it. Empty where it is not known. */
  readonly type: string;
  /** Empty where there is none. From a warehouse, this is its own comment. */
  readonly description: string;
}

export interface ForeignKey {
  readonly columns: readonly string[];
  readonly table: string;
  readonly references: readonly string[];
}

export interface TableSchema {
  readonly name: string;
  readonly kind: "table" | "view";
  readonly description: string;
  readonly columns: readonly ColumnSchema[];
  readonly primaryKey: readonly string[];
  readonly foreignKeys: readonly ForeignKey[];
}

/** What the warehouse works out from other columns, in scope or not. It shows where a value comes from. */
export interface Definitions {
  /** Each view's SELECT, which gives its columns in their order. Empty where the account may not see it. */
  readonly views: readonly { readonly name: string; readonly sql: string }[];
  /** Each generated column's expression. */
  readonly generated: readonly { readonly table: string; readonly column: string; readonly sql: string }[];
  /** The fields of each column whose type has some and does not spell them out. One inside another is `outer.inner`. */
  readonly fields: readonly { readonly table: string; readonly column: string; readonly field: string }[];
  /** The names of the functions and macros that its users made. */
  readonly routines: readonly string[];
  /** Their bodies, each empty where it cannot be seen. */
  readonly routineBodies?: readonly { readonly name: string; readonly sql: string }[];
  /** The tables that have a column which `*` leaves out. */
  readonly partlyInvisible?: readonly string[];
}

export type TypeFamily = "text" | "number" | "time" | "boolean" | "other";

export function typeFamily(type: string): TypeFamily {
  if (/\[\d*\]$|^(struct|map|union|interval|blob|json|point)/i.test(type)) return "other";
  if (/^enum|char|text|string|clob|^$/i.test(type)) return "text";
  if (/^bool/i.test(type)) return "boolean";
  if (/^(date|time)/i.test(type)) return "time";
  return /int|dec|num|real|floa|doub/i.test(type) ? "number" : "other";
}

export function isKey(table: TableSchema, column: string): boolean {
  return table.primaryKey.includes(column) || table.foreignKeys.some((key) => key.columns.includes(column));
}

/** Whether a column tells its table's rows apart by itself. A table that declares no key nearly always has it first. */
export function isOwnKey(
  tables: readonly TableSchema[],
  ref: { readonly table: string; readonly column: string },
): boolean {
  const { primaryKey = [], columns = [] } = findNamed(tables, ref.table) ?? {};
  return ref.column === (primaryKey.join() || columns[0]?.name);
}
