import { contentStems, indexOfRun, isFunctionWord, stem, stems } from "../../core/words.js";

export interface Word {
  readonly index: number;
  readonly raw: string;
  readonly text: string;
  readonly stem: string;
  /** Some part of the query already accounts for it. */
  used: boolean;
}

/** A noun phrase ends before one of these. */
const BREAK = /^(of|for|in|on|at|by|per|from|with|where|that|which|who|and|or|is|are|was|were|has|have|had|do|did)$/;

/** Small words that change the answer, and so may not go unexplained. */
const DECISIVE = /^(not?|without|except|average|m(ax|in)imum|most|least|latest|earliest|first|last|than|distinct)$/;

/** A question, with a mark on each word that has been accounted for. */
export class Sentence {
  readonly words: readonly Word[];

  constructor(question: string) {
    this.words = (question.match(/\d[\d,]*(?:\.\d+|\d\b)|[\p{L}\p{M}\p{N}]+/gu) ?? []).map((raw, index) => {
      const text = raw.toLowerCase().replaceAll(",", "");
      return { index, raw, text, stem: stem(text), used: false };
    });
  }

  /** Marks the first unused words that match. `from` and `to` are the indexes of the first and of the one after. */
  take(pattern: string): { groups: (string | undefined)[]; from: number; to: number } | undefined {
    const line = this.words.map(({ used, text }) => (used ? "~" : text)).join(" ");
    const match = new RegExp(`(?<![^ ])(?:${pattern})(?![^ ])`).exec(line);
    if (!match) return undefined;
    const from = line.slice(0, match.index).split(" ").length - 1;
    const to = from + match[0].split(" ").length;
    use(this.words.slice(from, to));
    return { groups: match.slice(1), from, to };
  }

  /** The unused words that spell the phrase, in any inflection. Empty if it is not there. */
  find(phrase: string, among: readonly Word[] = this.words): Word[] {
    const line = among.map((word) => (word.used ? "" : word.stem));
    const start = indexOfRun(line, stems(phrase));
    return start < 0 ? [] : among.slice(start, start + stems(phrase).length);
  }

  /** The words that the text has too. */
  shared(text: string): Word[] {
    const wanted = contentStems(text);
    return this.words.filter((word) => wanted.includes(word.stem));
  }

  /** The noun phrase that starts here. */
  after(index: number): Word[] {
    const start = this.words.findIndex((word) => word.index >= index && !/^(the|of|an?|all|our)$/.test(word.text));
    const end = this.words.findIndex((word) => word.index >= start && BREAK.test(word.text));
    return start < 0 ? [] : this.words.slice(start, end < 0 ? undefined : end);
  }

  around(words: readonly Word[]): Word[] {
    return this.words.slice(Math.max(0, (words[0]?.index ?? 0) - 2), (words.at(-1)?.index ?? 0) + 2);
  }

  negates(words: readonly Word[]): boolean {
    const negation = this.around(words)
      .slice(0, 2)
      .filter(({ text }) => /^(not|non|excluding|except)$/.test(text));
    use(negation);
    return negation.length > 0;
  }

  /** The runs of meaningful words that nothing accounts for. */
  unexplained(): Word[][] {
    const line = this.words
      .map((word) => (word.used || (isFunctionWord(word.text) && !DECISIVE.test(word.text)) ? " " : "x"))
      .join("");
    return [...line.matchAll(/x+/g)].map(({ 0: run, index }) => this.words.slice(index, index + run.length));
  }
}

export function use(words: readonly Word[], used = true): void {
  for (const word of words) word.used = used;
}

export function spell(words: readonly Word[]): string {
  return words.map(({ raw }) => raw).join(" ");
}
