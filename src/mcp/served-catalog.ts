import MiniSearch from "minisearch";
import type { Catalog, Related, Table } from "../catalog/catalog.js";
import type { Location } from "../catalog/datahub/location.js";
import { InputError } from "../core/errors.js";
import { findNamed } from "../core/names.js";
import { contentStems } from "../core/words.js";
import { type Served, serve } from "./entities.js";
import { parseFilter } from "./filter.js";

export type CurrentCatalog = () => Promise<ServedCatalog>;

/** One state of a catalog, indexed for the MCP tools. */
export class ServedCatalog {
  readonly #all: readonly Served[];
  readonly #byUrn: ReadonlyMap<string, Served>;
  #index: MiniSearch<Served> | undefined;

  constructor(
    catalog: Catalog,
    location: Location,
    readonly related: (table: string) => Promise<Related>,
  ) {
    this.#all = serve(catalog, location);
    this.#byUrn = new Map(this.#all.map((item) => [item.urn, item]));
  }

  find(urn: string): Served | undefined {
    return this.#byUrn.get(urn.trim());
  }

  table(urn: string): Table {
    const table = this.find(urn)?.table;
    if (!table) throw new InputError("not_found", `Entity ${urn} not found`);
    return table;
  }

  urnOfTable(name: string): string | undefined {
    const tables = this.#all.flatMap(({ table, urn }) => (table ? { name: table.name, urn } : []));
    return findNamed(tables, name)?.urn;
  }

  /** Any of the words may match, and the best matches come first. Of the `/q` syntax, only the words are used. */
  search(query: string, filter: string | null | undefined): Served[] {
    const test = parseFilter(filter ?? "");
    const text = query
      .replace(/^\/q /, "")
      .replace(/\b\w+:(?!\/)/g, " ")
      .trim();
    if (text === "" || text === "*") return this.#all.filter(({ facets }) => test(facets));
    if (!this.#index) {
      this.#index = new MiniSearch<Served>({ idField: "urn", fields: ["name", "text"], tokenize: contentStems });
      this.#index.addAll([...this.#byUrn.values()]);
    }
    const hits = this.#index.search(text, { boost: { name: 4 }, prefix: text.includes("*") });
    return hits.flatMap(({ id }) => this.find(id) ?? []).filter(({ facets }) => test(facets));
  }
}
