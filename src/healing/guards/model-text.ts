import { listedValues } from "../../catalog/listed-values.js";
import { gapName } from "../../core/subject.js";
import { UNIT_NAMES } from "../../core/units.js";
import { contentStems, mentions, words } from "../../core/words.js";
import { showLiteral } from "../../sql/quote.js";
import { unmetDemand } from "../demands.js";
import type { Assignment } from "../patcher.js";
import { numbersIn } from "./text.js";

const QUERY = /\bSELECT\b.+\bFROM\b/s;

/** The checks that only a model's text needs, as an objection. `fact` is what it was asked to word. */
export function modelsSlip(
  text: string,
  fact: string,
  current: string,
  { gap, recall, tried }: Assignment,
): string | undefined {
  if (tried.some((old) => mentions(old.text, text) && mentions(text, old.text))) return "it has been tried already";
  if (words(current).length > 3 && mentions(text, current)) return "it repeats the current text";
  const said = [...recall.own, ...recall.standing].map(({ reason, wording }) => `${reason} ${wording ?? ""}`).join(" ");
  // Half of a definition is a wrong definition, unless that is what a reviewer wants.
  const parts = fact.match(/`[^`]+`/g) ?? [];
  const missing = parts.filter((sql) => !mentions(text, sql));
  if (missing[0] && missing.length < parts.length && recall.own.length === 0) return `it leaves out ${missing[0]}`;
  return unmetDemand(text, recall)?.objection ?? guessIn(text, `${fact} ${current} ${gapName(gap)}`, said);
}

/** What the text says that neither the facts nor the reviewers did. */
function guessIn(text: string, facts: string, said: string): string | undefined {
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
