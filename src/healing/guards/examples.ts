import { numbersIn } from "../../claims/text.js";

// People explain a unit by an example, and a code by what it means. The numbers in those are facts about the data.

const NUMBER = String.raw`\d+(?:,\d{3})*(?:\.\d+)?`;
const START = String.raw`(?<![\p{L}\p{N}.,])`;
const MEANS = String.raw`(?:=|→|->|(?:both |all )?means?\b|stands for\b|represents\b|indicates\b)`;
const EQUALS = String.raw`(?:${MEANS}|(?:is|are)(?: (?:stored|written|kept|shown) as)?\b|equals\b|for\b|\()`;
/** As in "1500 means 15%" and "$12.50 is stored as 1250". */
const EXAMPLE = new RegExp(String.raw`${START}(${NUMBER})(?: ?%| \p{L}+)? ?${EQUALS} ?\p{Sc}?(${NUMBER})`, "gu");
/** As in "3 means within 15 minutes". */
const MEANING = new RegExp(String.raw`(?:${START}${NUMBER}|'[^']*') ?${MEANS}(?:[^,;.\n]|[,.](?=\d))+`, "gu");
const FACTOR = /\b(?:divide|multipl)\w*(?: \w+){0,2} by (?:60|10+(?:,000)*)(?![.,]?\d)/gi;

/** The text without the small or round numbers of its examples and meanings, which match an answer only by chance. */
export function withoutExamples(text: string): string {
  const isPlain = (number: string): boolean => /^(100|[1-9]\d?0*|0)(\.0+)?$/.test(number.replaceAll(",", ""));
  const drop = (part: string): string =>
    part.replace(new RegExp(START + NUMBER, "gu"), (number) => (isPlain(number) ? "#".repeat(number.length) : number));
  // They may overlap, so each is found in the text as it was written.
  return [EXAMPLE, MEANING, FACTOR]
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .reduce((rest, { 0: { length }, index }) => {
      const end = index + length;
      return rest.slice(0, index) + drop(rest.slice(index, end)) + rest.slice(end);
    }, text);
}

/** The numbers that only show a scale, as 1500 does in "1500 means 15%". No row need hold them. */
export function scaleExamples(text: string): string[] {
  const digits = (number: string): string => number.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  return [...text.matchAll(EXAMPLE)].flatMap(([, stored = "", meant = ""]) =>
    stored !== meant && digits(stored) === digits(meant) ? numbersIn(stored) : [],
  );
}
