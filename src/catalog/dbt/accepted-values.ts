import { unique } from "../../core/collections.js";
import { typeFamily } from "../../core/schema.js";
import type { Literal } from "../../sql/quoting.js";
import type { DbtNode } from "./shapes.js";

const NUMBER = /^-?\d+(\.\d+)?$/;

/** The values that all of a column's `accepted_values` tests allow. None where a list is worked out by Jinja or SQL. */
export function acceptedValues(tests: readonly DbtNode[], type: string): Literal[] {
  const [first = [], ...others] = tests.flatMap(({ test_metadata: { kwargs } }) => {
    const isQuoted = ![false, "false", "False"].some((no) => kwargs.quote === no);
    const given: unknown[] = Array.isArray(kwargs.values) ? kwargs.values : [];
    // In quotes, dbt writes a null as a word, which allows nothing. NULL itself always passes.
    const all = given.filter((value) => value !== null || !isQuoted);
    const values = all.flatMap((value) => literalOf(value, isQuoted, type) ?? []);
    return values.length > 0 && values.length === all.length ? [values] : [];
  });
  return unique(first, ({ value }) => value).filter(({ value }) =>
    others.every((other) => other.some((own) => own.value === value)),
  );
}

/** dbt puts the text into its SQL as it is, so a quote in it is already doubled. */
function literalOf(given: unknown, isQuoted: boolean, type: string): Literal | undefined {
  if ((typeof given !== "string" && typeof given !== "number") || /\{[{%]/.test(String(given))) return undefined;
  const written = String(given);
  const family = typeFamily(type);
  const isNumber = !isQuoted || family === "number" || (type === "" && typeof given === "number");
  if (isNumber && NUMBER.test(written)) return { type: "number", value: written };
  const text = isQuoted ? written : /^'((?:[^']|'')*)'$/.exec(written)?.[1];
  return text === undefined ? undefined : { type: "text", value: text.replaceAll("''", "'") };
}
