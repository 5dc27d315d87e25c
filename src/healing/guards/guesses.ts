import { listedValues } from "../../catalog/listed-values.js";
import { UNIT_NAMES } from "../../core/units.js";
import { contentStems, mentions, words } from "../../core/words.js";
import { showLiteral } from "../../sql/quote.js";
import { numbersIn } from "./text.js";

const QUERY = /\bSELECT\b.+\bFROM\b/s;

/**
 * What a model's text says that nobody told it, as an objection. `facts` are the plain draft and the text that is
 * there, and `said` is what reviewers wrote.
 */
export function guessIn(text: string, facts: string, said: string): string | undefined {
  const known = listedValues(facts);
  const guessed = listedValues(text).find(({ value, meaning }) => {
    const meant = [
      value,
      ...known.filter((item) => item.value === value).map((item) => item.meaning),
      mentions(said, value) ? said : "",
    ];
    const stems = contentStems(meaning);
    return stems.length > 0 && !stems.some((stem) => contentStems(meant.join(" ")).includes(stem));
  });
  if (guessed) return `it guesses what ${showLiteral(guessed)} means, which the evidence does not say`;
  const told = `${facts} ${said}`;
  if (QUERY.test(text) && !QUERY.test(told)) return "it holds a query, where it should state a fact about the data";
  const number = numbersIn(text).find((own) => !numbersIn(told).some((other) => Number(other) === Number(own)));
  if (number) return `it gives the number ${number}, which is no part of the fact`;
  const unit = words(text).find((word) => UNIT_NAMES.has(word) && !mentions(told, word));
  return unit && `it speaks of ${unit}, which the evidence does not`;
}
