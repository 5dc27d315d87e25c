import { hasName, literally } from "../../claims/text.js";
import { isFunctionWord } from "../../core/words.js";
import type { Literal } from "../../sql/quoting.js";
import { isEveryday } from "./phrases.js";
import { keysIn, spell, tag, type Word } from "./tagging.js";

// An agent that guesses often says what it was guessing at, in a steward's words. Only those that the question has too count.

const CONTENT = ["NOUN", "PROPN", "ADJ", "VERB"];
const DEFINES = /^(?:(?:an?|the) )?(.{3,50}?) (?:is|are|means?|counts?|covers?|includes?|ha(?:s|ve))\b/i;

/** An assumption without the names and values in it. */
export function prose(assumption: string): string {
  return assumption.replace(/[\w.]*\w_\w[\w.]*|(?<!\w)'[^']*'(?!\w)/g, " ");
}

/** What the assumptions set out to define: "service level", in "Service level is the share of …". */
export function subjectsOf(assumptions: readonly string[]): string[] {
  return assumptions.flatMap((text) => DEFINES.exec(text)?.[1] ?? text.match(/(?<=["“])[^"”]+(?=["”])/g) ?? []);
}

/** The longest stretch of a text whose words the question has too. */
export function echoOf(text: string, question: string): readonly Word[] {
  const asked = keysIn(question);
  const isContent = (word: Word): boolean => CONTENT.includes(word.pos) && !isFunctionWord(word.text.toLowerCase());
  const runs: Word[][] = [[]];
  // The capital of a sentence's first word is no part of it.
  const own = prose(text)
    .trim()
    .replace(/^\p{Lu}\p{Ll}+/u, (word) =>
      question.includes(word.toLowerCase().slice(0, 4)) ? word.toLowerCase() : word,
    );
  for (const word of tag(own)) {
    const isAsked =
      word.keys.length > 0 &&
      (word.keys.every((key) => asked.includes(key)) ||
        keysIn(word.text).some((key) => word.keys.length === 1 && asked.includes(key)));
    if (isContent(word) ? isAsked : word.keys.length > 0) runs.at(-1)?.push(word);
    else runs.push([]);
  }
  const [best = []] = runs
    .map((run) => run.slice(Math.max(0, run.findIndex(isContent)), run.findLastIndex(isContent) + 1))
    .filter((run) => run.some((word) => isContent(word) && !isEveryday(word)))
    .sort((a, b) => b.filter(isContent).length - a.filter(isContent).length);
  return best;
}

/** What the agent took its guess to stand for: "direct debit", in "pay_mth 'DD' means direct debit". */
export function meantBy(guess: Literal, assumptions: readonly string[], question: string): readonly Word[] {
  const value =
    guess.type === "number" ? `(?<![\\w.])${literally(guess.value)}` : `(?<!\\w)'?${literally(guess.value)}'?`;
  const gloss = new RegExp(`${value} (?:means?|is|are|marks?|stands? for|indicates?|denotes?|=) ([^,;()]+)`);
  const [best = []] = assumptions.flatMap((text) => {
    const said = gloss.exec(text)?.[1];
    return said ? [echoOf(said, question)] : [];
  });
  return best;
}

/** What an assumption takes a name for: "deal value", in "amount is the deal value in dollars". */
export function takenFor(assumption: string, name: string, question: string): string | undefined {
  const [, said = ""] = hasName(assumption, name)
    ? assumption.split(new RegExp(`\\b${literally(name)} (?:is|are|holds|has|gives) `, "i"))
    : [];
  const all = tag(said.split(/[,;]|\.$| (?:in|with|and|for|as|on) /)[0] ?? "");
  const own = all.slice(all.findIndex((word) => CONTENT.includes(word.pos) && !isEveryday(word)));
  const isShort = own.length <= 3 && own.every((word) => CONTENT.includes(word.pos) && word.keys.length <= 2);
  return isShort && echoOf(spell(own), question).length > 0 ? spell(own) : undefined;
}

/** What the agent hoped to find under a key: "top speed", in "stats is JSON with the top speed under v_max". */
export function soughtUnder(key: string, assumptions: readonly string[]): string | undefined {
  const said = new RegExp(
    `\\b(?:with|has|holds) (?:the |an? )?([\\p{L}' -]{3,50}) under (?:the key )?\\W?${literally(key)}\\b`,
    "u",
  );
  return assumptions.flatMap((text) => said.exec(text)?.[1] ?? [])[0];
}
