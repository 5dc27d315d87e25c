import { mentions, plainText } from "../../core/words.js";
import type { Literal } from "../../sql/quoting.js";
import { prose } from "./assumptions.js";
import { abbreviates } from "./names.js";
import { coreOf, type Phrase } from "./phrases.js";
import { keysIn, spell, tag, type Word } from "./tagging.js";

/** What ties a part of the expected query to some of the question's words. */
export interface Clues {
  /** The values that the agent tried in its place. */
  readonly guesses?: readonly Literal[];
  /** The agent's assumptions about it. */
  readonly assumptions?: readonly string[];
  /** The aliases around it. */
  readonly labels?: readonly string[];
  /** Other questions whose expected queries have it, and those that read its table and do without. */
  readonly having?: readonly string[];
  readonly lacking?: readonly string[];
  /** Its own values or names, which may be short for the words. */
  readonly own?: readonly string[];
}

export interface Naming {
  readonly phrase: Phrase;
  /** Below 2, nothing but the lack of a rival speaks for it. */
  readonly score: number;
  /** The words for its meaning, as the agent put them if it did. */
  readonly meaning: string;
}

export const FIRM = 2;

/** The phrases that could stand for it, the likeliest first. */
export function rankPhrases(phrases: readonly Phrase[], clues: Clues): Naming[] {
  const { guesses = [], assumptions = [], labels = [], having = [], lacking = [], own = [] } = clues;
  const [said, withIt, without] = [assumptions.map(prose), having, lacking].map((texts) => texts.map(keysIn));
  const labelled = labels.flatMap((label) => keysIn(label.replaceAll("_", " ")));
  const rivals = phrases.filter(({ open }) => open.length > 0).length;
  return phrases
    .flatMap((phrase): Naming[] => {
      const core = coreOf(phrase);
      const keys = phrase.open.flatMap((word) => word.keys);
      const all = (others: readonly string[]): boolean => keys.every((key) => others.includes(key));
      const some = (others: readonly string[]): boolean => keys.some((key) => others.includes(key));
      if (keys.length === 0) return [];
      const isGuessed = guesses.some(({ value }) => stands(value, core));
      const isSaid = said?.some(some) ?? false;
      const score =
        3 * Number(isGuessed) +
        (said?.some(all) ? 3 : 2 * Number(isSaid)) +
        (withIt?.length ? (withIt.every(some) ? Math.min(withIt.length, 2) : -1) : 0) +
        Number(some(labelled)) +
        Number(own.some((text) => stands(text, core))) +
        0.5 * Number(core.length < phrase.words.length || core.some(({ pos }) => pos === "PROPN")) -
        // The one word for what is counted is seldom what tells some of those things from the rest.
        1.5 * Number(phrase.role !== undefined && phrase.words.length === 1 && !isGuessed && rivals > 1) -
        Number(phrase.incidental) -
        2.5 * Number(without?.some(all) ?? false);
      return [{ phrase, score, meaning: meaningOf(core, assumptions) }];
    })
    .sort((a, b) => b.score - a.score);
}

/** The one phrase that stands for it. `alone`: nothing else in the query is unexplained, so one left-over phrase is its. */
export function nameFrom(phrases: readonly Phrase[], clues: Clues, alone: boolean): Naming | undefined {
  const [best, next] = rankPhrases(phrases, clues);
  if (!best || best.score === next?.score) return undefined;
  const unrivalled = best.score >= 0 && (next?.score ?? -1) < 0;
  // An agent that speaks of this very column, and uses none of the phrase's words, saw no link between the two.
  // A proper name is some column's value all the same.
  const isOpen =
    alone && ((clues.assumptions?.length ?? 0) === 0 || best.phrase.open.every(({ pos }) => pos === "PROPN"));
  return best.score >= FIRM || (isOpen && (unrivalled || best.score - (next?.score ?? 0) >= 1)) ? best : undefined;
}

/** The phrase that has most of these words, which the agent itself put for it. That outweighs every other clue. */
export function namedByAgent(phrases: readonly Phrase[], said: readonly Word[]): Naming | undefined {
  const keys = said.flatMap((word) => word.keys);
  const shared = ({ words }: Phrase): number =>
    words.filter(
      (word) => keysIn(word.text).some((key) => keys.includes(key)) || word.keys.some((key) => keys.includes(key)),
    ).length;
  const [phrase] = phrases.filter((own) => shared(own) > 0).sort((a, b) => shared(b) - shared(a));
  return phrase && { phrase, score: 10, meaning: spell(said) };
}

/** Whether a value is these words, or short for them. */
function stands(value: string, core: readonly Word[]): boolean {
  const [text, bare] = [spell(core), value.replaceAll("%", "")];
  if (!/\p{L}/u.test(bare)) return false;
  return (
    mentions(text, bare) ||
    plainText(text) === plainText(bare) ||
    (bare.length > 1 && abbreviates(plainText(bare), plainText(text), true))
  );
}

/** The agent words a meaning as a steward would: "won", where the question has "did we win". */
function meaningOf(core: readonly Word[], assumptions: readonly string[]): string {
  const content = core.filter((word) => !["DET", "ADP", "CCONJ"].includes(word.pos));
  const isBareVerb = core[0]?.pos === "VERB" && !core[0].inflected;
  const forms = assumptions.flatMap((text) => tag(prose(text)));
  const participle =
    isBareVerb && forms.find(({ keys, inflected }) => inflected && keys.join() === content[0]?.keys.join());
  return spell(participle ? [participle, ...core.slice(1)] : core);
}
