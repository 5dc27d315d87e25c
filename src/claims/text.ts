import { codeIn, withoutCode } from "../catalog/code-spans.js";
import { metricNameIn } from "../catalog/context/term-names.js";
import { list } from "../core/prose.js";
import type { Literal } from "../sql/quoting.js";

export { code, codeIn, withoutCode } from "../catalog/code-spans.js";

// The marks that catalog text uses: backticks for SQL, single quotes for values, double quotes for people's words.

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

function standsIn(text: string, part: string, flags: string): boolean {
  return new RegExp(`(?<![\\p{L}\\p{N}_])${literally(part)}(?![\\p{L}\\p{N}_])`, flags).test(text);
}

/** Whether the text has the name of a table or column as a word of its own. */
export function hasName(text: string, name: string): boolean {
  return text.toLowerCase().includes(name.toLowerCase()) && standsIn(text, name, "iu");
}

/** The numbers in a text, without their signs or the separators between their thousands. */
export function numbersIn(text: string): string[] {
  const found = text.match(/(?<![\p{L}\p{N}_.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/gu) ?? [];
  return found.map((number) => number.replaceAll(",", ""));
}

/** In digits, rounded to no fewer than three of them, or in words. */
export function hasNumber(text: string, number: number): boolean {
  const size = Math.abs(number);
  const isIt = (digits: string): boolean =>
    Number(digits) === size || (/\.\d\d/.test(digits) && Math.abs(Number(digits) / size - 1) < 0.005);
  const word = NUMBER_WORDS[size];
  return (
    numbersIn(text).some(isIt) ||
    (word !== undefined && size !== 1 && new RegExp(`\\b${word}(e?s)?\\b`, "i").test(text))
  );
}

export function hasValue(text: string, { type, value }: Literal): boolean {
  if (type === "number") return hasNumber(text, Number(value));
  return /^\s*$/.test(value) ? /''|\b(empty|blank)\b/i.test(text) : standsIn(text, value, "u");
}

export function sameValue(a: Literal, b: Literal): boolean {
  const isNumber = (a.type === "number" || b.type === "number") && a.value !== "" && b.value !== "";
  return a.value === b.value || (isNumber && Number(a.value) === Number(b.value));
}

export function has(values: readonly Literal[], literal: Literal): boolean {
  return values.some((value) => sameValue(value, literal));
}

export function quoted(phrases: readonly string[], conjunction: "and" | "or" = "or"): string {
  return list(
    phrases.map((phrase) => `"${phrase}"`),
    conjunction,
  );
}

/** The phrases in double quotes, which are other names for what is described. */
export function phrasesIn(text: string): string[] {
  return withoutCode(text)
    .split('"')
    .filter((_, i) => i % 2 === 1);
}

/** The SQL in a definition: what is in backticks, or else a bare aggregate and a bare comparison. */
export function sqlIn(definition: string): string[] {
  // A metric that is told in words has comparisons in them, and none of those is the metric.
  if (definition.includes("`") || metricNameIn(definition) !== undefined) return codeIn(definition);
  return (
    definition.match(/\b(?:SUM|AVG|COUNT)\(.*\)[ /*\d.]*(?<![\s.])|\b[\w.]+ (?:[<>!]?=|<>?|>|IS|IN) .*(?<![\s.])/g) ??
    []
  );
}
