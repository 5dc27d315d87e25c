import { listedValues } from "../catalog/listed-values.js";
import { targetName } from "../core/names.js";
import { count } from "../core/prose.js";
import { mentions, words } from "../core/words.js";
import { type Literal, showLiteral } from "../sql/quote.js";
import type { ColumnRef } from "../sql/resolve.js";
import type { ValuesFinding } from "./diagnosis.js";
import { inQuestion } from "./missing-filters.js";
import { passagesAbout } from "./passages.js";
import { describingPhrase, wordsShared } from "./phrases.js";
import { type ColumnValues, plainText } from "./probes.js";
import type { Case, Suspect } from "./rule.js";

/** With more distinct values than this, a column holds names or measures, and no codes. */
export const MAX_CODES = 30;

/** What the question calls these values, where they are codes and it leaves one short name for them. */
export function meaningOf(
  { phrases, question }: Case,
  { column }: ColumnRef,
  values: readonly Literal[],
): string | null {
  if (/\b(not|no|non|never|except|excluding|without|other than)\b|n't/i.test(question)) return null;
  if (phrases.length === 0 && values.every(({ value }) => /^(y|t|yes|true)$/i.test(value)))
    return wordsShared(question, [column]).join(" ") || null;
  const coded = values.every(({ value }) => !/\p{Ll}{3}|\p{L}{5}/u.test(value));
  const phrase = describingPhrase(phrases);
  return coded && phrase && words(phrase.text).length <= (phrase.describes ? 2 : 1) ? phrase.text : null;
}

/** 'Asia' needs no gloss for "Asian". */
export function speaksForItself(question: string, literal: Literal, meaning: string | null): boolean {
  const [value, word] = [plainText(literal.value), plainText(meaning ?? "")];
  return (
    inQuestion(question, literal) ||
    (value.length > 3 && value.slice(0, 4) === word.slice(0, 4) && value.length + 3 > word.length)
  );
}

export function valuesSuspect(
  { catalog }: Case,
  { table, column }: ColumnRef,
  stored: ColumnValues,
  wanted: ValuesFinding["needed"],
  said: string,
  trial: Suspect["experiment"],
  evident: boolean,
): Suspect {
  const name = targetName({ table, column });
  const needed = wanted.map(({ type, value, meaning }) => ({ type, value, meaning }));
  const shown = stored.values.slice(0, 8).map(showLiteral).join(", ");
  const holds = `${name} has ${count(stored.distinct, "distinct value")}: ${shown}${stored.distinct > 8 ? ", …" : "."}`;
  const coded = needed.some(({ meaning }) => meaning !== null);
  const required = needed.length > 0 ? needed : stored.values.map((value) => ({ ...value, meaning: null }));
  return {
    target: { table, column },
    finding: { kind: "values", ...stored, needed },
    lack: `the description of ${name} does not ${coded ? "say what its values mean" : "give its values"}`,
    evidence: [said, holds],
    experiment: trial,
    evident,
    statedIn: passagesAbout(catalog, { table, column }).find((text) => required.every((value) => states(text, value))),
  };
}

function states(text: string, { value, meaning }: ValuesFinding["needed"][number]): boolean {
  const listed = listedValues(text).filter((item) => item.value === value);
  const written = listed.length > 0 || (value.length > 2 && text.includes(value) && mentions(text, value));
  return written && (meaning === null || listed.some((item) => item.meaning !== "") || mentions(text, meaning));
}

export function has(values: readonly Literal[], literal: Literal): boolean {
  const same = ({ type, value }: Literal): boolean =>
    type === "number" ? Number(value) === Number(literal.value) && literal.value !== "" : value === literal.value;
  return values.some(same);
}
