import { groupBy, unique } from "../../core/collections.js";
import { findNamed, sameName, tablePath } from "../../core/names.js";
import type { Catalog, SavedQuery } from "../contents.js";
import { datasetUrn, parseDatasetUrn } from "../datahub/urns.js";
import { assemble, type Change, changeOf, type FactKind, factId, factKey } from "../facts.js";
import type {
  Asset,
  AssetGraph,
  Attachments,
  Dataset,
  DecisionRecord,
  Direction,
  Neighbours,
} from "../lineage/graph.js";
import { bareNode, type Link, type Node } from "../lineage/node.js";
import type { ViewLineage } from "../lineage/views.js";
import { isRecordTitle } from "../records.js";
import type { StoredFact } from "./fact-rows.js";

interface GraphSource {
  readonly facts: readonly StoredFact[];
  readonly nodes: readonly Node[];
  readonly views: readonly ViewLineage[];
  readonly queries: readonly SavedQuery[];
  /** The warehouse's. Undefined where there is none. */
  readonly platform: string | undefined;
}

/** The assets that imports brought, and one more for each of the catalog's tables that none of them stands for. */
export class EmbeddedGraph implements AssetGraph {
  readonly #catalog: Catalog;
  readonly #queries: readonly SavedQuery[];
  readonly #nodes: ReadonlyMap<string, Node>;
  readonly #views: ReadonlySet<string>;
  readonly #links: Readonly<Record<Direction, ReadonlyMap<string, readonly Link[]>>>;

  constructor({ facts, nodes, views, queries, platform }: GraphSource) {
    this.#catalog = assemble(facts);
    this.#queries = queries;
    const tables = new Map(this.#catalog.tables.map((table) => [table.name, table]));
    const about = groupBy(facts, ({ kind, table, column }) => factId({ kind, table, column, name: null }));
    const factsOn = (kind: FactKind, table?: string): StoredFact[] => about.get(factId(factKey(kind, { table }))) ?? [];
    const imported = nodes.map((node): Node => {
      const table = tables.get(node.table ?? "");
      const approved = (kind: FactKind): string[] =>
        factsOn(kind, table?.name).flatMap(({ source, value }) => (source === "proposal" ? value : []));
      // A catalog with no warehouse makes one table of a name that several platforms have. Their owners are not each other's.
      const from = platform === undefined ? { owners: approved("owner"), tags: approved("tag"), terms: [] } : table;
      return {
        ...node,
        table: table?.name ?? null,
        owners: unique([...node.owners, ...(from?.owners ?? [])]),
        tags: unique([...node.tags, ...(from?.tags ?? [])]),
        terms: unique([...node.terms, ...(from?.terms ?? [])]),
        // The warehouse knows better than an export which columns there are today.
        columns: table && (platform !== undefined || node.columns.length === 0) ? table.columns : node.columns,
      };
    });
    // Where a table also has a node on dbt's platform, the one on the warehouse's stands for it.
    const ownLast = imported.toSorted((a, b) => Number(a.platform === platform) - Number(b.platform === platform));
    const standing = new Map(ownLast.flatMap(({ table, urn }) => (table === null ? [] : [[table, urn]])));
    const urnOf = (table: string): string =>
      standing.get(table) ??
      datasetUrn({ platform: platform ?? "metamend", path: tablePath(table), environment: "PROD" });
    const plain = this.#catalog.tables.flatMap(({ name: table, owners, tags, terms, columns }): Node | [] => {
      const links = factsOn("upstream", table).map(({ value }) => ({ from: urnOf(value), to: urnOf(table) }));
      return standing.has(table) ? [] : { ...bareNode(urnOf(table)), table, owners, tags, terms, columns, links };
    });
    this.#nodes = new Map([...plain, ...imported].map((node) => [node.urn, node]));
    this.#views = new Set(views.map(({ view }) => urnOf(view)));
    // A table has gained a column since its readers' lineage was derived, so that lineage is no longer whole.
    const grown = new Set(
      nodes.flatMap(({ urn, table, columns }) =>
        columns.length > 0 && tables.get(table ?? "")?.columns.some(({ name }) => !findNamed(columns, name)) ? urn : [],
      ),
    );
    const links = [
      ...[...this.#nodes.values()]
        .flatMap((node) => node.links)
        .map((link) => (link.exact && grown.has(link.from) ? { ...link, exact: false } : link)),
      ...views
        .flatMap((view) => view.links ?? [])
        .map((link) => ({ ...link, from: urnOf(link.from), to: urnOf(link.to) })),
    ];
    const whole = links.filter(({ fromColumn, toColumn }) => toColumn || !fromColumn);
    this.#links = {
      downstream: groupBy(links, ({ from, fromColumn }) => keyOf(from, fromColumn)),
      upstream: groupBy(whole, ({ to, toColumn }) => keyOf(to, toColumn)),
    };
  }

  async named(last: string): Promise<Dataset[]> {
    return [...this.#nodes.values()]
      .filter(({ urn, table }) =>
        [parseDatasetUrn(urn)?.path.at(-1), tablePath(table ?? "").at(-1)].some((name) => name && sameName(name, last)),
      )
      .map((node) => ({
        ...assetOf(node),
        table: node.table,
        siblings: node.siblings,
        columns: node.columns.map(({ name, type }) => ({ name, type })),
      }));
  }

  async neighbours(urn: string, column: string | null, direction: Direction, most: number): Promise<Neighbours> {
    const links = this.#links[direction].get(keyOf(urn, column ?? undefined)) ?? [];
    const down = direction === "downstream";
    const all = [...groupBy(links, ({ from, to }) => (down ? to : from))];
    const found = all.slice(0, most).map(([other, same]) => ({
      asset: assetOf(this.#nodes.get(other) ?? bareNode(other)),
      columns: unique(same.flatMap(({ fromColumn, toColumn }) => (down ? toColumn : fromColumn) ?? [])),
      ...(down && same.some(({ exact }) => exact) && { exact: true }),
      ...(down && same.every(({ starred }) => starred) && { starred: true }),
      ...(down && same.some(({ rows }) => rows) && { rows: true }),
      ...(down && same.every(({ idle }) => idle) && { idle: true }),
      allColumns: this.#nodes.get(other)?.columns.map(({ name }) => name) ?? [],
      ...(this.#views.has(other) && { isView: true }),
    }));
    return { found, more: all.length > most };
  }

  async attachments({ urn, table, siblings }: Dataset): Promise<Attachments> {
    return {
      queries: this.#queries.flatMap(({ name, sql, table: own }) => (own === table ? { name, sql } : [])),
      assertions: [urn, ...siblings].flatMap((one) => this.assertions(one)),
    };
  }

  assertions(urn: string): Attachments["assertions"] {
    return this.#nodes.get(urn)?.assertions ?? [];
  }

  async records({ urn, siblings, table }: Dataset): Promise<DecisionRecord[]> {
    const urns = [urn, ...siblings];
    return this.#catalog.documents
      .filter(({ title }) => isRecordTitle(title))
      .filter(({ text, tables }) => tables.includes(table ?? "") || urns.some((one) => text.includes(one)))
      .map(({ title, text }) => ({ urn: null, title, text }));
  }

  recording(...[{ title, text }, sources, related]: Parameters<AssetGraph["recording"]>): Change {
    const assets = unique([...sources.map(({ urn }) => urn), ...related.assets]);
    const tables = unique(assets.flatMap((urn) => this.#nodes.get(urn)?.table ?? []));
    const change = changeOf(factKey("document", { name: title }), null, text);
    return { ...change, related: { assets, documents: [], tables } };
  }

  /** There is no list of tags here, so one exists once something has it, or once the user names it. */
  async tagging({ table }: Dataset, tag: string, chosen: boolean): Promise<Change | undefined> {
    const exists = chosen || this.#catalog.tables.some(({ tags }) => tags.includes(tag));
    return exists && table !== null ? changeOf(factKey("tag", { table, name: tag }), null, tag) : undefined;
  }
}

/** Tools respell a column as it goes downstream, often only in its case. */
function keyOf(urn: string, column: string | undefined): string {
  return JSON.stringify([urn, column?.toLowerCase()]);
}

function assetOf({ urn, name, kind, platform, owners, tags, terms, dbtId }: Node): Asset {
  return { urn, name, kind, platform, owners, tags, terms, dbtId };
}
