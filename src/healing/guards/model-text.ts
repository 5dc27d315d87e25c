import type { ListedValue } from "../../catalog/listed-values.js";
import { listedValues } from "../../catalog/listed-values.js";
import { gapName } from "../../core/subject.js";
import { UNIT_NAMES } from "../../core/units.js";
import { contentStems, gist, mentions, words } from "../../core/words.js";
import { showLiteral } from "../../sql/quote.js";
import { unmetDemand } from "../demands.js";
import type { Assignment } from "../patcher.js";
import { numbersIn } from "./text.js";

const GLOSS = /(?:'([\p{Lu}\d]{1,3})' |(?<![\w.]|by )(\d{1,3}) (?:is|for) )([^,;.'`\d]+)/gu;
const PLAIN_WORDS = /\b(means?|possible|values?|codes?|exactly|stored|used|valid|missing|null)\b/gi;
/** Rewording a fact takes a few words that it does not have. More than these is the model's own knowledge. */
const MAX_OWN_WORDS = 15;
const QUERY = /\bSELECT\b.+\bFROM\b/s;

/** The checks that only a model's text needs, as an objection. `fact` is what it was asked to word. */
export function modelsSlip(
  text: string,
  fact: string,
  current: string,
  { gap, recall, tried }: Assignment,
): string | undefined {
  if (tried.some((old) => gist(old.text) === gist(text))) return "it has been tried already";
  if (words(current).length > 3 && mentions(text, current)) return "it repeats the current text";
  const said = [...recall.own, ...recall.standing].map(({ reason, wording }) => `${reason} ${wording ?? ""}`).join(" ");
  // A definition that is halved or altered is a wrong one, unless that is what a reviewer wants.
  const has = (whole: string, part: string): boolean => ` ${gist(whole)} `.includes(` ${gist(part)} `);
  const parts = recall.own.length === 0 ? (fact.match(/`[^`]+`/g) ?? []) : [];
  const missing = parts.find((sql) => !has(text, sql));
  if (missing && (text.includes("`") || parts.some((sql) => mentions(text, sql))))
    return `it leaves out or alters ${missing}`;
  return unmetDemand(text, recall)?.objection ?? guessIn(text, `${fact} ${current} ${gapName(gap)}`, said);
}

/** What the text says that neither the facts nor the reviewers did. */
function guessIn(text: string, facts: string, said: string): string | undefined {
  const known = listedValues(facts);
  // Whatever follows a code is taken for its meaning, as in "'P' is pending" and "'D' delivered".
  const glosses = [...text.matchAll(GLOSS)].map(
    ([, code, number, meaning = ""]): ListedValue => ({
      type: code ? "text" : "number",
      value: code ?? number ?? "",
      meaning,
    }),
  );
  const guessed = [...listedValues(text), ...glosses].find(({ value, meaning }) => {
    const meant = [
      value,
      ...known.filter((item) => item.value === value).map((item) => item.meaning),
      mentions(said, value) ? said : "",
    ];
    const stems = contentStems(meaning.replace(PLAIN_WORDS, ""));
    return stems.length > 0 && !stems.some((stem) => contentStems(meant.join(" ")).includes(stem));
  });
  if (guessed) return `it guesses what ${showLiteral(guessed)} means, which the evidence does not say`;
  const told = `${facts} ${said}`;
  if (QUERY.test(text) && !QUERY.test(told)) return "it holds a query, where it should state a fact about the data";
  const number = numbersIn(text).find((own) => !numbersIn(told).some((other) => Number(other) === Number(own)));
  if (number) return `it gives the number ${number}, which is no part of the fact`;
  const unit = words(text).find((word) => UNIT_NAMES.has(word) && !mentions(told, word));
  if (unit) return `it speaks of ${unit}, which the evidence does not`;
  const given = new Set(contentStems(told));
  const own = new Set(contentStems(text).filter((stem) => !given.has(stem)));
  return own.size > MAX_OWN_WORDS ? "it says much that is no part of the fact" : undefined;
}
