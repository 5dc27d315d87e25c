import MiniSearch from "minisearch";
import { unique } from "../../core/collections.js";
import { contentStems, mentions } from "../../core/words.js";
import { type Catalog, type Document, joinNeighbours, type Term } from "../catalog.js";
import { best, rankTables } from "./rank-tables.js";
import { TableIndex } from "./table-index.js";

type Indexed = { id: number } & Record<string, string | number>;

function index(fields: Record<string, number>, items: readonly Record<string, string>[]): MiniSearch<Indexed> {
  const search = new MiniSearch<Indexed>({
    fields: Object.keys(fields),
    tokenize: contentStems,
    searchOptions: { boost: fields },
  });
  search.addAll(items.map((item, id) => ({ ...item, id })));
  return search;
}

/** Ranks a catalog's parts for a question, by BM25 over their names and text. */
export class CatalogSearch {
  readonly #catalog: Catalog;
  readonly #neighbours: readonly (readonly number[])[];
  readonly #tables: TableIndex;
  readonly #terms: MiniSearch<Indexed>;
  readonly #documents: MiniSearch<Indexed>;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
    const places = new Map(catalog.tables.map(({ name }, place) => [name, place]));
    const joined = joinNeighbours(catalog.tables);
    this.#neighbours = catalog.tables.map(({ name }) =>
      unique(joined.get(name) ?? []).flatMap((other) => (other === name ? [] : (places.get(other) ?? []))),
    );
    this.#tables = new TableIndex(catalog.tables);
    this.#terms = index(
      { name: 4, text: 1 },
      catalog.terms.map(({ name, definition }) => ({ name, text: definition })),
    );
    this.#documents = index(
      { title: 3, text: 1 },
      catalog.documents.map(({ title, text }) => ({ title, text })),
    );
  }

  /** The terms that the question names, and those that only share words with it. */
  terms(question: string): { named: Term[]; related: Term[] } {
    if (this.#catalog.terms.length === 0) return { named: [], related: [] };
    const found = this.#terms.search(question).flatMap(({ id }) => this.#catalog.terms[id] ?? []);
    const named = found.filter(({ name }) => mentions(question, name));
    return { named, related: found.filter((term) => !named.includes(term)) };
  }

  documents(question: string): Document[] {
    if (this.#catalog.documents.length === 0) return [];
    return this.#documents.search(question).flatMap(({ id }) => this.#catalog.documents[id] ?? []);
  }

  /**
   * The places of at most `most` tables. First come the `weighed` best matches with the tables up to two joins away,
   * which hold lookups and bridges, and then the other matches.
   */
  tables(text: string, weighed: number, most: number): number[] {
    const matches = this.#tables.match(text);
    return [...new Set([...rankTables(matches, this.#neighbours, weighed), ...best(matches.scores, most, 0)])].slice(
      0,
      most,
    );
  }
}
