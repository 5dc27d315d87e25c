import { type Column, columnOf } from "../core/rows/packed-rows.js";
import { UNIT_FACTORS } from "../core/units.js";
import type { Rows } from "../core/values.js";
import { toNumber } from "./cells.js";

/** Either side may have been rounded. */
const SLACK = 5e-4;

/**
 * The factor by which an actual column is larger than an expected one, in every row. One value is some multiple of
 * any other, so there only a factor between units counts.
 */
export function constantFactor(expected: Rows, actual: Rows): number | undefined {
  if (expected.rows.length !== actual.rows.length) return undefined;
  const numbers = ({ columns, rows }: Rows): Float64Array[] => columns.map((_, i) => sortedNumbers(columnOf(rows, i)));
  const all = numbers(actual);
  for (const want of numbers(expected).filter((values) => values.some((value) => value !== 0))) {
    const candidates = all.filter(({ length }) => length === want.length);
    const scales = (factor: number): boolean =>
      candidates.some((got) =>
        want.every((value, i) => Math.abs((got[i] ?? 0) / factor - value) <= Math.abs(value) * SLACK),
      );
    const last = want.findLastIndex((value) => value !== 0);
    const varied = want.some((value) => value !== 0 && value !== want[last]);
    const ratios = varied ? candidates.map((got) => (got[last] ?? 0) / (want[last] ?? 1)) : [];
    const factors = [...UNIT_FACTORS.flatMap((factor) => [factor, 1 / factor]), ...ratios.filter((ratio) => ratio > 0)];
    const found = scales(1) ? undefined : factors.find(scales);
    if (found !== undefined) return found;
  }
  return undefined;
}

function sortedNumbers(column: Column): Float64Array {
  let [numbers, found] = [new Float64Array(), 0];
  for (let row = 0; row < column.length; row++) {
    const number = toNumber(column.at(row) ?? null);
    if (number === undefined) continue;
    if (found === 0) numbers = new Float64Array(column.length - row);
    numbers[found++] = number;
  }
  return numbers.subarray(0, found).sort();
}
