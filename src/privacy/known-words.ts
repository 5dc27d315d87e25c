import type { Catalog } from "../catalog/catalog.js";
import { isFunctionWord, stem, stems, words } from "../core/words.js";
import { MASK, maskContacts } from "./contents.js";

export const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** The key of a tool's argument. */
const ARGUMENT = /("[a-z_]+":)/;
const RUN_OF_MASKS = /\[masked\](?:[ _.-]\[masked\])+/g;
/** What tools and engines say, whatever the data. */
const TOOL_WORDS = new Set(
  stems(`allowed ambiguous binder cannot cast catalog column connection conversion could data database dataset denied describe
  document entity error failed false field found function glossary invalid json li lineage masked near null parser
  permission pragma query redacted refused relation request row schema search select sql such syntax table term timed
  timeout tool true type unknown urn value view`),
);

/** The words that an agent has from the catalog, and so need not have read in a row. */
export class KnownWords {
  readonly #catalog: Catalog;
  #stems: ReadonlySet<string> | undefined;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** Masks each word that neither the catalog nor `also` has. `plain` lets any word in lower case pass. */
  mask(text: string, also: string, plain = false): string {
    const given = new Set(stems(also));
    const isKnown = (word: string): boolean =>
      isFunctionWord(word) || /^\d$/.test(word) || [TOOL_WORDS, given, this.#all()].some((set) => set.has(stem(word)));
    const hide = (word: string): string =>
      (plain && /^\p{Ll}+$/u.test(word)) || words(word).every(isKnown) ? word : MASK;
    return maskContacts(text)
      .split(ARGUMENT)
      .map((part, i) => (i % 2 === 1 ? part : part.replace(WORD, hide)))
      .join("")
      .replace(RUN_OF_MASKS, MASK);
  }

  #all(): ReadonlySet<string> {
    if (this.#stems) return this.#stems;
    const { tables, terms, documents } = this.#catalog;
    // Only names count: a text may list the values of a column that has become personal.
    const names = [...tables, ...tables.flatMap(({ columns }) => columns), ...terms].map(({ name }) => name);
    this.#stems = new Set([...new Set([...names, ...documents.map(({ title }) => title)])].flatMap(stems));
    return this.#stems;
  }
}
