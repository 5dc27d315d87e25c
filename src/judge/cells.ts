import type { Column } from "../core/rows/packed-rows.js";
import type { Tolerance } from "../core/tolerance.js";
import type { Value } from "../core/values.js";
import { FirstRows, hashText } from "./first-rows.js";
import { SortedNumbers } from "./sorted-numbers.js";
import { EXACT_PLACES } from "./values/scalars.js";
import { plainInstant } from "./values/time.js";

/** Floats this close, relative to their size, are equal: summing in another order moves the last digits. */
const TOLERANCE = 1e-9;
/** In place of that, where ROUND says which digits count. */
const ROUNDED_TOLERANCE = 1e-13;
/** Nothing is relatively close to zero, yet sums that cancel leave this much. */
const DUST = 1e-12;
/** How far, relative to their size, the difference of two floats is from that of the numbers that they stand for. */
const RESOLUTION = 2 * Number.EPSILON;

type Key = string | number | null;

/** Equal for equal values, whatever their types. True and false are 1 and 0, as SQLite has them. */
function exactKey(value: Value): Key {
  if (value === null) return null;
  // Text is its own key, unless it could be taken for a value of another type.
  if (typeof value === "string") return plainInstant(value) ?? (value.startsWith("\0") ? `\0s${value}` : value);
  if (typeof value === "boolean") return Number(value);
  if (typeof value === "number")
    return Math.abs(value) < 1e15 || !Number.isInteger(value) ? value : `\0n${BigInt(value)}`;
  if (typeof value === "bigint") return value < 1e15 && value > -1e15 ? Number(value) : `\0n${value}`;
  if (value.type !== "decimal") return `\0${value.type}:${value.text}`;
  const digits = withoutZeros(value.text);
  // A float tells apart any two decimals of up to 15 digits.
  return digits.replace(/\D/g, "").length <= 15 ? Number(digits) : `\0n${digits}`;
}

export function toNumber(value: Value): number | undefined {
  if (typeof value === "number" || typeof value === "bigint") return Number(value);
  return typeof value === "object" && value?.type === "decimal" ? Number(value.text) : undefined;
}

function isInexact(value: Value): boolean {
  if (typeof value !== "object" || value?.type !== "decimal") return typeof value === "number";
  return !value.exact && (withoutZeros(value.text).split(".")[1]?.length ?? 0) > EXACT_PLACES;
}

function withoutZeros(decimal: string): string {
  return (decimal.includes(".") ? decimal.replace(/\.?0*$/, "") : decimal).replace(/^0+(?=\d)/, "");
}

/** How near a number must be to an expected one. */
export interface Precision {
  /** The decimals that the expected column was rounded to. */
  readonly decimals?: number | null | undefined;
  /** One that is wider than a float's rounding holds for integers and decimals too. */
  readonly tolerance?: Tolerance | null | undefined;
}

/**
 * Numbers the distinct values of one expected column, and gives any other value the number of the one that it
 * equals. After that, comparing results is comparing integers.
 */
export class CellCodes {
  readonly codes: Int32Array;
  /** Under a wide tolerance, neighbours chain into one code. Equal codes then need a second look, with `near`. */
  readonly loose: boolean;
  readonly #values: Column;
  /** For all that a float cannot stand for, with the hash of each such first row. Most columns of numbers have none. */
  #byKey: { readonly rows: FirstRows; readonly hashes: Int32Array } | undefined;
  /** The column's distinct numbers in order, and each one's code. */
  readonly #sorted: SortedNumbers;
  readonly #numbers: Float64Array;
  readonly #numberCodes: Int32Array;
  readonly #inexact: Uint8Array;
  /** Half of the last place that ROUND kept, or 0. */
  readonly #rounding: number;
  /** A share of the expected number, and an amount. */
  readonly #tolerance: number;
  readonly #margin: number;

  constructor(values: Column, { decimals, tolerance }: Precision = {}) {
    this.#values = values;
    this.#rounding = typeof decimals === "number" ? 0.5 * 10 ** -decimals * (1 + 1e-6) : 0;
    this.#tolerance = tolerance ? (tolerance.relative ?? 0) : TOLERANCE;
    this.#margin = tolerance?.absolute ?? 0;
    const all = new Float64Array(values.length);
    for (let row = 0; row < all.length; row++) all[row] = toNumber(values.at(row) ?? null) ?? Number.NaN;
    this.#sorted = new SortedNumbers(all);
    this.#numbers = this.#sorted.all;
    this.#numberCodes = new Int32Array(this.#numbers.length).fill(-1);
    this.#inexact = new Uint8Array(this.#numbers.length);
    this.loose = this.#isLoose(0) && this.#numbers.length > 0;

    // A value's first row stands for it.
    const places = new Int32Array(values.length).map((_, row) => {
      const place = Number.isFinite(all[row]) ? this.#sorted.placeOf(all[row] ?? 0) : -1;
      if (place < 0 || this.#numberCodes[place] !== -1) return place;
      this.#numberCodes[place] = row;
      this.#inexact[place] = Number(isInexact(values.at(row) ?? null));
      return place;
    });
    this.#mergeNeighbours();
    this.codes = places;
    places.forEach((place, row) => {
      const value = values.at(row) ?? null;
      const key = exactKey(value);
      const isNumber = place >= 0 && (typeof key === "number" || this.#isLoose(all[row] ?? 0) || isInexact(value));
      places[row] = isNumber ? (this.#numberCodes[place] ?? row) : this.#exactCode(key, value, row);
    });
  }

  /** -1 for a value that the expected column does not have. */
  codeOf(value: Value): number {
    const key = exactKey(value);
    const number = toNumber(value) ?? Number.NaN;
    if (!Number.isFinite(number)) return this.#exactCode(key, value);
    const exact = this.#firstWith(key, value);
    if (exact >= 0) return exact;
    const above = this.#sorted.placeOf(number);
    if (this.#numbers[above] === key) return this.#numberCodes[above] ?? -1;
    // The nearer comes first. Halfway between two, SQL rounds away from zero.
    const lean = number - (this.#numbers[above - 1] ?? 0) - ((this.#numbers[above] ?? 0) - number) + number * 1e-12;
    const [first, second] = lean < 0 ? [above - 1, above] : [above, above - 1];
    return (
      this.#numberCodes[this.#fits(first, value, number) ? first : this.#fits(second, value, number) ? second : -1] ??
      -1
    );
  }

  near(expected: number, actual: number): boolean {
    return Math.abs(expected - actual) <= this.#reach(expected);
  }

  /** An amount that is too small for a float of this size to show, as with a long id, leaves the number exact. */
  #isLoose(expected: number): boolean {
    return this.#tolerance > TOLERANCE || this.#margin > Math.abs(expected) * RESOLUTION;
  }

  #reach(expected: number): number {
    const allowed = (Math.abs(expected) * this.#tolerance + this.#margin) * (1 + 1e-9);
    return Math.max(allowed + Math.abs(expected) * RESOLUTION, this.#rounding, DUST);
  }

  #fits(place: number, value: Value, number: number): boolean {
    const own = this.#numbers[place];
    if (own === undefined) return false;
    if (this.#isLoose(own)) return this.near(own, number);
    if (this.#rounding > 0 && Math.abs(own - number) <= this.#rounding) return true;
    return (this.#inexact[place] === 1 || isInexact(value)) && this.#isNoise(own, number);
  }

  #exactCode(key: Key, value: Value, own = -1): number {
    const place = typeof key === "number" ? this.#sorted.placeOf(key) : undefined;
    const isNumber = place !== undefined && this.#numbers[place] === key;
    return isNumber ? (this.#numberCodes[place] ?? own) : this.#firstWith(key, value, own);
  }

  /** The first row with this key, or -1. With `own`, that row becomes the first where there is none. */
  #firstWith(key: Key, value: Value, own = -1): number {
    const { length } = this.#values;
    if (own >= 0) this.#byKey ??= { rows: new FirstRows(length), hashes: new Int32Array(length) };
    if (!this.#byKey) return -1;
    const { rows, hashes } = this.#byKey;
    const hash = hashText(String(key));
    const isLike = (row: number): boolean => {
      if (hashes[row] !== hash) return false;
      const first = this.#values.at(row) ?? null;
      if (first === value) return true;
      const other = exactKey(first);
      return other === key || Object.is(other, key);
    };
    const first = rows.find(hash, isLike, own);
    if (own >= 0 && first === own) hashes[own] = hash;
    return first;
  }

  /** Gives one code to numbers that cannot be told apart. */
  #mergeNeighbours(): void {
    let head = 0;
    for (let place = 1; place < this.#numbers.length; place++) {
      const [first, previous, next] = [
        this.#numbers[head] ?? 0,
        this.#numbers[place - 1] ?? 0,
        this.#numbers[place] ?? 0,
      ];
      // A group never ends between two floats so close that one's rounding could land on the other.
      const from = next - previous <= Math.abs(next) * DUST ? previous : first;
      const joins = this.#isLoose(next)
        ? next - previous <= this.#reach(next) + this.#reach(previous)
        : this.#inexact[head] === 1 && this.#inexact[place] === 1 && this.#isNoise(from, next);
      if (joins) this.#numberCodes[place] = this.#numberCodes[head] ?? -1;
      else head = place;
    }
  }

  #isNoise(a: number, b: number): boolean {
    if (this.#tolerance === 0) return a === b;
    // Whole numbers that a float holds with digits to spare, such as epoch seconds, do not differ by rounding.
    if (Number.isInteger(a) && Number.isInteger(b) && Math.abs(a) < 1e13) return a === b;
    const size = Math.max(Math.abs(a), Math.abs(b));
    if (this.#rounding > 0) return Math.abs(a - b) <= this.#rounding + ROUNDED_TOLERANCE * size;
    return Math.abs(a - b) <= (a === 0 || b === 0 ? DUST : this.#tolerance * size);
  }
}
