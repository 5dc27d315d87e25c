import { groupBy, unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import type { Dialect } from "../../core/schema.js";
import { estimateTokens } from "../../core/usage.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Quoting } from "../../sql/quoting.js";
import type { Catalog, Document, Table, Term } from "../catalog.js";
import { withDeclared } from "../declared.js";
import { renderDocument, renderTable, renderTerm } from "./render.js";
import { CatalogSearch } from "./search.js";
import { TokenBudget } from "./token-budget.js";
import { trimTable } from "./trim-table.js";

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
  /** With a cap, a catalog of more tables gives only its best matches. */
  readonly tables?: number | undefined;
}

interface Rendered {
  readonly text: string;
  readonly tokens: number;
  terms?: readonly string[];
}

/** Tables may not use this share of the budget while there are terms or documents to add. */
const PROSE_SHARE = 0.25;
/** The best matches, which get their terms and documents before any other table gets room. */
const LEADING = 15;

/** A context while it is being put together. Tables are in the order of their rank, by their place in the catalog. */
interface Chosen {
  readonly room: TokenBudget;
  readonly tables: Map<number, Table>;
  readonly terms: Set<Term>;
  readonly documents: Set<Document>;
}

/** The best of each ranking, then the second best of each, and so on. */
function inTurns(rankings: readonly (readonly number[])[]): number[] {
  const ranked = rankings.flatMap((places) => places.map((place, rank) => ({ place, rank })));
  return unique(ranked.sort((a, b) => a.rank - b.rank).map(({ place }) => place));
}

/** Picks what a question needs. Indexing is the costly part, so one builder serves a whole run. */
export class ContextBuilder {
  readonly #catalog: Catalog;
  readonly #search: CatalogSearch;
  readonly #budget: ContextBudget;
  readonly #quote: Quoting;
  readonly #documentsOn: ReadonlyMap<string, readonly { readonly place: number; readonly document: Document }[]>;
  readonly #termsNamed: ReadonlyMap<string, readonly { readonly place: number; readonly term: Term }[]>;
  readonly #rendered: WeakMap<Table, Rendered>;
  /** Each table's tokens, by its place. */
  readonly #sizes: readonly number[];
  readonly #size: number;
  readonly #smallest: number;

  /** `like` is a builder for the same dialect. The tables that its catalog shares with this one are not rendered again. */
  constructor(stored: Catalog, budget: ContextBudget, dialect: Dialect, like?: ContextBuilder) {
    this.#rendered = like ? like.#rendered : new WeakMap();
    const catalog = withDeclared(stored);
    this.#catalog = catalog;
    this.#search = new CatalogSearch(catalog);
    this.#budget = budget;
    this.#quote = DIALECTS[dialect].quote;
    this.#sizes = catalog.tables.map((table) => this.#render(table).tokens);
    this.#size = this.#sizes.reduce((sum, size) => sum + size, 0);
    this.#smallest = this.#sizes.reduce((least, size) => Math.min(least, size), this.#size);
    const links = catalog.documents.flatMap((document, place) =>
      document.tables.map((table) => ({ table, place, document })),
    );
    this.#documentsOn = groupBy(links, ({ table }) => table);
    this.#termsNamed = groupBy(
      catalog.terms.map((term, place) => ({ place, term })),
      ({ term }) => term.name,
    );
  }

  /** `earlier` has what was said before it in a conversation, oldest first. */
  build(latest: string, earlier: readonly string[] = []): Context {
    const question = [latest, ...earlier].join("\n");
    const { tokens, tables: cap } = this.#budget;
    const room = new TokenBudget(tokens);
    const { named, related } = this.#search.terms(question);
    const terms = named.filter((term) => room.take(renderTerm(term)));
    const chosen: Chosen = { room, tables: new Map(), terms: new Set(terms), documents: new Set() };
    // A term's definition names the tables and columns that its question does not.
    const needs = [question, ...terms.map(({ definition }) => definition)].join(" ");
    const matching = this.#search.documents(question);

    const { length } = this.#sizes;
    const most = cap ?? LEADING;
    // No more matches are ranked than would fit at the usual size.
    const rank = (text: string): number[] =>
      this.#search.tables(text, most, cap ?? Math.max(most, Math.ceil((tokens * length) / this.#size)));
    // Each turn is ranked alone too, so that a wordy one cannot crowd out the tables of another.
    const found = earlier.length > 0 ? inTurns([needs, ...earlier.toReversed(), latest].map(rank)) : rank(needs);
    const first = length <= most || found.length === 0 ? this.#catalog.tables.slice(0, most).keys() : [];
    const leading = [...new Set([...found, ...first])].slice(0, most);
    room.without(matching.length + related.length > 0 ? tokens * PROSE_SHARE : 0, () => {
      for (const place of leading) this.#addLeading(chosen, place, needs);
    });
    this.#addProse(chosen, matching, related);

    // Words miss tables that a model would know to use, so all the others that fit follow the matches.
    const fill = (): void => {
      for (const place of cap === undefined ? [...leading, ...found] : leading) this.#addWhole(chosen, place);
      for (let place = 0; cap === undefined && place < length && room.left >= this.#smallest; place++)
        if ((this.#sizes[place] as number) <= room.left) this.#addWhole(chosen, place);
    };
    const given = [...chosen.tables.values()].reduce((sum, table) => sum + this.#render(table).tokens, 0);
    room.without(this.#size - given <= room.left ? 0 : room.left * PROSE_SHARE, fill);
    this.#addProse(chosen, matching, related);
    fill();
    return this.#finish(chosen);
  }

  #addLeading({ room, tables }: Chosen, place: number, needs: string): void {
    const whole = this.#catalog.tables[place] as Table;
    // One very wide table may not crowd out all the others.
    const share = this.#sizes.length > 1 ? this.#budget.tokens / 2 : this.#budget.tokens;
    const most = Math.min(room.left, share);
    const table = this.#render(whole).tokens <= most ? whole : trimTable(whole, needs, most, this.#quote);
    if (table && room.spend(this.#render(table).tokens)) tables.set(place, table);
  }

  /** The table, or the columns that were trimmed from it, if there is room for all. */
  #addWhole({ room, tables }: Chosen, place: number): void {
    const part = tables.get(place);
    if (room.spend((this.#sizes[place] as number) - (part ? this.#render(part).tokens : 0)))
      tables.set(place, this.#catalog.tables[place] as Table);
  }

  /** The documents and terms that match the question or belong to the tables so far. */
  #addProse({ room, terms, documents, ...chosen }: Chosen, matching: Document[], related: Term[]): void {
    const tables = [...chosen.tables.values()];
    const byPlace = (a: { place: number }, b: { place: number }): number => a.place - b.place;
    const onTables = tables.flatMap(({ name }) => this.#documentsOn.get(name) ?? []).sort(byPlace);
    const attached = new Set(onTables.map(({ document }) => document));
    for (const item of [...matching.filter((match) => attached.has(match)), ...matching.slice(0, 3), ...attached])
      if (!documents.has(item) && room.take(renderDocument(item))) documents.add(item);
    const linked = unique(tables.flatMap((table) => this.#termsOf(table))).flatMap(
      (name) => this.#termsNamed.get(name) ?? [],
    );
    for (const item of [...related.slice(0, 3), ...linked.sort(byPlace).map(({ term }) => term)])
      if (!terms.has(item) && room.take(renderTerm(item))) terms.add(item);
  }

  #finish({ tables, terms, documents }: Chosen): Context {
    const catalog = { tables: [...tables.values()], documents: [...documents], terms: [...terms] };
    const text = [
      // In the catalog's order, questions with the same tables share a prompt's start, which a model's server caches.
      ...[...tables].sort(([a], [b]) => a - b).map(([, table]) => this.#render(table).text),
      catalog.terms.map(renderTerm).join("\n"),
      catalog.documents.map(renderDocument).join("\n"),
    ]
      .filter(Boolean)
      .join("\n\n");
    return { catalog, text, id: contextId(text) };
  }

  /** Those linked to it or to its columns. */
  #termsOf(table: Table): readonly string[] {
    const rendered = this.#render(table);
    rendered.terms ??= [table, ...table.columns].flatMap((item) => item.terms);
    return rendered.terms;
  }

  #render(table: Table): Rendered {
    let rendered = this.#rendered.get(table);
    if (!rendered) {
      const text = renderTable(table, this.#quote);
      rendered = { text, tokens: estimateTokens(`${text}\n\n`) };
      this.#rendered.set(table, rendered);
    }
    return rendered;
  }
}
