import type { Catalog } from "../catalog/catalog.js";
import { listedValues } from "../catalog/listed-values.js";
import { SMALLER_UNITS } from "../core/units.js";
import { contentStems, isFunctionWord, MONTHS, mentions, stem, stems, words } from "../core/words.js";
import type { Analysis } from "../sql/analyse.js";
import { isGrounded } from "./passages.js";

/** Words of a question, side by side, that nothing in the catalog or in the expected query accounts for. */
export interface Phrase {
  readonly text: string;
  /** With the nouns next to it: "net revenue", where only "net" is unexplained. */
  readonly whole: string;
  /** The table's name that follows it: "orders", in "cancelled orders". */
  readonly noun: string | null;
  /** It describes something: it stands before a table's name, or after "is" or "were". */
  readonly describes: boolean;
}

/** Arithmetic that anyone knows, and that no glossary needs to define. */
const COMMON =
  /^(percent(age)?|ratio|proportion|difference|times?|years?|months?|days?|weeks?|dates?|rows?|records?|ids?|\d.*)$/;
const LINKING = /^(is|are|was|were|been|not|still|currently)$/;

export function unexplainedPhrases(question: string, catalog: Catalog, agent: Analysis, expected?: Analysis): Phrase[] {
  const read = new Set((expected ?? agent).tables.map(({ table }) => table.toLowerCase()));
  const tables = catalog.tables.filter(({ name }) => read.has(name.toLowerCase()));
  const tableWords = new Set(catalog.tables.flatMap(({ name }) => stems(name)));
  const columnWords = new Set(tables.flatMap(({ columns }) => columns.flatMap(({ name }) => stems(name))));
  const values = [
    ...(expected?.filters ?? []).flatMap(({ literals }) => literals.map(({ value }) => value)),
    ...tables
      .flatMap(({ columns }) => columns.flatMap(({ description }) => listedValues(description)))
      .flatMap(({ value, meaning }) => [value, meaning])
      .filter((text) => mentions(question, text)),
    ...catalog.terms
      .filter((term) => mentions(question, term.name) && isGrounded(term, tables))
      .map(({ name }) => name),
  ];
  const valueWords = new Set(values.flatMap(contentStems));

  return question.split(/[,;:?!()]|\.\s/).flatMap((clause) => {
    const all = words(clause);
    const isNoun = (word: string | undefined): word is string =>
      word !== undefined &&
      !(isFunctionWord(word) || COMMON.test(word) || MONTHS.includes(word) || SMALLER_UNITS.has(word)) &&
      !valueWords.has(stem(word));
    const isOpen = (word: string | undefined): boolean =>
      isNoun(word) && !tableWords.has(stem(word)) && !columnWords.has(stem(word));
    return all.flatMap((_, start): Phrase[] => {
      if (!isOpen(all[start]) || isOpen(all[start - 1])) return [];
      let end = start;
      while (isOpen(all[end])) end++;
      let [from, to] = [start, end];
      while (isNoun(all[from - 1])) from--;
      while (isNoun(all[to])) to++;
      // A last word such as "earned" is a verb, and no part of a name.
      if (to - from > 1 && /ed$/.test(all[to - 1] ?? "")) to--;
      const noun = tableWords.has(stem(all[end] ?? "")) ? (all[end] ?? null) : null;
      const describes =
        noun !== null || (LINKING.test(all[start - 1] ?? "") && !/^wh(at|ich|o)$/.test(all[start - 2] ?? ""));
      return [{ text: all.slice(start, end).join(" "), whole: all.slice(from, to).join(" "), noun, describes }];
    });
  });
}

/** The phrase that most likely stands for a condition on rows. Undefined where two are as likely. */
export function describingPhrase(phrases: readonly Phrase[]): Phrase | undefined {
  const tiers = [phrases.filter(({ noun }) => noun !== null), phrases.filter(({ describes }) => describes), phrases];
  const best = tiers.find((tier) => tier.length > 0);
  return best?.length === 1 ? best[0] : undefined;
}

/** The phrase that most likely names what is asked for. */
export function namingPhrase(phrases: readonly Phrase[]): Phrase | undefined {
  return phrases.find(({ describes }) => !describes) ?? phrases[0];
}

/** A name that a reader cannot be expected to decode, such as `amt`, `A11` or `cst_dtl`. */
export function isOpaque(name: string): boolean {
  const readable =
    /^(id|at|on|in|of|to|by|is|no|age|day|end|fee|job|key|map|pay|pet|car|sex|tax|url|use|cm|kg|km|new|old|has|top)$/;
  return words(name).some(
    (word) => !readable.test(word) && (word.length <= 3 || /\d|^[^aeiouy]+$/.test(word)) && /^\w+$/.test(word),
  );
}

/** A name that says nothing at all, such as `A11` or `cst_dtl`. */
export function isCryptic(name: string): boolean {
  return isOpaque(name) && words(name).every((word) => /^[a-z]{0,2}\d+$|^[^aeiouy]+$/.test(word));
}

/** The question's own words that are also in one of the names, as it has them. */
export function wordsShared(question: string, names: readonly string[], except: readonly string[] = []): string[] {
  const wanted = new Set(names.flatMap(stems));
  for (const word of except.flatMap(stems)) wanted.delete(word);
  return [
    ...new Set(
      words(question).filter(
        (word) => wanted.has(stem(word)) && (word === "name" || word === "total" || !isFunctionWord(word)),
      ),
    ),
  ];
}
