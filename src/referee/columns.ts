import { type Catalog, findTarget } from "../catalog/catalog.js";
import { findNamed, sameName, tablePath } from "../core/names.js";
import { isKey, type TypeFamily, typeFamily } from "../core/schema.js";
import { stems } from "../core/words.js";
import type { Analysis } from "../sql/analyse.js";
import type { ColumnRef, ColumnUse } from "../sql/resolve.js";
import type { Case } from "./rule.js";

// What names, types and keys say about a column.

const KEY_WORDS = stems("id key no nr num number code uid uuid");

export function sameColumn(a: ColumnRef, b: ColumnRef): boolean {
  return a.table === b.table && a.column === b.column;
}

export function usesOf({ uses }: Analysis, ref: ColumnRef): ColumnUse[] {
  return uses.filter((use) => sameColumn(use, ref));
}

export function reads({ tables }: Analysis, table: string): boolean {
  return tables.some((source) => source.table === table);
}

/** Undefined unless both the warehouse and the catalog have the column. */
export function familyOf({ schema, catalog }: Case, ref: ColumnRef): TypeFamily | undefined {
  const found = findNamed(findNamed(schema, ref.table)?.columns ?? [], ref.column);
  return found && findTarget(catalog, ref) && typeFamily(found.type);
}

export function isKeyColumn({ schema }: Case, { table, column }: ColumnRef): boolean {
  const found = findNamed(schema, table);
  return found !== undefined && isKey(found, column);
}

/** Whether the catalog's keys join the two: one references the other, or both reference a third. */
export function declaresJoin(catalog: Catalog, a: ColumnRef, b: ColumnRef): boolean {
  const reach = ({ table, column }: ColumnRef): string[] =>
    [
      `${table}.${column}`,
      ...(findNamed(catalog.tables, table)?.foreignKeys ?? []).flatMap((key) =>
        key.columns.flatMap((own, i) => (sameName(own, column) ? `${key.table}.${key.references[i]}` : [])),
      ),
    ].map((name) => name.toLowerCase());
  return reach(a).some((name) => reach(b).includes(name));
}

/** The columns that a query sets equal to this one. */
export function joinedTo({ joins }: Analysis, ref: ColumnRef): ColumnUse[] {
  return joins.flatMap(([a, b]) => (sameColumn(a, ref) ? [b] : sameColumn(b, ref) ? [a] : []));
}

/** What a column's name says that it identifies: the stem of "order" for `order_id`. Undefined if it names no key. */
export function identifies({ table, column }: ColumnRef): string | undefined {
  const parts = stems(column);
  if (!KEY_WORDS.includes(parts.at(-1) ?? "")) return undefined;
  return parts.at(-2) ?? stems(tablePath(table).at(-1) ?? "").at(-1);
}

/** `dim_customers` and `customers` are named for customers, and `customer_visits` is not. */
export function isNamedFor(table: string, thing: string | undefined): boolean {
  return stems(tablePath(table).at(-1) ?? "").at(-1) === thing;
}
