/**
 * One cell, exactly as the warehouse gave it. An integer is a `bigint` and only a float is a `number`.
 * Dates and times are ISO text, so they never pass through a time zone.
 */
export type Value =
  null | boolean | string | number | bigint | { readonly type: "decimal" | "blob" | "nested"; readonly text: string };

export interface Rows {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Value[])[];
  /** The row cap cut the result short. */
  readonly truncated: boolean;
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
