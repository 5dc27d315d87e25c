const MAX_WORDS = 4;
/** With the hyphen of "Jean-Luc" and the apostrophe of "O'Neill", but not that of a possessive. */
const WORD = /[\p{L}\p{M}\p{N}]+(?:(?:-|['’](?![sS]\b))[\p{L}\p{M}\p{N}]+)*/gu;
/** What a stored name has between two words: a space, perhaps after a comma or an initial's stop. */
const GAP = /^[.,]?\s+$/;

/** Some words in a row, as a column might hold them. */
export interface Phrase {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** In words. */
  readonly size: number;
}

/** Neither its first word nor its last starts in lower case, or with a digit. */
export function isCapitalised(phrase: string): boolean {
  const all = phrase.match(WORD) ?? [];
  return [all[0], all.at(-1)].every((word) => /^[\p{Lu}\p{Lo}]/u.test(word ?? ""));
}

export function phrasesOf(text: string): Phrase[] {
  const all = Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    word,
    start: index,
    end: index + word.length,
  }));
  return all.flatMap((first, i) => {
    const phrases: Phrase[] = [];
    for (const [n, { start, end }] of all.slice(i, i + MAX_WORDS).entries()) {
      const before = n > 0 ? all[i + n - 1] : undefined;
      const gap = before ? text.slice(before.end, start) : " ";
      if (!GAP.test(gap) || (gap.startsWith(".") && (before?.word.length ?? 0) > 2)) break;
      phrases.push({
        text: text.slice(first.start, end).replace(/\s+/g, " ").replaceAll("’", "'").normalize("NFC"),
        ...{ start: first.start, end, size: n + 1 },
      });
    }
    return phrases;
  });
}
