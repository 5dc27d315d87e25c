import { z } from "zod";
import { isRecord } from "../core/collections.js";
import type { Tolerance } from "../core/tolerance.js";
import { parseYaml } from "../io/formats/data-file.js";
import type { FileRecord } from "../io/formats/records.js";
import type { ExpectedCell } from "./question.js";

// Field types that read the same from typed YAML and JSON as from the plain text of a CSV cell.

export const text = z.string("expected text").trim().min(1, "it is empty");

const YES = ["true", "yes", "y", "1", "x"];
const NO = ["false", "no", "n", "0"];

export const flag = z.preprocess((value) => {
  const word = String(value).trim().toLowerCase();
  return YES.includes(word) || (NO.includes(word) ? false : value);
}, z.boolean("expected true or false"));

const TOLERANCE = "expected an amount, such as 0.01, or a percentage under 100, such as 1%";

export const tolerance: z.ZodType<Tolerance> = z.unknown().transform((value, context) => {
  // 1,000 could be one or a thousand.
  const [, digits, percent] =
    /^(?![1-9]\d{0,2},\d{3}$)([\d.,]+(?:e[-+]?\d+)?)\s*(%)?$/i.exec(String(value).trim()) ?? [];
  const amount = Number(digits?.replace(",", "."));
  if (amount < (percent ? 100 : Number.POSITIVE_INFINITY))
    return percent ? { relative: amount / 100 } : { absolute: amount };
  context.addIssue(TOLERANCE);
  return z.NEVER;
});

/** A list in a CSV cell is written as in JSON. */
export function inline(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*\[.*\]\s*$/s.test(value)) return value;
  try {
    return parseYaml("", value).value;
  } catch {
    return value;
  }
}

/** One text or a list of them. `separator` splits a single text. */
export function texts(separator?: RegExp): z.ZodType<string[]> {
  return z.preprocess(
    (given) => {
      const value = inline(given);
      if (typeof value === "string")
        return (separator ? value.split(separator) : [value]).filter((item) => item.trim());
      return Array.isArray(value) ? value.map((item) => (typeof item === "bigint" ? String(item) : item)) : value;
    },
    z.array(text, "expected text, or a list of texts"),
  );
}

/** `JSON.stringify` refuses a bigint, which is how whole numbers are read. */
function asJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(asJson).join(", ")}]`;
  if (!isRecord(value)) return typeof value === "bigint" ? String(value) : JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([name, item]) => `${JSON.stringify(name)}: ${asJson(item)}`)
    .join(", ")}}`;
}

const cell = z.union(
  [
    z.null(),
    z.boolean(),
    z.string(),
    z.bigint().transform((value) => ({ integer: String(value) })),
    z.custom<number>((value) => typeof value === "number").transform((value) => ({ float: String(value) })),
    z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).transform(asJson),
  ],
  "expected a number, text, true, false, null, a list or a map",
);

const ROWS = "expected a list of rows, such as [[1, 'a'], [2, 'b']]";

export const rows: z.ZodType<ExpectedCell[][]> = z
  .preprocess(inline, z.array(z.array(cell, ROWS), ROWS))
  .refine((all) => all.every((row) => row.length > 0 && row.length === all[0]?.length), "its rows differ in length");

/** The record's id, or another field that may look like a number, as it was typed: 7, "7" and a CSV's 7 are one id, and 007 is another. */
export function idOf(record: FileRecord, field = "id"): unknown {
  const id = record.value[field];
  return typeof id === "bigint" || typeof id === "number" ? (record.sourceAt([field]) ?? String(id)) : id;
}
