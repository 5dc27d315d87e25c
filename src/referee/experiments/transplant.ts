import { type Condition, restate } from "../../sql/atoms/conditions.js";
import { type Column, write } from "../../sql/atoms/term.js";
import type { Quoting } from "../../sql/quoting.js";
import { contains, type Edit, type Span } from "../../sql/syntax/tree.js";

// Moves a piece of one query into another, where its columns go by other names.

interface Piece {
  readonly sql: string;
  readonly columns: readonly Column[];
}

/** The piece in the words that `text` has for the same columns, at these places. Undefined if it has none for one. */
export function inWordsOf(
  piece: Piece,
  host: readonly Column[],
  places: readonly Span[],
  text: string,
  quote: Quoting,
): string | undefined {
  const sql = piece.columns
    .toSorted((a, b) => b.sql.length - a.sql.length)
    .reduce((done, column) => {
      const { at } =
        host.find((own) => own.key === column.key && places.some((place) => contains(place, own.at))) ?? {};
      return at ? done.replaceAll(column.sql, () => text.slice(at.start, at.end)) : done;
    }, piece.sql);
  return write({ sql }, [], quote);
}

/** Puts these conditions in the place of those, in the query whose text is given. */
export function swapConditions(
  own: readonly Condition[],
  others: readonly Condition[],
  text: string,
  quote: Quoting,
): Edit[] | undefined {
  const [first, ...rest] = own;
  const written = others.map((other) => first?.sites && inWordsOf(other, first.columns, first.sites, text, quote));
  if (!first || written.length === 0 || written.includes(undefined)) return undefined;
  const edits = [
    restate(first, written.map((sql) => `(${sql})`).join(" AND ")),
    ...rest.map((other) => restate(other)),
  ];
  return edits.includes(undefined) ? undefined : edits.flatMap((some) => some ?? []);
}
