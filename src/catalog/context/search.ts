import MiniSearch from "minisearch";
import { unique } from "../../core/collections.js";
import { contentStems, mentions } from "../../core/words.js";
import { type Catalog, type Document, joinNeighbours, type Term } from "../catalog.js";
import { best, rankTables } from "./rank-tables.js";
import { TableIndex } from "./table-index.js";
import { namesOfTerm } from "./term-names.js";

/** Finds the items that share words with a question, the best first. `boost` gives each field's weight. */
function finder<T extends object>(items: readonly T[], boost: Record<string, number>): (question: string) => T[] {
  const search = new MiniSearch({ fields: Object.keys(boost), tokenize: contentStems });
  search.addAll(items.map((item, id) => ({ ...item, id })));
  return (question) =>
    items.length > 0 ? search.search(question, { boost }).flatMap(({ id }) => items[id] ?? []) : [];
}

/** Ranks a catalog's parts for a question, by BM25 over their names and text. */
export class CatalogSearch {
  readonly #neighbours: readonly (readonly number[])[];
  readonly #tables: TableIndex;
  readonly #terms: (question: string) => Term[];
  readonly documents: (question: string) => Document[];

  constructor(catalog: Catalog) {
    const places = new Map(catalog.tables.map(({ name }, place) => [name, place]));
    const joined = joinNeighbours(catalog.tables);
    this.#neighbours = catalog.tables.map(({ name }) =>
      unique(joined.get(name) ?? []).flatMap((other) => (other === name ? [] : (places.get(other) ?? []))),
    );
    this.#tables = new TableIndex(catalog.tables);
    this.#terms = finder(catalog.terms, { name: 4, definition: 1 });
    this.documents = finder(catalog.documents, { title: 3, text: 1 });
  }

  /** The terms that the question names, and those that only share words with it. */
  terms(question: string): { named: Term[]; related: Term[] } {
    const found = this.#terms(question);
    const named = found.filter((term) => namesOfTerm(term).some((name) => mentions(question, name)));
    return { named, related: found.filter((term) => !named.includes(term)) };
  }

  /**
   * The places of at most `most` tables. First come the `weighed` best matches with the tables up to two joins away,
   * which hold lookups and bridges, and then the other matches.
   */
  tables(text: string, weighed: number, most: number): number[] {
    const matches = this.#tables.match(text);
    const ranked = [...rankTables(matches, this.#neighbours, weighed), ...best(matches.scores, most, 0)];
    return [...new Set(ranked)].slice(0, most);
  }
}
