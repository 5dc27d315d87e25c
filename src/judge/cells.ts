import { countBefore } from "../core/collections.js";
import type { Value } from "../core/values.js";

/** Floats this close, relative to their size, are equal: summing in another order moves the last digits. */
export const TOLERANCE = 1e-9;
/** A decimal with more places than this is the result of a division, and no more exact than a float. */
const EXACT_PLACES = 9;

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.(\d+))?\s?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;

/** The same for a date, its midnight and their ISO text, and for one instant in two time zones. */
function timeKey(text: string): string | undefined {
  const [, day, minutes = "00:00", seconds = ":00", fraction = "", zone = "Z"] = ISO_TIME.exec(text) ?? [];
  if (day === undefined) return undefined;
  const offset = zone === "Z" ? zone : `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}`;
  const instant = Date.parse(`${day}T${minutes}${seconds}${offset}`);
  return Number.isNaN(instant) ? undefined : `t${instant}.${fraction.replace(/0+$/, "")}`;
}

/** Equal for equal values, whatever their types. True and false are 1 and 0, as SQLite has them. */
function exactKey(value: Value): string {
  if (value === null) return "";
  if (typeof value === "string") return timeKey(value) ?? `s${value}`;
  if (typeof value !== "object") return `n${typeof value === "boolean" ? Number(value) : value}`;
  if (value.type !== "decimal") return `${value.type}:${value.text}`;
  return `n${value.text.includes(".") ? value.text.replace(/\.?0*$/, "") : value.text}`;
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
  readonly code: number;
}

/**
 * Numbers the distinct values of one expected column, and gives any other value the number of the one that it
 * equals. After that, comparing results is comparing integers.
 */
export class CellCodes {
  readonly codes: Int32Array;
  readonly #byKey = new Map<string, number>();
  readonly #anchors: Anchor[] = [];
  /** Half of the last place that ROUND kept, or 0. */
  readonly #rounding: number;

  constructor(values: readonly Value[], decimals: number | null = null) {
    this.#rounding = decimals === null ? 0 : 0.5 * 10 ** -decimals;
    const numbers: Anchor[] = [];
    const keys = values.map(exactKey);
    keys.forEach((key, i) => {
      if (this.#byKey.has(key)) return;
      const value = values[i] ?? null;
      const number = toNumber(value) ?? Number.NaN;
      this.#byKey.set(key, i);
      if (Number.isFinite(number)) numbers.push({ number, inexact: isInexact(value), code: i });
    });
    for (const item of numbers.sort((a, b) => a.number - b.number)) {
      const last = this.#anchors.at(-1);
      if (last?.inexact && item.inexact && isClose(last.number, item.number)) {
        this.#byKey.set(keys[item.code] ?? "", last.code);
      } else this.#anchors.push(item);
    }
    this.codes = Int32Array.from(keys, (key) => this.#byKey.get(key) ?? -1);
  }

  /** -1 for a value that the expected column does not have. */
  codeOf(value: Value): number {
    const exact = this.#byKey.get(exactKey(value));
    const number = exact === undefined ? toNumber(value) : undefined;
    const nearest = number === undefined || !Number.isFinite(number) ? undefined : this.#nearest(number);
    if (number === undefined || !nearest) return exact ?? -1;
    const rounds = this.#rounding > 0 && Math.abs(nearest.number - number) <= this.#rounding * (1 + 1e-6);
    return rounds || ((nearest.inexact || isInexact(value)) && isClose(nearest.number, number)) ? nearest.code : -1;
  }

  #nearest(number: number): Anchor | undefined {
    const place = countBefore(this.#anchors, (anchor) => anchor.number < number);
    const [below, above] = [this.#anchors[place - 1], this.#anchors[place]];
    if (!below || !above) return above ?? below;
    // Halfway between two, SQL rounds away from zero.
    const lean = number - below.number - (above.number - number) + Math.sign(number) * Math.abs(number) * 1e-12;
    return lean < 0 ? below : above;
  }
}

function isClose(a: number, b: number): boolean {
  // Nothing is relatively close to zero, yet sums that cancel leave dust.
  const allowed = a === 0 || b === 0 ? 1e-12 : TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
  return Math.abs(a - b) <= allowed;
}
