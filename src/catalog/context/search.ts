import MiniSearch from "minisearch";
import { unique } from "../../core/collections.js";
import { contentStems, mentions } from "../../core/words.js";
import { type Catalog, type Document, joinNeighbours, type Table, type Term } from "../catalog.js";

/** The share of a table's score that passes to the tables that it joins. */
const NEIGHBOUR_SHARE = 0.4;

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
  readonly #byName: ReadonlyMap<string, Table>;
  readonly #neighbours: ReadonlyMap<string, readonly string[]>;
  readonly #tables: MiniSearch<Indexed>;
  readonly #terms: MiniSearch<Indexed>;
  readonly #documents: MiniSearch<Indexed>;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
    this.#byName = new Map(catalog.tables.map((table) => [table.name, table]));
    this.#neighbours = joinNeighbours(catalog.tables);
    this.#tables = index(
      { name: 4, columns: 1.5, text: 1 },
      catalog.tables.map((table) => ({
        name: table.name,
        columns: table.columns.map(({ name }) => name).join(" "),
        text: [table, ...table.columns].flatMap(({ description, terms }) => [description, ...terms]).join(" "),
      })),
    );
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
    const found = this.#terms.search(question).flatMap(({ id }) => this.#catalog.terms[id] ?? []);
    const named = found.filter(({ name }) => mentions(question, name));
    return { named, related: found.filter((term) => !named.includes(term)) };
  }

  documents(question: string): Document[] {
    return this.#documents.search(question).flatMap(({ id }) => this.#catalog.documents[id] ?? []);
  }

  /** Tables that match the words, then the tables up to two joins away, which hold lookups and bridges. */
  tables(text: string, most: number): Table[] {
    const scores = new Map<string, number>();
    let reached = this.#tables
      .search(text)
      .slice(0, most)
      .map(({ id, score }) => ({ name: this.#catalog.tables[id]?.name ?? "", score }));
    for (let hop = 0; hop <= 2; hop++) {
      for (const { name, score } of reached) scores.set(name, (scores.get(name) ?? 0) + score);
      reached = reached
        .flatMap(({ name, score }) =>
          unique(this.#neighbours.get(name) ?? []).map((next) => ({
            name: next,
            score: score * NEIGHBOUR_SHARE,
            from: name,
          })),
        )
        .filter(({ name, from }) => name !== from && (hop === 0 || !scores.has(name)))
        .sort((a, b) => b.score - a.score)
        .slice(0, most * 4);
    }
    return [...scores].sort((a, b) => b[1] - a[1]).flatMap(([name]) => this.#byName.get(name) ?? []);
  }
}
