import { findTarget } from "../../catalog/catalog.js";
import { isCode } from "../../claims/kinds/values.js";
import { unique } from "../../core/collections.js";
import { mentions } from "../../core/words.js";
import { assumedAbout, freePhrases, stillLacked, valuesIn } from "../case.js";
import { echoOf, meantBy, subjectsOf } from "../language/assumptions.js";
import { inQuestion } from "../language/constants.js";
import { FIRM, type Naming, namedByAgent, nameFrom, rankPhrases } from "../language/naming.js";
import { type Phrase, wholeOf } from "../language/phrases.js";
import { keysIn, spell, tag } from "../language/tagging.js";
import type { Case, Lacked, Suspect } from "../rule.js";
import { cluesTo } from "./clues.js";
import { namesFigure } from "./measures.js";

/**
 * Pairs tests of values with the question's words for them, the surest first. A test that is part of a term's
 * definition is left out, and one that nothing names stays with no name.
 */
export async function meaningsOf(
  failure: Case,
  tests: readonly Lacked[],
  found: readonly Suspect[],
): Promise<Map<Lacked, Naming | undefined>> {
  const unexplained = stillLacked(failure, found).filter(
    ({ asked, condition }) => !asked && condition.label === undefined && condition.place !== "branch",
  );
  const names = new Map<Lacked, Naming | undefined>(tests.map((test) => [test, undefined]));
  const clues = new Map(await Promise.all(tests.map(async (test) => [test, await cluesTo(failure, test)] as const)));
  for (let open = tests.filter(({ condition }) => condition.label === undefined); open.length > 0; ) {
    const taken = [...names.values()].flatMap((naming) => naming?.phrase ?? []);
    const phrases = freePhrases(failure, found).filter((phrase) => !taken.includes(phrase));
    const alone = unexplained.length - taken.length <= 1;
    const [best] = open
      .flatMap((test) => {
        const naming = sharesGuesses(test, tests)
          ? aliased(test, phrases)
          : (glossed(failure, test, phrases) ??
            // A branch says how some rows are worked out, and the question need have no word for those rows.
            (test.condition.place === "branch" ? undefined : nameFrom(phrases, clues.get(test) ?? {}, alone)) ??
            quoted(failure, test, phrases));
        return naming ? { test, naming } : [];
      })
      .sort((a, b) => b.naming.score - a.naming.score);
    if (best) names.set(best.test, best.naming);
    open = best ? open.filter((test) => test !== best.test) : [];
  }
  const leftOver = unexplained.filter((test) => !names.get(test));
  return new Map(
    [...names].flatMap(([test, naming]): [Lacked, Naming | undefined][] => {
      const { negated } = test.condition.test as { readonly negated?: boolean };
      if (isOfTerm(failure, test, naming, leftOver, found)) return [];
      // What is left once some rows are ruled out has no name of its own.
      const isNegated = naming?.phrase.negated && !/\b(not|no|never)\b/i.test(naming.meaning);
      return [[test, naming && isNegated === negated ? naming : undefined]];
    }),
  );
}

/** With several codes guessed in one column, nothing says which guess was for which test. */
function sharesGuesses(test: Lacked, tests: readonly Lacked[]): boolean {
  return (
    valuesIn(test.own).every(isCode) &&
    tests.some((other) => other !== test && other.own.some((own) => test.own.includes(own)))
  );
}

/** The expected query calls the figure that it counts by one of the question's words. */
function aliased({ condition }: Lacked, phrases: readonly Phrase[]): Naming | undefined {
  const [best, next] = rankPhrases(phrases, { labels: condition.names }).filter(({ phrase }) =>
    condition.names.some((name) => phrase.open.every(({ text }) => mentions(name, text))),
  );
  return best && !next ? { ...best, score: FIRM } : undefined;
}

/** What the agent said that its own guess stood for, or what it defined by that guess, less the table's own noun. */
export function glossed(failure: Case, { condition, own }: Lacked, phrases: readonly Phrase[]): Naming | undefined {
  const { question, catalog } = failure;
  const guesses = valuesIn(own);
  // A code such as 1 may be the guess at another column too, so only a word counts without its column's name.
  const about = assumedAbout(
    failure,
    [condition.column?.column ?? ""],
    guesses.filter((guess) => !isCode(guess)),
  );
  const defined = subjectsOf(about).map((subject) => echoOf(subject, question));
  const [said, ...more] = unique(
    [...guesses.map((guess) => meantBy(guess, about, question)), ...(guesses.length > 0 ? defined : [])].filter(
      ({ length }) => length > 0,
    ),
    spell,
  );
  const table = findTarget(catalog, { table: condition.column?.table ?? "", column: null });
  const noun = keysIn(`${table?.name} ${condition.column?.column}`.replaceAll("_", " "));
  const words = said?.slice(
    0,
    said.findLastIndex((word) => word.pos !== "NOUN" || !word.keys.every((key) => noun.includes(key))) + 1,
  );
  // Two guesses with two meanings do not say which value is which.
  return words?.length && more.length === 0 ? namedByAgent(phrases, words) : undefined;
}

/** The agent looked for the question's own words, and the data has them in several spellings. */
function quoted({ question }: Case, { own }: Lacked, phrases: readonly Phrase[]): Naming | undefined {
  const [guess, another] = valuesIn(own).filter((value) => !isCode(value) && inQuestion(question, value));
  const naming = guess && !another ? namedByAgent(phrases, tag(guess.value.replaceAll("%", ""))) : undefined;
  return naming && { ...naming, phrase: { ...naming.phrase, kind: "state" } };
}

function isOfTerm(
  failure: Case,
  test: Lacked,
  naming: Naming | undefined,
  leftOver: readonly Lacked[],
  found: readonly Suspect[],
): boolean {
  const { question, assumptions } = failure;
  const { condition, own } = test;
  const values = valuesIn([condition]);
  const { negated } = condition.test as { readonly negated?: boolean };
  const things = freePhrases(failure, found).filter(({ kind, open }) => kind === "thing" && open.length > 0);
  const isDefined = (phrase: Naming["phrase"]): boolean =>
    subjectsOf(assumptions).some(
      (subject) => echoOf(subject, wholeOf(phrase)).length >= Math.min(2, phrase.words.length),
    );
  if (condition.label !== undefined) return false;
  if (!naming)
    return things.some((phrase) => isDefined(phrase) || namesFigure(question, phrase))
      ? own.length === 0 || negated === true
      : negated === true && own.length === 0;
  const { phrase } = naming;
  const isList = phrase.words.some(({ text }) => /^(and|or)$/.test(text));
  if (negated && !phrase.negated) return true;
  if (phrase.kind !== "thing" || isList) return false;
  const hasMore = leftOver.some(
    (other) =>
      other !== test &&
      !things.some((thing) => thing !== phrase && isDefined(thing)) &&
      (other.condition.test.kind !== "in" || isDefined(phrase)),
  );
  return (
    hasMore ||
    (namesFigure(question, phrase) && (values.length > 1 || own.length === 0)) ||
    (values.length > 1 && !values.every(isCode))
  );
}
