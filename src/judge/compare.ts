import type { Tolerance } from "../core/tolerance.js";
import type { Rows } from "../core/values.js";
import { ExpectedColumn, type Folds } from "./expected-column.js";
import { type Coded, matchColumns } from "./match-columns.js";

export interface Expectation {
  readonly result: Rows;
  readonly ordered: boolean;
  /** For each row, a number that it shares with the rows that it ties with. Those may come in any order. */
  readonly ties?: readonly number[] | undefined;
  /** For each column, the decimals that it was rounded to. */
  readonly decimals?: readonly (number | null)[] | undefined;
  readonly tolerance?: Tolerance | null | undefined;
  /** For each expected column and each actual one, what their collation ignores. */
  readonly folds?: readonly Folds[] | undefined;
  /** An extra column fails. */
  readonly strict?: boolean | undefined;
}

export type Outcome = "same" | "columns" | "order" | "duplicates" | "rows";

export function codeColumns({ result, decimals, tolerance, folds }: Expectation): Coded {
  return {
    result,
    columns: result.columns.map(
      (_, i) => new ExpectedColumn(result, i, { decimals: decimals?.[i], tolerance }, folds?.[i]),
    ),
  };
}

/** Compares whole rows as multisets, and names what differs. The names and order of columns make no difference. */
export function compare(expectation: Expectation, actual: Rows, coded: Coded = codeColumns(expectation)): Outcome {
  const { result: expected, ordered, ties, strict } = expectation;
  const [wanted, got] = [expected.rows.length, actual.rows.length];
  const extra = actual.columns.length - expected.columns.length;
  if (extra < 0 || (extra > 0 && strict)) return "columns";
  const anyOrder = { expected: new Int32Array(wanted), actual: new Int32Array(got) };
  const places = ordered ? anyOrder.expected.map((_, row) => ties?.[row] ?? row) : anyOrder.expected;

  if (wanted === got && matchColumns(coded, actual, { expected: places, actual: places })) return "same";
  if (wanted === got && ordered && matchColumns(coded, actual, anyOrder)) return "order";
  const chained = wanted === got && coded.columns.some(({ plain }) => plain.loose);
  return got > 0 && !chained && matchColumns(coded, actual, anyOrder, true) ? "duplicates" : "rows";
}
