import { hashText } from "../core/fingerprint.js";
import { sameName, type Target } from "../core/names.js";
import type { Condition } from "../sql/atoms/conditions.js";
import type { Pair } from "../sql/atoms/joins.js";
import type { Once } from "../sql/atoms/picks.js";
import type { Reading } from "../sql/atoms/reading.js";
import { type Column, columnsOf, descend, sameColumn, type Term } from "../sql/atoms/term.js";
import type { Span } from "../sql/syntax/tree.js";
import { is, nameOf, tokenize } from "../sql/tokens.js";

/** The parts of one query that a finding is about. They hold none of its text. */
export interface Marks {
  /** A hash of the text that they were found in. In any other they mean nothing. */
  readonly query: string;
  /** In order and apart, counted in UTF-16 code units. */
  readonly spans: readonly Span[];
}

/** What may stand between two parts that read as one. */
const GLUE = /^\s*(?:=|,|and|when|then)?\s*$/i;
const AFTER_CLAUSE = "having qualify window order limit offset fetch union except intersect ;".split(" ");

/** Undefined where the query has no text for any of it, as behind a view. */
export function marksOn(query: Reading | undefined, places: readonly Span[]): Marks | undefined {
  if (!query || places.length === 0) return undefined;
  const spans: Span[] = [];
  for (const { start, end } of places.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && (start <= last.end || GLUE.test(query.text.slice(last.end, start))))
      spans.splice(-1, 1, { start: last.start, end: Math.max(last.end, end) });
    else spans.push({ start, end });
  }
  return { query: hashText(query.text), spans };
}

/** None, unless this is the very text that was marked. */
export function spansIn(sql: string, marks: Marks | undefined): readonly Span[] {
  return marks && marks.query === hashText(sql) ? marks.spans : [];
}

// Where a query has its atoms.

/** A term that the query means and does not write is where its columns are. */
export function termsAt(terms: readonly Term[]): Span[] {
  return terms.flatMap((term) => term.at ?? columnsOf(term).flatMap(({ at }) => at ?? []));
}

/** One that has no text of its own, as in `CASE x WHEN 1`, is where its columns and constants are. */
export function conditionsAt(conditions: readonly Condition[]): Span[] {
  return conditions.flatMap(
    ({ removal, sites, columns, constants }): readonly Span[] =>
      removal ?? sites ?? termsAt([...columns, ...constants]),
  );
}

/** USING writes no side of the join, so its own clause stands for both. Failing that, the table that is joined does. */
export function pairsAt({ text }: Reading, pairs: readonly Pair[]): Span[] {
  return pairs.flatMap(({ terms, columns: [, { source, column }] }) => {
    if (terms.every(({ at }) => at)) return termsAt(terms);
    const tokens = tokenize(text).filter(({ start }) => start >= (source.at?.end ?? text.length));
    const clauses = tokens.flatMap((token, i) => {
      const list = is(token, "using")
        ? tokens.slice(i + 1, tokens.findIndex((end, j) => j > i && is(end, ")")) + 1)
        : [];
      const end = list.at(-1)?.end;
      return end && list.some((name) => nameOf(name) === column.toLowerCase()) ? { start: token.start, end } : [];
    });
    return clauses[0] ?? source.at ?? [];
  });
}

/** Each place where the query works this out. One step of SQLite's `datetime` has no text, so the whole call stands for it. */
export function everywhere({ conversions }: Reading, { key }: Term): Span[] {
  return conversions.flatMap(({ term, user }) => {
    const own = descend(term).filter((part) => part.key === key);
    return own.flatMap((part) => part.at ?? term.at ?? termsAt([user ?? term]));
  });
}

/** Where these uses name their column. One that reads it under an alias leads to where that is given. */
export function columnsAt(query: Reading, columns: readonly Column[]): Span[] {
  const names = ({ at, column }: Column): boolean =>
    at !== undefined && query.text.slice(at.start, at.end).toLowerCase().includes(column.toLowerCase());
  return columns.flatMap((column) => {
    const given = query.mentions.filter((own) => own.source === column.source && sameColumn(own, column) && names(own));
    return termsAt(names(column) || given.length === 0 ? [column] : given);
  });
}

/** Wherever the query names a table, or a column. */
export function targetAt(query: Reading, { table, column }: Target): Span[] {
  if (column === null) return query.tables.flatMap((source) => (sameName(source.table, table) && source.at) || []);
  const own = query.mentions.filter((one) => sameName(one.table, table) && sameName(one.column, column));
  return columnsAt(query, own);
}

/** DISTINCT or GROUP BY with its keys, or the key that a test only asks about. */
export function onceAt(query: Reading, { keys, how, at }: Once): Span[] {
  const [first, ...rest] = at ? [at] : termsAt(keys);
  if (!first) return [];
  const led = withLead(query, first, /distinct|group\s+by/);
  // A key that is grouped by its name has its place in the SELECT's list.
  const grouping =
    how === "distinct" &&
    led.start === first.start &&
    clausesOf(query, "group").find(({ start }) => start > first.start);
  return grouping ? [grouping] : [led, ...rest];
}

/** Each GROUP BY or ORDER BY, with how many brackets are around it. */
export function clausesOf({ text }: Reading, word: "group" | "order"): (Span & { readonly depth: number })[] {
  const tokens = tokenize(text);
  return tokens.flatMap(({ start, depth }, i) => {
    if (!is(tokens[i], word) || !is(tokens[i + 1], "by")) return [];
    const next = tokens.findIndex(
      (token, j) => j > i && (token.depth < depth || (token.depth === depth && is(token, ...AFTER_CLAUSE))),
    );
    return { start, end: tokens.at(next < 0 ? -1 : next - 1)?.end ?? start, depth };
  });
}

/** With these words too, where they stand right before it. */
export function withLead({ text }: Reading, { start, end }: Span, lead: RegExp): Span {
  const [words = ""] =
    new RegExp(`(?:${lead.source})\\s*$`, "i").exec(text.slice(Math.max(0, start - 40), start)) ?? [];
  return { start: start - words.length, end };
}
