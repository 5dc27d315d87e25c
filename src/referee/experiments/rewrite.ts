import { findNamed } from "../../core/names.js";
import type { TableSchema } from "../../core/schema.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { bareName, type Source } from "../../sql/atoms/term.js";
import type { Quoting } from "../../sql/quoting.js";
import { type Edit, splice } from "../../sql/syntax/tree.js";

/** A table as a query should see it. That changes any query that reads the table, however it is written. */
export interface Overlay {
  readonly table: string;
  /** Keeps only these rows. */
  readonly where?: string;
  /** Puts something else under a column's name. It is given the SQL that stands there so far. */
  readonly column?: { readonly name: string; readonly as: (sql: string) => string };
  /** Keeps one row for each key. */
  readonly oncePer?: readonly string[];
}

/** A change to a query: other words in some places, and other tables behind some names. */
export interface Rewrite {
  readonly edits?: readonly Edit[] | undefined;
  readonly overlays?: readonly Overlay[] | undefined;
}

export function rewritten(
  query: Reading,
  rewrites: readonly Rewrite[],
  schema: readonly TableSchema[],
  quote: Quoting,
): string {
  const overlays = rewrites.flatMap((rewrite) => rewrite.overlays ?? []);
  const replaced = query.tables.flatMap((source): Edit[] => {
    const [table, own] = [findNamed(schema, source.table), overlays.filter(({ table: name }) => name === source.table)];
    return source.at && table && own.length > 0 ? [standIn(source, `(${select(table, own, quote)})`, quote)] : [];
  });
  return splice(query.text, [...rewrites.flatMap(({ edits }) => edits ?? []), ...replaced]);
}

/** Other text in a table's place, under the name that the query knows it by. */
export function standIn({ at, aliased, alias }: Source, text: string, quote: Quoting): Edit {
  return { start: at?.start ?? 0, end: at?.end ?? 0, text: aliased ? text : `${text} AS ${quote.name(alias)}` };
}

function select({ name, columns }: TableSchema, overlays: readonly Overlay[], quote: Quoting): string {
  const key = overlays.find(({ oncePer }) => oncePer)?.oncePer;
  const plain = (column: string): string => `${quote.name(bareName(name))}.${quote.name(column)}`;
  const items = columns.map((column) => {
    const sql = overlays.reduce(
      (inner, own) => (own.column?.name === column.name ? `(${own.column.as(inner)})` : inner),
      plain(column.name),
    );
    return `${key && !key.includes(column.name) ? `MIN(${sql})` : sql} AS ${quote.name(column.name)}`;
  });
  const where = overlays.flatMap((own) => (own.where ? `(${own.where})` : [])).join(" AND ") || "1 = 1";
  return `SELECT ${items.join(", ")} FROM ${quote.table(name)} WHERE ${where}${key ? ` GROUP BY ${key.map(plain).join(", ")}` : ""}`;
}
