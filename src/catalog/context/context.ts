import { groupBy, unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { type Dialect, isKey } from "../../core/schema.js";
import { estimateTokens } from "../../core/usage.js";
import { contentStems } from "../../core/words.js";
import { QUOTING, type Quoting } from "../../sql/quote.js";
import type { Catalog, Column, Document, Table, Term } from "../catalog.js";
import { renderColumn, renderDocument, renderTable, renderTableHead, renderTerm } from "./render.js";
import { CatalogSearch } from "./search.js";

/** The part of the catalog that an agent is given for one question: as data, and as the text that a model reads. */
export interface Context {
  readonly catalog: Catalog;
  readonly text: string;
  readonly id: string;
}

export function contextId(text: string): string {
  return fingerprint(text).slice(0, 32);
}

export interface ContextBudget {
  readonly tokens: number;
  readonly tables: number;
}

interface Rendered {
  readonly text: string;
  readonly tokens: number;
  /** Those linked to it or to its columns. */
  readonly terms: readonly string[];
}

/** Tables may not use this share of the budget while there are terms or documents to add. */
const PROSE_SHARE = 0.25;

/** Picks what a question needs. Indexing is the costly part, so one builder serves a whole run. */
export class ContextBuilder {
  readonly #catalog: Catalog;
  readonly #search: CatalogSearch;
  readonly #budget: ContextBudget;
  readonly #quote: Quoting;
  readonly #places: ReadonlyMap<string, number>;
  readonly #documentsOn: ReadonlyMap<string, readonly { readonly place: number; readonly document: Document }[]>;
  readonly #termsNamed: ReadonlyMap<string, readonly { readonly place: number; readonly term: Term }[]>;
  readonly #rendered = new WeakMap<Table, Rendered>();

  constructor(catalog: Catalog, budget: ContextBudget, dialect: Dialect) {
    this.#catalog = catalog;
    this.#search = new CatalogSearch(catalog);
    this.#budget = budget;
    this.#quote = QUOTING[dialect];
    this.#places = new Map(catalog.tables.map(({ name }, place) => [name, place]));
    const links = catalog.documents.flatMap((document, place) =>
      document.tables.map((table) => ({ table, place, document })),
    );
    this.#documentsOn = groupBy(links, ({ table }) => table);
    this.#termsNamed = groupBy(
      catalog.terms.map((term, place) => ({ place, term })),
      ({ term }) => term.name,
    );
  }

  build(question: string): Context {
    const room = new Room(this.#budget.tokens);
    const { named, related } = this.#search.terms(question);
    const terms = named.filter((term) => room.take(renderTerm(term)));
    // A term's definition names the tables and columns that its question does not.
    const needs = [question, ...terms.map(({ definition }) => definition)].join(" ");
    const matching = this.#search.documents(question);

    const all = this.#catalog.tables;
    const found = this.#search.tables(needs, this.#budget.tables);
    // Words miss tables that a model would know to use, so a catalog that is small enough is given whole.
    const ranked = unique([
      ...found,
      ...(all.length <= this.#budget.tables || found.length === 0 ? all.slice(0, this.#budget.tables) : []),
    ]);
    const reserve = matching.length + related.length > 0 ? this.#budget.tokens * PROSE_SHARE : 0;
    const tables = room.without(reserve, () =>
      ranked.slice(0, this.#budget.tables).flatMap((table) => this.#fit(table, needs, room) ?? []),
    );

    const byPlace = (a: { place: number }, b: { place: number }): number => a.place - b.place;
    const linked = unique(tables.flatMap((table) => this.#render(table).terms)).flatMap(
      (name) => this.#termsNamed.get(name) ?? [],
    );
    const attached = unique(
      tables
        .flatMap(({ name }) => this.#documentsOn.get(name) ?? [])
        .sort(byPlace)
        .map(({ document }) => document),
    );
    const documents = unique([
      ...matching.filter((item) => attached.includes(item)),
      ...matching.slice(0, 3),
      ...attached,
    ]);
    const moreTerms = unique([...related.slice(0, 3), ...linked.sort(byPlace).map(({ term }) => term)]);
    const catalog = {
      tables,
      documents: documents.filter((document) => room.take(renderDocument(document))),
      terms: [...terms, ...moreTerms.filter((term) => !terms.includes(term) && room.take(renderTerm(term)))],
    };
    // In the catalog's order, questions with the same tables share a prompt's start, which a model's server caches.
    const inOrder = tables.toSorted((a, b) => (this.#places.get(a.name) ?? 0) - (this.#places.get(b.name) ?? 0));
    const text = [
      ...inOrder.map((table) => this.#render(table).text),
      catalog.terms.map(renderTerm).join("\n"),
      catalog.documents.map(renderDocument).join("\n"),
    ]
      .filter(Boolean)
      .join("\n\n");
    return { catalog, text, id: contextId(text) };
  }

  #render(table: Table): Rendered {
    let rendered = this.#rendered.get(table);
    if (!rendered) {
      const text = renderTable(table, this.#quote);
      rendered = {
        text,
        tokens: estimateTokens(`${text}\n\n`),
        terms: [table, ...table.columns].flatMap(({ terms }) => terms),
      };
      this.#rendered.set(table, rendered);
    }
    return rendered;
  }

  /** The table, or as much as fits: its keys and the columns that the question names come first. No line is cut. */
  #fit(table: Table, needs: string, room: Room): Table | undefined {
    // One very wide table may not crowd out all the others.
    const share = this.#catalog.tables.length > 1 ? this.#budget.tokens / 2 : this.#budget.tokens;
    return room.without(Math.max(0, room.left - share), () => {
      if (room.spend(this.#render(table).tokens)) return table;
      const head = renderTableHead(table, this.#quote);
      const line = (column: Column): string => renderColumn(table, column, this.#quote);
      const wanted = new Set(contentStems(needs));
      const hits = (text: string): number => contentStems(text).filter((word) => wanted.has(word)).length;
      const [first, ...rest] = table.columns
        .map((column) => ({
          column,
          score: hits(column.name) * 3 + hits(column.description) + (isKey(table, column.name) ? 4 : 0),
        }))
        .sort((a, b) => b.score - a.score)
        .map(({ column }) => column);
      if (!first || !room.take(`${head}\n${line(first)}\n`)) return undefined;
      const kept = new Set([first, ...rest.filter((column) => room.take(line(column)))]);
      return { ...table, columns: table.columns.filter((column) => kept.has(column)) };
    });
  }
}

/** What is left of a token budget. */
class Room {
  constructor(public left: number) {}

  take(text: string): boolean {
    return this.spend(estimateTokens(`${text}\n`));
  }

  spend(tokens: number): boolean {
    if (tokens > this.left) return false;
    this.left -= tokens;
    return true;
  }

  /** Does the work with some tokens held back. */
  without<T>(tokens: number, work: () => T): T {
    this.left -= tokens;
    const result = work();
    this.left += tokens;
    return result;
  }
}
