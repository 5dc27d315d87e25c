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
    texts: (table) =>
      [table, ...table.columns]
        .filter(({ description, terms }) => description !== "" || terms.length > 0)
        .flatMap(({ description, terms }) => [description, ...terms]),
  },
];

export interface Matches {
  /** By each table's place in the catalog. */
  readonly scores: Float32Array;
  /** What each word of the question adds to one table's score. */
  parts(place: number): number[];
}

/** One of {@link FIELDS}, in all tables. */
interface Field {
  readonly boost: number;
  /** For each text that has a word, the places of the tables with that text. It is listed as often as it has the word. */
  readonly holders: ReadonlyMap<string, readonly (readonly number[])[]>;
  /** How many words each table has in it. */
  readonly lengths: Uint32Array;
  readonly usualLength: number;
}

/** The tables that have a word, and what it adds to the score of each. */
interface Posting {
  readonly places: readonly number[];
  readonly weights: readonly number[];
  readonly byPlace: ReadonlyMap<number, number>;
}

/**
 * BM25 over tables. A search library builds and sorts a result for each table that has a word, and in a large catalog
 * thousands have `city`. Here each of those costs one addition. A word is weighed when it is first asked for.
 */
export class TableIndex {
  readonly #size: number;
  readonly #fields: readonly Field[];
  readonly #postings = new Map<string, Posting>();

  constructor(tables: readonly Table[]) {
    this.#size = tables.length;
    const known = new Map<string, string[]>();
    const fields = FIELDS.map(({ boost, texts }) => {
      const placesOf = new Map<string, number[]>();
      tables.forEach((table, place) => {
        for (const text of texts(table)) append(placesOf, text, place);
      });
      for (const text of placesOf.keys()) if (!known.has(text)) known.set(text, contentStems(text));
      return { boost, placesOf };
    });
    const partsOf = splitter(new Set([...known.values()].flat()));
    this.#fields = fields.map(({ boost, placesOf }) => {
      const holders = new Map<string, number[][]>();
      const lengths = new Uint32Array(tables.length);
      for (const [text, places] of placesOf) {
        const words = known.get(text)?.flatMap(partsOf) ?? [];
        for (const word of words) append(holders, word, places);
        for (const place of places) lengths[place] = (lengths[place] as number) + words.length;
      }
      const total = lengths.reduce((sum, length) => sum + length, 0);
      return { boost, holders, lengths, usualLength: total / Math.max(1, lengths.filter(Boolean).length) };
    });
  }

  match(text: string): Matches {
    const asked = wordsOf(text.replace(SORTING, " ")).filter((word) => !isFunctionWord(word));
    // "Line items" finds `lineitem`.
    const joined = asked.slice(1).map((word, i) => asked[i] + word);
    const postings = [...new Set([...asked, ...joined].map(stem))]
      .filter((word) => this.#fields.some(({ holders }) => holders.has(word)))
      .map((word) => this.#postings.get(word) ?? this.#weigh(word));
    const scores = new Float32Array(this.#size);
    for (const { places, weights } of postings) {
      for (let i = 0; i < places.length; i++) {
        const place = places[i] as number;
        scores[place] = (scores[place] as number) + (weights[i] as number);
      }
    }
    return { scores, parts: (place) => postings.map(({ byPlace }) => byPlace.get(place) ?? 0) };
  }

  #weigh(word: string): Posting {
    const byPlace = new Map<number, number>();
    for (const { boost, holders, lengths, usualLength } of this.#fields) {
      const counts = new Map<number, number>();
      for (const places of holders.get(word) ?? [])
        for (const place of places) counts.set(place, (counts.get(place) ?? 0) + 1);
      const rarity = Math.log(1 + (this.#size - counts.size + 0.5) / (counts.size + 0.5));
      for (const [place, times] of counts) {
        const damping = K1 * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (lengths[place] as number)) / usualLength);
        byPlace.set(place, (byPlace.get(place) ?? 0) + (boost * rarity * times * (K1 + 1)) / (times + damping));
      }
    }
    const posting = { places: [...byPlace.keys()], weights: [...byPlace.values()], byPlace };
    this.#postings.set(word, posting);
    return posting;
  }
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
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
