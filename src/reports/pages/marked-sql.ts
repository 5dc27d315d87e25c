import { unique } from "../../core/collections.js";
import type { Dialect } from "../../core/schema.js";
import type { Diagnosis } from "../../referee/diagnosis.js";
import { type Marks, spansIn } from "../../referee/marks.js";
import type { Piece } from "../word-diff.js";
import { sqlPieces } from "./markup.js";

/** What one explanation is about. Its number stands at each of its marks, and before it. */
export interface Numbered {
  readonly number: number;
  readonly marks: Marks;
  /** The marked words. */
  readonly quotes: readonly string[];
}

/** A stretch of highlighted SQL that lies within the same marks. */
export interface Stretch {
  readonly pieces: readonly Piece[];
  readonly depth: number;
  /** The numbers of the marks that end with it. */
  readonly ends: readonly number[];
}

/** One for each gap, or with no gaps one for the cause. Undefined where none of these queries has its marks. */
export function numberMarks(
  diagnosis: Diagnosis | null,
  queries: readonly (string | null)[],
): (Numbered | undefined)[] {
  let number = 0;
  const parts = diagnosis?.gaps.length ? diagnosis.gaps : [diagnosis];
  return parts.map((part) => {
    const marks = part?.marks;
    const quotes = queries.flatMap((sql) =>
      sql ? spansIn(sql, marks).map(({ start, end }) => sql.slice(start, end)) : [],
    );
    return marks && quotes.length > 0 ? { number: ++number, marks, quotes: unique(quotes) } : undefined;
  });
}

export function markSql(sql: string, dialect: Dialect, all: readonly (Numbered | undefined)[]): Stretch[] {
  const spans = all.flatMap((one) => (one ? spansIn(sql, one.marks).map((span) => ({ ...span, ...one })) : []));
  const cuts = [...new Set([sql.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  let place = 0;
  const pieces = sqlPieces(sql, dialect).map((piece) => {
    place += piece.text.length;
    return { ...piece, start: place - piece.text.length };
  });
  return cuts.map((to, i) => {
    const from = cuts[i - 1] ?? 0;
    return {
      pieces: pieces
        .map(({ text, mark, start }) => ({
          text: text.slice(Math.max(0, from - start), Math.max(0, to - start)),
          mark,
        }))
        .filter(({ text }) => text !== ""),
      depth: spans.filter(({ start, end }) => start <= from && to <= end && from < to).length,
      ends: spans.filter(({ end }) => end === to).map(({ number }) => number),
    };
  });
}
