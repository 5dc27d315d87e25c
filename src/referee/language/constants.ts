import { mentions, plainText, words } from "../../core/words.js";
import type { Literal } from "../../sql/quoting.js";

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const SIZES: Readonly<Record<string, number>> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  billion: 1e9,
  "%": 0.01,
  percent: 0.01,
  pm: 1,
};
/** As in "a percentage from 0 to 100", which is about the answer's form. */
const SCALE = /\(\d+ to \d+\)|\b(percentage|number|scale),? from \d+ to \d+|, \d+ to \d+,/gi;

/** As in "the top five", which is about how many rows to show. */
const LIMIT = /\b(top|bottom|which|the) (\d\d?|three|five|ten)\b(?= \p{L})/giu;

export function numbersOf(question: string): number[] {
  const text = question
    .replace(SCALE, "")
    .replace(LIMIT, "")
    .replace(/(?<=\d),(?=\d{3})/g, "");
  const digits = [...text.matchAll(/(\d+(?:\.\d+)?) ?(k\b|m\b|thousand|million|billion|%|percent|pm\b)?/gi)].flatMap(
    ([, own, size = ""]) => [Number(own), Number(own) * (SIZES[size.toLowerCase()] ?? 1) + (/pm/i.test(size) ? 12 : 0)],
  );
  // "One" and "first" are too often no number.
  const spelt = words(text).flatMap((word) =>
    [NUMBERS, ORDINALS].map((all) => all.indexOf(word)).filter((place) => place === 0 || place > 1),
  );
  return [...digits, ...spelt];
}

/** Whether the question itself gives a constant. */
export function inQuestion(question: string, { type, value }: Literal): boolean {
  if (type === "number" || /^\d+([-./:]\d+)*$/.test(value)) {
    // The end of a year is written as the start of the next.
    const near = /^\d{4}-/.test(value) ? 1 : 1e-9;
    return numbersOf(question).some((number) => Math.abs(number - Math.abs(Number.parseFloat(value))) <= near);
  }
  const text = value.replaceAll("%", "");
  if (text.length === 1)
    return !/[aI]/.test(text) && question.split(/[\s"“”().,?]+/).some((word) => [text, `'${text}'`].includes(word));
  if (plainText(text).length <= 2)
    return text.length === 2 && /^\w+$/.test(text) && new RegExp(`\\b${text.toUpperCase()}\\b`).test(question);
  return mentions(question, text) || (text.length > 5 && plainText(question).includes(plainText(text)));
}
