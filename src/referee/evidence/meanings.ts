import { isCode } from "../../claims/kinds/values.js";
import { mentions } from "../../core/words.js";
import { freePhrases, stillLacked, valuesIn } from "../case.js";
import { type Naming, nameFrom } from "../language/naming.js";
import { wholeOf } from "../language/phrases.js";
import type { Case, Suspect } from "../rule.js";
import { cluesTo, subjectsOf } from "./clues.js";
import type { Lacked } from "./lacked.js";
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
        const naming = nameFrom(phrases, clues.get(test) ?? {}, alone);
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
      return [[test, naming && naming.phrase.negated === negated ? naming : undefined]];
    }),
  );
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
    subjectsOf(assumptions).some((subject) => mentions(subject, wholeOf(phrase)));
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
