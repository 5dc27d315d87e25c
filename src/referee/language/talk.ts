import { mentions } from "../../core/words.js";
import type { Failure } from "../failure.js";
import type { Case } from "../rule.js";
import type { Phrase } from "./phrases.js";

/** "And how many were late?" asks something by itself. "And the late ones?" is a piece of the question before. */
const WHOLE_QUESTION =
  /^\W*(?:(?:and|but|so|now|then|ok|okay)\W+)*(?:how (?!about)|what (?!about|if|of)|what's|which|who)/i;
const POINTS_BACK = /\b(ones?|th[eo]se|them|th(is|at)|same|rest|others?|ditto)\b/i;

/** An earlier turn's words say what is being talked about. They were understood then, so they name nothing new. */
export function phrasesInTalk({ question, talk }: Failure, phrasesIn: (text: string) => Phrase[]): Phrase[] {
  if (!talk) return phrasesIn(question);
  const own = [talk.words, talk.clarification ?? []].flat().flatMap(phrasesIn);
  const earlier = talk.earlier.toReversed().flatMap(({ words }) => phrasesIn(words));
  return [...own, ...earlier.map((phrase) => ({ ...phrase, open: [] }))];
}

/** Whether the glossary could list these words. A piece of a follow-up is a name only if it is one elsewhere too. */
export function mayNameTerm({ talk, peers, catalog }: Case, name: string): boolean {
  if (!talk?.earlier.length) return true;
  const elsewhere = [...peers.others.map(({ question }) => question), ...catalog.terms.map((term) => term.name)];
  const isWhole = WHOLE_QUESTION.test(talk.words) && mentions(talk.words, name);
  return !POINTS_BACK.test(name) && (isWhole || elsewhere.some((text) => mentions(text, name)));
}
