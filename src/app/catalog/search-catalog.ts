import type { Catalog, Document, Table, Term } from "../../catalog/catalog.js";
import { literally } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import type { Piece } from "../../reports/word-diff.js";

const MOST_WORDS = 12;
/** Of an excerpt, and of what stands in it before the first word that was found. */
const [LENGTH, LEAD] = [160, 50];

/** A place where some of the words stand. */
export interface Match {
  /** Such as "description" or "tag". */
  readonly field: string;
  readonly column: string | null;
  readonly text: string;
}

export interface Found<T> {
  readonly item: T;
  /** Those with the most words first. Its own name is not among them. */
  readonly matches: readonly Match[];
}

/** Finds what has every word of a search, in any order and in any of its fields. With no words, that is everything. */
export class CatalogSearch {
  readonly #words: readonly RegExp[];

  constructor(search: string) {
    const typed = unique(search.toLowerCase().match(/[^\s,"“”]+/g) ?? []).slice(0, MOST_WORDS);
    this.#words = typed.map((word) => new RegExp(literally(word).replace(/(?<=\p{L}{3}[^s])s$/u, "s?"), "iu"));
  }

  in({
    tables,
    terms,
    documents,
  }: Catalog): Record<"tables", Found<Table>[]> &
    Record<"terms", Found<Term>[]> &
    Record<"documents", Found<Document>[]> {
    const own = (field: string, text: string): Match[] => [{ field, column: null, text }];
    return {
      tables: this.#among(tables, ({ name }) => name, fieldsOf),
      terms: this.#among(
        terms,
        ({ name }) => name,
        ({ definition }) => own("definition", definition),
      ),
      documents: this.#among(
        documents,
        ({ title }) => title,
        ({ text }) => own("text", text),
      ),
    };
  }

  /** The part of a text around the first word that it has, with each word marked. */
  excerpt(text: string): Piece[] {
    const any = new RegExp(`(${this.#words.map(({ source }) => source).join("|") || "(?!)"})`, "iu");
    const first = text.search(any);
    const from = text.length > LENGTH && first > LEAD ? text.lastIndexOf(" ", first - LEAD) + 1 : 0;
    const start = first - from > LENGTH - LEAD ? first - LEAD : from;
    const part = `${start > 0 ? "…" : ""}${text.slice(start, start + LENGTH)}${start + LENGTH < text.length ? "…" : ""}`;
    return part.split(any).map((piece, i) => ({ text: piece, mark: i % 2 ? "found" : null }));
  }

  /** First those whose name has the words, then those that have most of them in one place. */
  #among<T>(items: readonly T[], nameOf: (item: T) => string, fields: (item: T) => Match[]): Found<T>[] {
    if (this.#words.length === 0) return items.map((item) => ({ item, matches: [] }));
    const hits = (text: string): number => this.#words.filter((word) => word.test(text)).length;
    const hitsIn = ({ column, text }: Match): number => hits(`${column ?? ""}\n${text}`);
    return items
      .flatMap((item) => {
        const name = nameOf(item);
        const matches = fields(item).filter(({ text }) => hits(text) > 0);
        if (hits([name, ...matches.map(({ text }) => text)].join("\n")) < this.#words.length) return [];
        matches.sort((a, b) => hitsIn(b) - hitsIn(a));
        return { item, matches, inName: hits(name), together: matches[0] ? hitsIn(matches[0]) : 0 };
      })
      .sort((a, b) => b.inName - a.inName || b.together - a.together);
  }
}

function fieldsOf(table: Table): Match[] {
  const each = (field: string, column: string | null, texts: readonly string[]): Match[] =>
    texts.map((text) => ({ field, column, text }));
  const written = (column: string | null, { description, tags, terms }: Table | Table["columns"][number]): Match[] => [
    ...each("description", column, [description]),
    ...each("tag", column, tags),
    ...each("term", column, terms),
  ];
  return [
    ...written(null, table),
    ...each("owner", null, table.owners),
    ...table.columns.flatMap((column) => [
      ...each("name", column.name, [column.name]),
      ...written(column.name, column),
    ]),
  ];
}
