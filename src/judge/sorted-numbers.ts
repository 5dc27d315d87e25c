/** One in this many numbers is copied to a short list that stays in the CPU's cache. */
const STRIDE = 64;

/** The distinct finite numbers of a column, in order, with a search that stays quick at a million. */
export class SortedNumbers {
  readonly all: Float64Array;
  readonly #signposts: Float64Array;

  constructor(numbers: Float64Array) {
    const sorted = numbers.toSorted();
    let kept = 0;
    for (let i = 0; i < sorted.length; i++) {
      const number = sorted[i] ?? Number.NaN;
      if (Number.isFinite(number) && (kept === 0 || number !== sorted[kept - 1])) sorted[kept++] = number;
    }
    this.all = sorted.slice(0, kept);
    this.#signposts = new Float64Array(Math.floor(kept / STRIDE)).map((_, i) => sorted[(i + 1) * STRIDE - 1] ?? 0);
  }

  /** How many are smaller. */
  placeOf(number: number): number {
    const start = search(this.#signposts, number, 0, this.#signposts.length) * STRIDE;
    return search(this.all, number, start, Math.min(start + STRIDE, this.all.length));
  }
}

function search(numbers: Float64Array, number: number, from: number, to: number): number {
  let low = from;
  for (let high = to; low < high; ) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] ?? 0) < number) low = middle + 1;
    else high = middle;
  }
  return low;
}
