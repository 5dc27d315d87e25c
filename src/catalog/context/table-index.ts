import { tablePath } from "../../core/names.js";
import { contentStems, isFunctionWord, stem, words as wordsOf } from "../../core/words.js";
import type { Table } from "../catalog.js";

const K1 = 1.2;
const LENGTH_WEIGHT = 0.6;

/** How a question asks for an order of rows. It says nothing of a table of orders. */
const SORTING = /\b(ordered by|(ascending|descending|alphabetical|increasing|decreasing|reverse) order)\b/gi;

const FIELDS: readonly { readonly boost: number; texts(table: Table): string[] }[] = [
  { boost: 3, texts: ({ name }) => tablePath(name).slice(-1) },
  { boost: 1, texts: ({ name }) => tablePath(name).slice(0, -1) },
  { boost: 1.5, texts: ({ columns }) => columns.map(({ name }) => name) },
  {
    boost: 1,
    texts: (table) => [table, ...table.columns].flatMap(({ description, terms }) => [description, ...terms]),
  },
];

export interface Matches {
  /** By each table's place in the catalog. */
  readonly scores: Float32Array;
  /** What each word of the question adds to one table's score. */
  parts(place: number): number[];
}

/**
 * BM25 over tables, with every weight worked out beforehand. A search library builds and sorts a result for each table
 * that has a word, and in a large catalog thousands have `city`. Here each of those costs one addition.
 */
export class TableIndex {
  readonly #weights: Map<string, number>[];
  readonly #postings = new Map<string, { readonly places: number[]; readonly weights: number[] }>();

  constructor(tables: readonly Table[]) {
    this.#weights = tables.map(() => new Map());
    const known = new Map<string, string[]>();
    const stemsOf = (text: string): string[] => {
      const found = known.get(text) ?? contentStems(text);
      known.set(text, found);
      return found;
    };
    const fields = FIELDS.map(({ boost, texts }) => ({
      boost,
      all: tables.map((table) => texts(table).flatMap(stemsOf)),
    }));
    const partsOf = splitter(new Set([...known.values()].flat()));
    for (const { boost, all } of fields) this.#addField(all, partsOf, boost);
    for (const [place, own] of this.#weights.entries()) {
      for (const [word, weight] of own) {
        const posting = this.#postings.get(word) ?? { places: [], weights: [] };
        this.#postings.set(word, posting);
        posting.places.push(place);
        posting.weights.push(weight);
      }
    }
  }

  match(text: string): Matches {
    const asked = wordsOf(text.replace(SORTING, " ")).filter((word) => !isFunctionWord(word));
    // "Line items" finds `lineitem`.
    const joined = asked.slice(1).map((word, i) => asked[i] + word);
    const words = [...new Set([...asked, ...joined].map(stem))].filter((word) => this.#postings.has(word));
    const scores = new Float32Array(this.#weights.length);
    for (const word of words) {
      const { places = [], weights = [] } = this.#postings.get(word) ?? {};
      for (let i = 0; i < places.length; i++) {
        const place = places[i] as number;
        scores[place] = (scores[place] as number) + (weights[i] as number);
      }
    }
    return { scores, parts: (place) => words.map((word) => this.#weights[place]?.get(word) ?? 0) };
  }

  #addField(stems: readonly string[][], partsOf: (word: string) => string[], boost: number): void {
    const all = stems.map((own) => own.flatMap(partsOf));
    const usual =
      all.reduce((sum, { length }) => sum + length, 0) / Math.max(1, all.filter(({ length }) => length > 0).length);
    const counts = all.map(tally);
    const spread = tally(counts.flatMap((own) => [...own.keys()]));
    for (const [place, own] of counts.entries()) {
      const damping = K1 * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (all[place]?.length ?? 0)) / usual);
      const weights = this.#weights[place];
      for (const [word, times] of own) {
        const tables = spread.get(word) ?? 0;
        const rarity = Math.log(1 + (all.length - tables + 0.5) / (tables + 0.5));
        weights?.set(word, (weights.get(word) ?? 0) + (boost * rarity * times * (K1 + 1)) / (times + damping));
      }
    }
  }
}

function tally(words: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

const SHORTEST_PART = 4;

/** Gives a word, and its halves where it is two of the catalog's own words run together, as in `unitprice`. */
function splitter(vocabulary: ReadonlySet<string>): (word: string) => string[] {
  const parts = new Map<string, string[]>();
  for (const word of vocabulary) {
    for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART && word.length < 30 && !parts.has(word); cut++) {
      const tail = word.slice(cut);
      const head = vocabulary.has(tail) ? stem(word.slice(0, cut)) : "";
      if (vocabulary.has(head)) parts.set(word, [word, head, tail]);
    }
  }
  return (word) => parts.get(word) ?? [word];
}
