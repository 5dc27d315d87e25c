import { countBefore } from "../core/collections.js";
import type { Value } from "../core/values.js";

/** Floats this close, relative to their size, are equal: summing in another order moves the last digits. */
export const TOLERANCE = 1e-9;
/** A decimal with more places than this is the result of a division, and no more exact than a float. */
const EXACT_PLACES = 9;
/** Nothing is relatively close to zero, yet sums that cancel leave this much. */
const DUST = 1e-12;

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.(\d+))?\s?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;

/** The same for a date, its midnight and their ISO text, and for one instant in two time zones. */
function timeKey(text: string): string | undefined {
  const [, day, minutes = "00:00", seconds = ":00", fraction = "", zone = "Z"] = ISO_TIME.exec(text) ?? [];
  if (day === undefined) return undefined;
  const offset = zone === "Z" ? zone : `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}`;
  const instant = Date.parse(`${day}T${minutes}${seconds}${offset}`);
  return Number.isNaN(instant) ? undefined : `t${instant}.${fraction.replace(/0+$/, "")}`;
}

type Key = string | number | null;

/** Equal for equal values, whatever their types. True and false are 1 and 0, as SQLite has them. */
function exactKey(value: Value): Key {
  if (value === null) return null;
  if (typeof value === "string") return timeKey(value) ?? `s${value}`;
  if (typeof value === "boolean") return Number(value);
  if (typeof value === "number")
    return Math.abs(value) < 1e15 || !Number.isInteger(value) ? value : `n${BigInt(value)}`;
  if (typeof value === "bigint") return value < 1e15 && value > -1e15 ? Number(value) : `n${value}`;
  if (value.type !== "decimal") return `${value.type}:${value.text}`;
  const digits = value.text.includes(".") ? value.text.replace(/\.?0*$/, "") : value.text;
  // A float tells apart any two decimals of up to 15 digits.
  return digits.replace(/\D/g, "").length <= 15 ? Number(digits) : `n${digits}`;
}

export function toNumber(value: Value): number | undefined {
  if (typeof value === "number" || typeof value === "bigint") return Number(value);
  return typeof value === "object" && value?.type === "decimal" ? Number(value.text) : undefined;
}

function isInexact(value: Value): boolean {
  if (typeof value !== "object" || value?.type !== "decimal") return typeof value === "number";
  return (value.text.split(".")[1]?.length ?? 0) > EXACT_PLACES;
}

interface Anchor {
  readonly number: number;
  readonly inexact: boolean;
  code: number;
}

/** How near a number must be to an expected one. */
export interface Precision {
  /** The decimals that the expected column was rounded to. */
  readonly decimals?: number | null | undefined;
  /** Relative. One that is wider than the default holds for integers and decimals too. */
  readonly tolerance?: number | null | undefined;
}

/**
 * Numbers the distinct values of one expected column, and gives any other value the number of the one that it
 * equals. After that, comparing results is comparing integers.
 */
export class CellCodes {
  readonly codes: Int32Array;
  /** Under a wide tolerance, neighbours chain into one code. Equal codes then need a second look, with `near`. */
  readonly loose: boolean;
  readonly #byKey = new Map<Key, number>();
  readonly #anchors: Anchor[] = [];
  /** Half of the last place that ROUND kept, or 0. */
  readonly #rounding: number;
  readonly #tolerance: number;

  constructor(values: readonly Value[], { decimals, tolerance }: Precision = {}) {
    this.#rounding = typeof decimals === "number" ? 0.5 * 10 ** -decimals * (1 + 1e-6) : 0;
    this.#tolerance = tolerance ?? TOLERANCE;
    // A value's first row stands for it.
    const firstRows = Int32Array.from(values, (value, row) => {
      const key = exactKey(value);
      const first = this.#byKey.get(key);
      if (first !== undefined) return first;
      this.#byKey.set(key, row);
      const number = toNumber(value) ?? Number.NaN;
      if (Number.isFinite(number)) this.#anchors.push({ number, inexact: isInexact(value), code: row });
      return row;
    });
    this.loose = this.#tolerance > TOLERANCE && this.#anchors.length > 0;
    const merged = new Map<number, number>();
    let [head, previous]: (Anchor | undefined)[] = [];
    for (const anchor of this.#anchors.sort((a, b) => a.number - b.number)) {
      const joins = this.loose
        ? previous && anchor.number - previous.number <= this.#reach(anchor.number) + this.#reach(previous.number)
        : head && previous && this.#sameFloat(head, previous, anchor);
      if (head && joins) {
        merged.set(anchor.code, head.code);
        this.#byKey.set(exactKey(values[anchor.code] ?? null), head.code);
        anchor.code = head.code;
      } else head = anchor;
      previous = anchor;
    }
    this.codes = merged.size === 0 ? firstRows : firstRows.map((row) => merged.get(row) ?? row);
  }

  /** -1 for a value that the expected column does not have. */
  codeOf(value: Value): number {
    const exact = this.#byKey.get(exactKey(value));
    const number = exact === undefined ? toNumber(value) : undefined;
    if (number === undefined || !Number.isFinite(number)) return exact ?? -1;
    const fits = (anchor: Anchor): boolean =>
      this.loose
        ? this.near(anchor.number, number)
        : (this.#rounding > 0 && Math.abs(anchor.number - number) <= this.#rounding) ||
          ((anchor.inexact || isInexact(value)) && this.#isNoise(anchor.number, number));
    return this.#neighbours(number).find(fits)?.code ?? -1;
  }

  near(expected: number, actual: number): boolean {
    return Math.abs(expected - actual) <= this.#reach(expected);
  }

  #reach(expected: number): number {
    return Math.max(Math.abs(expected) * this.#tolerance * (1 + 1e-9), this.#rounding, DUST);
  }

  /** A group never ends between two floats so close that one's rounding could land on the other. */
  #sameFloat(head: Anchor, previous: Anchor, next: Anchor): boolean {
    const touching = next.number - previous.number <= Math.abs(next.number) * DUST;
    return head.inexact && next.inexact && this.#isNoise(touching ? previous.number : head.number, next.number);
  }

  #isNoise(a: number, b: number): boolean {
    if (this.#tolerance === 0) return a === b;
    // Whole numbers that a float holds with digits to spare, such as epoch seconds, do not differ by rounding.
    if (Number.isInteger(a) && Number.isInteger(b) && Math.abs(a) < 1e13) return a === b;
    return Math.abs(a - b) <= (a === 0 || b === 0 ? DUST : this.#tolerance * Math.max(Math.abs(a), Math.abs(b)));
  }

  /** The anchors on either side, the nearer first. */
  #neighbours(number: number): Anchor[] {
    const place = countBefore(this.#anchors, (anchor) => anchor.number < number);
    const [below, above] = [this.#anchors[place - 1], this.#anchors[place]];
    if (!below || !above) return [above ?? below ?? []].flat();
    // Halfway between two, SQL rounds away from zero.
    const lean = number - below.number - (above.number - number) + Math.sign(number) * Math.abs(number) * 1e-12;
    return lean < 0 ? [below, above] : [above, below];
  }
}
