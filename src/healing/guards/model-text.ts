import { type Claim, kindOf } from "../../claims/claim.js";
import { type ListedValue, listedValues } from "../../claims/listed-values.js";
import { codeIn, literally, numbersIn } from "../../claims/text.js";
import { gapName } from "../../core/subject.js";
import { UNIT_NAMES } from "../../core/units.js";
import { contentStems, gist, mentions, words } from "../../core/words.js";
import { showLiteral } from "../../sql/quoting.js";
import type { Assignment } from "../patcher/assignment.js";
import { unmetDemand } from "./reviewer-demands.js";

const GLOSS = /(?:'([\p{Lu}\d]{1,3})' |(?<![\w.]|by )(\d{1,3}) (?:is|for) )([^,;.'`\d]+)/gu;
const PLAIN_WORDS = /\b(means?|possible|values?|codes?|exactly|stored|used|valid|missing|null)\b/gi;
/** A text that has one of a pair where the fact has only the other says the opposite. */
const OPPOSITES = ["divide multiply", "subtract add", "highest lowest", "latest earliest", "ahead behind"].map((pair) =>
  pair.split(" "),
);
const QUERY = /\bSELECT\b.+\bFROM\b/s;

/** The checks that only a model's text needs, as an objection. `fact` is what it was asked to word. */
export function modelsSlip(
  text: string,
  claim: Claim,
  fact: string,
  current: string,
  { gap, recall, tried }: Assignment,
): string | undefined {
  if (tried.some((old) => gist(old.text) === gist(text))) return "it has been tried already";
  if (words(current).length > 3 && mentions(text, current)) return "it repeats the current text";
  const said = [...recall.own, ...recall.standing].map(({ reason, wording }) => `${reason} ${wording ?? ""}`).join(" ");
  // A claim that is halved or altered is a wrong one, unless that is what a reviewer wants.
  const lost = recall.own.length === 0 ? lostFrom(text, claim, fact) : undefined;
  return unmetDemand(text, recall)?.objection ?? guessIn(text, `${fact} ${current} ${gapName(gap)}`, said) ?? lost;
}

/** What of the claim did not survive the wording. */
function lostFrom(text: string, claim: Claim, fact: string): string | undefined {
  if (/<name \d/i.test(text)) return "it has a placeholder where a name belongs";
  const missing = codeIn(fact).find((sql) => !` ${gist(text)} `.includes(` ${gist(sql)} `));
  if (missing) return `it leaves out or alters \`${missing}\``;
  const turned = OPPOSITES.flatMap((pair) => (pair.some((word) => mentions(fact, word)) ? pair : [])).find(
    (word) => mentions(text, word) && !mentions(fact, word),
  );
  if (turned) return `it says "${turned}", where the fact says the opposite`;
  return kindOf(claim).isStated(claim, text) ? undefined : "it no longer states the fact";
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
      // The fact's own next words are no guess.
      ...(facts.match(new RegExp(`(?<![\\w.])${literally(value)}['"]?[ :][^,;.'\`]+`, "g")) ?? []),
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
  const isUnsupported = (sentence: string): boolean => {
    const own = contentStems(sentence);
    return own.length > 2 && own.filter((stem) => given.has(stem)).length * 6 < own.length;
  };
  return text.split(/(?<=[.!?])\s+/).some(isUnsupported) ? "it has a sentence that is no part of the fact" : undefined;
}
