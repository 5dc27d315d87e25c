import { isFunctionWord, mentions, stem, stems, words } from "../../core/words.js";
import { bareName, type ColumnRef } from "../../sql/atoms/term.js";

// What the names of tables and columns say.

const KEY_WORDS = stems("id key no nr num number code uid uuid");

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

/** Whether it is the word's start, or its consonants. `loosely`: or any of its letters, in their order. */
export function abbreviates(short: string, word: string, loosely = false): boolean {
  if (short[0] !== word[0] || (!loosely && short.length < 3)) return false;
  let found = 0;
  for (const letter of word) if (letter === short[found]) found++;
  return found === short.length && (loosely || word.startsWith(short) || !/[aeiou]/.test(short.slice(1)));
}

/** The question's own words that are also in one of the names, as it has them. */
export function wordsShared(question: string, names: readonly string[], except: readonly string[] = []): string[] {
  const wanted = new Set(names.flatMap(stems));
  for (const word of except.flatMap(stems)) wanted.delete(word);
  const isShared = (word: string): boolean =>
    wanted.has(stem(word)) && (word === "name" || word === "total" || !isFunctionWord(word));
  return [...new Set(words(question).filter(isShared))];
}

/** What a column's name says that it identifies: the stem of "order" for `order_id`. Undefined if it names no key. */
export function identifies({ table, column }: ColumnRef): string | undefined {
  const parts = stems(column);
  return KEY_WORDS.includes(parts.at(-1) ?? "") ? (parts.at(-2) ?? stems(bareName(table)).at(-1)) : undefined;
}

/** `dim_customers` and `customers` are named for customers, and `customer_visits` is not. */
export function isNamedFor(table: string, thing: string | undefined): boolean {
  return stems(bareName(table)).at(-1) === thing;
}

/** A column or value that marks rows which nobody counts. */
export function isHousekeeping(name: string): boolean {
  return /delet|archiv|remov|purg|void|test|dummy|fake|demo|sandbox|internal|duplicate|supersed|merged/i.test(name);
}

const UNREAL = /^(test|testing|dummy|fake|demo|sandbox|deleted|purged|void|voided|duplicate|superseded)$/;
/** What stands beside such a word in a name, and says nothing more. */
const BESIDE = /^(is|was|at|on|date|time|ts|flag|flg|ind|yn|soft|internal|qa|row|record|data|account|user|mode)$/;

/** `is_test` and 'soft_deleted' do. `test_result`, 'latest' and 'archived' may be about real rows. */
export function saysUnreal(name: string, table: string): boolean {
  const rest = words(name).filter((word) => !UNREAL.test(word));
  return rest.length < words(name).length && rest.every((word) => BESIDE.test(word) || mentions(table, word));
}
