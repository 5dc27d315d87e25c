/**
 * One cell, exactly as the warehouse gave it. An integer is a `bigint` and only a float is a `number`.
 * Dates and times are ISO text, so they never pass through a time zone.
 */
export type Value = null | boolean | string | number | bigint | TextValue;

/** A decimal's digits, a blob's bytes in hex, or a list, record or document, with the names of its fields if it has any. */
export interface TextValue {
  readonly type: "decimal" | "blob" | "nested";
  readonly text: string;
  /** A decimal whose column declares its scale, so that no division made its last digits. */
  readonly exact?: boolean;
}

export type ScalarType =
  /** A date or a timestamp, with no zone and with one. */
  | "local"
  | "instant"
  /** An interval or a time of day, with or without a zone. */
  | "duration"
  | "float"
  /** A 32-bit float, as the shortest decimal that gives its bits, and as the six digits that some servers send. */
  | "float32"
  | "sixDigits"
  | "fixed"
  | "json"
  /** A UUID or a MAC address. */
  | "hex"
  | "address"
  | "set"
  | "bits"
  /** Bytes, and bytes that the engine holds equal to their text or their number. */
  | "bytes"
  | "binary"
  /** Typed into a suite, so that its text takes the type of what it is compared with. */
  | "literal"
  /** Only inside another value, where these come as text. */
  | "number"
  | "boolean"
  | "text"
  | "padded"
  | "caseless";

/** What the judge must know of a column's type to tell which spellings are one value. Null: nothing. */
export type ValueType =
  | null
  | ScalarType
  /** The places of the currency. */
  | { readonly money: number }
  /** Of a list's items, or a map's values. */
  | { readonly each: ValueType }
  | { readonly range: ValueType }
  /** Fields that are compared by their places, and by their names. */
  | { readonly row: readonly ValueType[] }
  | { readonly fields: ReadonlyMap<string, ValueType> };

export interface Rows {
  readonly columns: readonly string[];
  /** The query that gave them, by which the engine can be asked how their text compares. */
  readonly sql?: string | undefined;
  readonly types?: readonly ValueType[] | undefined;
  readonly rows: readonly (readonly Value[])[];
  /** The row cap cut the result short. */
  readonly truncated: boolean;
  /** Says so, with the limit that cut it. */
  readonly cut?: string;
}

export type JsonValue = null | boolean | string | number;

/** For JSON output. A number that JSON cannot hold exactly becomes its text. */
export function toJsonValue(value: Value): JsonValue {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return typeof value === "object" && value !== null ? value.text : value;
}

export function showValue(value: Value): string {
  return value === null ? "NULL" : String(toJsonValue(value));
}

/** A 32-bit 0.1 is 0.10000000149 as a double. The shortest decimal that gives the same bits is what was stored. */
export function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** An amount as any locale writes it, such as `-$1,234.50` or `(1.234,50 €)`. Undefined for other text. */
export function moneyValue(text: string, places: number): Value | undefined {
  if (!/\d/.test(text) || (places > 0 && /[.,](\d+)\D*$/.exec(text)?.[1]?.length !== places)) return undefined;
  const digits = text.replace(/\D/g, "");
  const amount = places > 0 ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
  return { type: "decimal", text: /[-(]/.test(text) ? `-${amount}` : amount };
}
