import { count } from "../core/prose.js";
import { UNIT_FACTORS } from "../core/units.js";
import type { Rows, Value } from "../core/values.js";
import { CellCodes, toNumber } from "./cells.js";
import { matchColumns } from "./match-columns.js";

export interface Expectation {
  readonly result: Rows;
  readonly ordered: boolean;
  /** For each row, a number that it shares with the rows that it ties with. Those may come in any order. */
  readonly ties?: readonly number[] | undefined;
  /** For each column, the decimals that it was rounded to. */
  readonly decimals?: readonly (number | null)[] | undefined;
}

export type Comparison =
  | { readonly matches: true; readonly notes: readonly string[] }
  | {
      readonly matches: false;
      readonly difference: "columns" | "order" | "duplicates" | "factor" | "rows" | "values";
      /** Counts and factors only, so it is safe to show whatever the cells hold. */
      readonly reason: string;
    };

/** Compares whole rows as multisets. The names and order of columns make no difference. */
export function compare({ result: expected, ordered, ties, decimals }: Expectation, actual: Rows): Comparison {
  const [wanted, got] = [expected.rows.length, actual.rows.length];
  const extra = actual.columns.length - expected.columns.length;
  if (extra < 0) {
    const reason = `Expected ${count(expected.columns.length, "column")} and got ${actual.columns.length}.`;
    return { matches: false, difference: "columns", reason };
  }
  const columns = expected.columns.map((_, i) => new CellCodes(column(expected, i), decimals?.[i]));
  const anyOrder = { expected: new Int32Array(wanted), actual: new Int32Array(got) };
  const places = Int32Array.from(ties ?? expected.rows.keys());

  if (wanted === got && matchColumns(columns, actual, ordered ? { expected: places, actual: places } : anyOrder)) {
    return { matches: true, notes: extra > 0 ? [`The result has ${count(extra, "more column")} than expected.`] : [] };
  }
  if (wanted === got && ordered && matchColumns(columns, actual, anyOrder)) {
    return { matches: false, difference: "order", reason: "The rows are right, and their order is not." };
  }
  const sizes = `Expected ${count(wanted, "row")} and got ${got.toLocaleString("en-US")}`;
  if (got > 0 && matchColumns(columns, actual, anyOrder, true)) {
    return { matches: false, difference: "duplicates", reason: `${sizes}: only duplicates differ.` };
  }
  if (wanted !== got) return { matches: false, difference: "rows", reason: `${sizes}.` };
  const factor = constantFactor(expected, actual);
  if (factor !== undefined) {
    const size = factor > 1 ? `${factor} (too large)` : `${Math.round(1 / factor)} (too small)`;
    return { matches: false, difference: "factor", reason: `The values differ by a factor of ${size}.` };
  }
  const reason = wanted === 1 ? "The result differs." : `Both results have ${count(wanted, "row")}, with other values.`;
  return { matches: false, difference: "values", reason };
}

function column({ rows }: Rows, index: number): Value[] {
  return rows.map((row) => row[index] ?? null);
}

/** The unit factor by which one actual column is larger than an expected one, in every row. */
export function constantFactor(expected: Rows, actual: Rows): number | undefined {
  const numbers = (result: Rows): Float64Array[] =>
    result.columns.map((_, i) => Float64Array.from(column(result, i).flatMap((value) => toNumber(value) ?? [])).sort());
  const candidates = numbers(actual);
  const factors = UNIT_FACTORS.flatMap((factor) => [factor, 1 / factor]);
  for (const want of numbers(expected).filter((values) => values.some((value) => value !== 0))) {
    const scales = (factor: number): boolean =>
      candidates.some(
        (got) =>
          got.length === want.length &&
          want.every((value, i) => Math.abs((got[i] ?? 0) / factor - value) <= Math.abs(value) * 5e-4),
      );
    const found = scales(1) ? undefined : factors.find(scales);
    if (found !== undefined) return found;
  }
  return undefined;
}
