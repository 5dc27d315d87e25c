import type { Table } from "../../catalog/catalog.js";
import { referenceIn } from "../../claims/kinds/join.js";
import { findNamed } from "../../core/names.js";
import type { ForeignKey } from "../../core/schema.js";
import type { Linker } from "./linker.js";
import { use, type Word } from "./sentence.js";

/** `fansOut`: one row on the near side may meet several on this one. `words`: those that name its key. */
type Join = { readonly table: Table; readonly sql: string; readonly fansOut: boolean; readonly words: Word[] };

/** A column whose description says "Refers to orders.id" is a key too. */
function describedKeys({ columns }: Table): ForeignKey[] {
  return columns.flatMap(({ name, description }) => {
    const to = referenceIn(description);
    return to ? { columns: [name], table: to.table, references: [to.column] } : [];
  });
}

/** The shortest paths of declared keys from the first table to those of the others that any key reaches. */
export function joinTables({ catalog, quote, sentence }: Linker, first: Table, others: readonly Table[]): Join[] {
  const keys = catalog.tables.flatMap((child) =>
    [...child.foreignKeys, ...describedKeys(child)].map((key) => ({ child, ...key })),
  );
  const paths = new Map<Table, Join[]>([[first, []]]);
  for (const [near, path] of paths) {
    const joins = keys.flatMap(({ child, table: parent, columns, references }): Join[] => {
      const table = child === near ? findNamed(catalog.tables, parent) : parent === near.name && child;
      if (!table) return [];
      const on = columns.map(
        (own, i) => `${quote.column(child.name, own)} = ${quote.column(parent, references[i] ?? "")}`,
      );
      const sql = `JOIN ${quote.table(table.name)} ON ${on.join(" AND ")}`;
      return [{ table, sql, fansOut: table === child, words: sentence.shared(columns.join(" ")) }];
    });
    // Of two keys to one table, the question's words choose.
    for (const join of joins.sort((a, b) => b.words.length - a.words.length)) {
      if (!paths.has(join.table)) paths.set(join.table, [...path, join]);
    }
  }
  const joins = [...new Set(others.flatMap((table) => paths.get(table) ?? []))];
  use(joins.flatMap(({ words }) => words));
  return joins;
}
