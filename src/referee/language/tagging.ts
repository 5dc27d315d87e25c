import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";
import { stem, words } from "../../core/words.js";

/** Longer text is no question, and only its start is read. */
const MAX_LENGTH = 2000;

const nlp = winkNLP(model, ["sbd", "pos"]);

/** A word of a question or an assumption. Words with a hyphen between them count as one. */
export interface Word {
  readonly text: string;
  /** Its part of speech, as Universal Dependencies names them. */
  readonly pos: string;
  /** The same for "won" and "win". One for each part of a hyphenated word. */
  readonly keys: readonly string[];
  readonly inflected: boolean;
}

export function tag(text: string): Word[] {
  const tokens = nlp.readDoc(text.slice(0, MAX_LENGTH)).tokens();
  const { value, pos, lemma, precedingSpaces } = nlp.its;
  const [parts, lemmas, spaces] = [pos, lemma, precedingSpaces].map((field) => tokens.out(field as typeof value));
  const all: Word[] = [];
  tokens.out().forEach((own, i) => {
    const base = lemmas?.[i] ?? own;
    const word = {
      text: own,
      pos: parts?.[i] ?? "X",
      keys: words(base).map(stem),
      inflected: base.toLowerCase() !== own.toLowerCase(),
    };
    const [head, hyphen] = all.slice(-2);
    if (head && hyphen?.text === "-" && !spaces?.[i] && !spaces?.[i - 1] && head.keys.length > 0)
      all.splice(-2, 2, { ...word, text: `${head.text}-${own}`, pos: "NOUN", keys: [...head.keys, ...word.keys] });
    else all.push(word);
  });
  return all;
}

export function keysIn(text: string): string[] {
  return [...tag(text).flatMap(({ keys }) => keys), ...words(text).map(stem)];
}

export function spell(some: readonly Word[]): string {
  return some.map(({ text }) => text).join(" ");
}
