import { FirstRows, mix } from "./first-rows.js";

export const EXAMPLES = 4;

/** A few of the rows that differ, by their places. A changed row has both. */
export type RowPair = { readonly expected: number | null; readonly actual: number | null };

type Side = "want" | "got";
type CodedPair = Readonly<Record<Side, Int32Array>>;

/** Gives the first expected row, of those that it has been asked about, that agrees with a row in these columns. Else -1. */
export function finder(columns: readonly CodedPair[], rows: number): (side: Side, row: number) => number {
  const firstRows = new FirstRows(rows);
  return (side, row) =>
    firstRows.find(
      columns.reduce((hash, column) => mix(hash, column[side][row] ?? 0), 0),
      (first) => columns.every((column) => column.want[first] === column[side][row]),
      side === "want" ? row : -1,
    );
}

/** `want` and `got` are the rows that are left on each side. */
export interface Paired extends CodedPair {
  readonly both: number;
  /** The first few of those. */
  readonly examples: readonly RowPair[];
  /** The rows of `got` that are like an expected row, and those that are not. */
  readonly copies: Int32Array;
  readonly unlike: Int32Array;
}

/** Pairs the rows that agree in these columns, the earliest first. Each side's rows are given in order. */
export function pairUp(columns: readonly CodedPair[], rows: CodedPair): Paired {
  const size = (rows.want.at(-1) ?? -1) + 1;
  const firstLike = finder(columns, rows.want.length);
  // Rows that are alike wait in a chain, whose head is kept under the one that the finder names.
  const [heads, next] = [new Int32Array(size).fill(-1), new Int32Array(size)];
  for (const row of rows.want.toReversed()) {
    const like = firstLike("want", row);
    next[row] = heads[like] ?? -1;
    heads[like] = row;
  }
  const isTaken = new Uint8Array(size);
  const [PAIRED, COPY, UNLIKE] = [0, 1, 2];
  const examples: RowPair[] = [];
  const fates = new Uint8Array(rows.got.length).map((_, i) => {
    const actual = rows.got[i] ?? 0;
    const like = firstLike("got", actual);
    if (like < 0) return UNLIKE;
    const expected = heads[like] ?? -1;
    if (expected < 0) return COPY;
    heads[like] = next[expected] ?? -1;
    isTaken[expected] = 1;
    if (examples.length < EXAMPLES) examples.push({ expected, actual });
    return PAIRED;
  });
  const got = keep(rows.got, (_, i) => fates[i] !== PAIRED);
  return {
    want: keep(rows.want, (row) => isTaken[row] === 0),
    got,
    both: rows.got.length - got.length,
    examples,
    copies: keep(rows.got, (_, i) => fates[i] === COPY),
    unlike: keep(rows.got, (_, i) => fates[i] === UNLIKE),
  };
}

/** A typed array's own `filter` gathers its rows on the heap first. */
function keep(rows: Int32Array, holds: (row: number, place: number) => boolean): Int32Array {
  const kept = new Int32Array(rows.reduce((sum, row, i) => sum + Number(holds(row, i)), 0));
  let length = 0;
  rows.forEach((row, i) => {
    if (holds(row, i)) kept[length++] = row;
  });
  return kept;
}
