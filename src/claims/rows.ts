import { list } from "../core/prose.js";
import type { ColumnRef } from "../sql/atoms/term.js";
import { type Literal, type Quoting, showLiteral } from "../sql/quoting.js";

/** The rows that have, or lack, some values in a column of the claim's table. */
export interface Rows {
  readonly column: string;
  readonly values: readonly Literal[];
  readonly negated: boolean;
}

export function sayRows({ column, values, negated }: Rows): string {
  return `${column} is ${negated ? "not " : ""}${list(values.map(showLiteral), "or")}`;
}

export function rowsSql(table: string, { column, values, negated }: Rows, quote: Quoting): string {
  return `${quote.column(table, column)} ${negated ? "NOT IN" : "IN"} (${values.map(quote.literal).join(", ")})`;
}

/** A test of rows, as its author wrote it. */
export interface Filter {
  readonly sql: string;
  /** The same for two spellings of it. */
  readonly key: string;
  readonly columns: readonly string[];
  /** Its constants, and any other values that would say the same, such as those that it leaves out. */
  readonly values: readonly Literal[];
  /** The codes that it takes the data to have. */
  readonly stored?: readonly Code[];
}

/** A whole value of a column, and no bound or pattern. */
export interface Code extends ColumnRef {
  readonly value: Literal;
}

export function allOf(filters: readonly { readonly sql: string }[]): string {
  return filters.map(({ sql }) => (filters.length > 1 && /\bOR\b/i.test(sql) ? `(${sql})` : sql)).join(" AND ");
}
