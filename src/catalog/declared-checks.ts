import { z } from "zod";
import { targetName } from "../core/names.js";
import { bound, type Check, type Demand } from "./checks.js";

// Checks as a catalog file declares them. They are stored and exported in this form.

const text = z.string("expected text").trim().min(1, "it is empty");
const exact = (value: unknown): unknown =>
  typeof value === "bigint" ? (Number.isSafeInteger(Number(value)) ? Number(value) : String(value)) : value;
const value = z.preprocess(exact, z.union([z.string(), z.number(), z.boolean()], "expected text or a number"));
const limit = z.preprocess(exact, z.union([text, z.number()], "expected a number or a date").optional());
const rows = z.preprocess(exact, z.int("expected a whole number").min(0, "expected 0 or more").optional());
const named = { name: text.optional() };
const onColumn = { ...named, column: z.preprocess((name) => (typeof name === "bigint" ? String(name) : name), text) };
const hasLimit = ({ min, max }: { min?: unknown; max?: unknown }): boolean => min !== undefined || max !== undefined;
const NO_LIMIT = 'give "min", "max" or both';

export const declaredCheck = z.discriminatedUnion(
  "check",
  [
    z.strictObject({ check: z.enum(["not_null", "unique"]), ...onColumn }),
    z.strictObject({ check: z.literal("accepted_values"), ...onColumn, values: z.array(value).min(1, "it is empty") }),
    z.strictObject({ check: z.literal("range"), ...onColumn, min: limit, max: limit }).refine(hasLimit, NO_LIMIT),
    z.strictObject({ check: z.literal("row_count"), ...named, min: rows, max: rows }).refine(hasLimit, NO_LIMIT),
    z.strictObject({
      check: z.literal("freshness"),
      ...onColumn,
      hours: z.preprocess(exact, z.number("expected a number").positive("expected more than 0").max(1e6)),
    }),
    z.strictObject({ check: z.literal("relationship"), ...onColumn, table: text, references: text }),
  ],
  "expected not_null, unique, accepted_values, range, row_count, freshness or relationship",
);

export type DeclaredCheck = z.infer<typeof declaredCheck>;

export const CHECK_FIELDS = ["check", "column", "values", "min", "max", "hours"];

export function checkOf(table: string, declared: DeclaredCheck): Check {
  const target = { table, column: "column" in declared ? declared.column : null };
  const name = declared.name ?? `${declared.check} on ${targetName(target)}`;
  return { ...target, name, demand: demandOf(declared), filter: null };
}

function demandOf(declared: DeclaredCheck): Demand {
  switch (declared.check) {
    case "accepted_values":
      return { kind: declared.check, values: declared.values.map(String) };
    case "range":
    case "row_count":
      return { kind: declared.check, min: bound(declared.min), max: bound(declared.max) };
    case "freshness":
      return { kind: declared.check, hours: declared.hours };
    case "relationship":
      return { kind: declared.check, table: declared.table, references: declared.references };
    default:
      return { kind: declared.check };
  }
}
