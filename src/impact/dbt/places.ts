import type { Catalog, Table } from "../../catalog/catalog.js";
import { dbtEntries } from "../../catalog/dbt/dbt-entries.js";
import { nameOf } from "../../catalog/dbt/shapes.js";
import type { Entry } from "../../catalog/import/entry.js";
import { assetsIn, matchTables } from "../../catalog/import/match-tables.js";
import type { AssetGraph, Dataset } from "../../catalog/lineage/graph.js";
import { bareNode, type Node } from "../../catalog/lineage/node.js";
import { groupBy, unique } from "../../core/collections.js";
import { findNamed, sameName, tableName } from "../../core/names.js";
import { aliasOf } from "./build.js";
import { onBoth, type Pair, SIDES, type Sides } from "./compare/pairs.js";
import type { Tables } from "./compare/tables.js";

/** Where a dbt project's tables are in the catalog, which may have none of them. */
export class Places {
  /** The catalog, with each table and column of the base build that it lacks. */
  readonly catalog: Catalog;
  /** The builds' own assets, by dbt's id for a table and by URN for an exposure. */
  readonly #nodes: ReadonlyMap<string, Node>;
  readonly #names = new Map<Pair, string>();
  readonly #byAlias: ReadonlyMap<string, readonly Pair[]>;
  readonly #graph: AssetGraph;
  readonly #found = new Map<Pair, Promise<Dataset[]>>();

  constructor(tables: Tables, catalog: Catalog, graph: AssetGraph) {
    const { builds, pairs } = tables;
    const entries: Sides<Entry[]> = onBoth((side) => dbtEntries(builds[side].manifest, builds[side].catalog));
    const nodes = SIDES.flatMap((side) => entries[side]).flatMap(
      (entry) => (entry.about === "node" && entry.node) || [],
    );
    this.#nodes = new Map(nodes.toReversed().map((node) => [node.dbtId ?? node.urn, node]));
    this.#byAlias = groupBy(pairs, ({ either }) => aliasOf(either).toLowerCase());
    this.#graph = graph;
    const matched = matchTables(entries.before, catalog, builds.before.schema);
    const tagged = groupBy(
      SIDES.flatMap((side) => assetsIn(entries[side])),
      ({ table, column }) => `${table}\0${column?.toLowerCase()}`,
    );
    const all = new Map(catalog.tables.map((table) => [table.name, table]));
    for (const pair of pairs) {
      const { either: node } = pair;
      const isAtHome = node.schema === builds[pair.before ? "before" : "after"].schema;
      const own = pair.before && matched.get(nameOf(node));
      const name = own?.name ?? (isAtHome ? tableName([aliasOf(node)]) : nameOf(node));
      const tagsOf = (column?: string): string[] =>
        SIDES.flatMap(
          (side) => (pair[side] && tagged.get(`${nameOf(pair[side])}\0${column?.toLowerCase()}`)) || [],
        ).flatMap(({ tags = [] }) => tags);
      const table: Table = own || all.get(name) || { ...BARE_TABLE, name };
      const lacked = SIDES.flatMap((side) => tables.columnsOf(pair, side)).filter(
        (one) => !findNamed(table.columns, one),
      );
      const columns = [...table.columns, ...unique(lacked).map((one) => ({ ...BARE_COLUMN, name: one }))];
      this.#names.set(pair, name);
      all.set(name, {
        ...{ ...table, kind: "table", tags: unique([...table.tags, ...tagsOf()]) },
        columns: columns.map((column) => ({ ...column, tags: unique([...column.tags, ...tagsOf(column.name)]) })),
      });
    }
    this.catalog = { ...catalog, tables: [...all.values()] };
  }

  nameOf(pair: Pair): string {
    return this.#names.get(pair) ?? "";
  }

  exposure(urn: string): Node | undefined {
    return this.#nodes.get(urn);
  }

  /** The catalog's own datasets for it: its table first, and then its dbt node. */
  inCatalog(pair: Pair): Promise<Dataset[]> {
    const find = async (): Promise<Dataset[]> => {
      const named = pair.before ? await this.#graph.named(aliasOf(pair.before).toLowerCase()) : [];
      const own = named.filter(({ table }) => table !== null && sameName(table, this.nameOf(pair)));
      return unique([...own, ...named.filter(({ dbtId }) => dbtId === pair.either.id)]);
    };
    const found = this.#found.get(pair) ?? find();
    this.#found.set(pair, found);
    return found;
  }

  /** As the catalog has it or else as the builds do, with the owners and tags of both. */
  async datasetOf(pair: Pair): Promise<Dataset> {
    const { assertions: _, links: __, ...node } = this.#nodes.get(pair.either.id) ?? bareNode(pair.either.id);
    const all = [...(await this.inCatalog(pair)), node];
    const [owners, tags] = [unique(all.flatMap((one) => one.owners)), unique(all.flatMap((one) => one.tags))];
    return { ...(all[0] ?? node), owners, tags, table: this.nameOf(pair), dbtId: pair.either.id };
  }

  /** The catalog's lineage without the project's own assets, of which the builds know better. */
  beyond(): Pick<AssetGraph, "neighbours"> {
    const graph = this.#graph;
    const isOwn = async ({ urn, name, dbtId }: Pick<Node, "urn" | "name" | "dbtId">): Promise<boolean> => {
      const namesakes = this.#byAlias.get(name.split(".").at(-1)?.toLowerCase() ?? "") ?? [];
      const twins = (await Promise.all(namesakes.map((pair) => this.inCatalog(pair)))).flat();
      return this.#nodes.has(dbtId ?? urn) || twins.some((one) => one.urn === urn);
    };
    const neighbours: AssetGraph["neighbours"] = async (...asked) => {
      const { found, more } = await graph.neighbours(...asked);
      const own = await Promise.all(found.map(({ asset }) => isOwn(asset)));
      return { found: found.filter((_, i) => !own[i]), more };
    };
    return { neighbours };
  }
}

const BARE_COLUMN = { type: "", description: "", tags: [], terms: [] };
const BARE_TABLE: Omit<Table, "name"> = {
  ...{ kind: "table", description: "", columns: [], primaryKey: [], foreignKeys: [] },
  ...{ owners: [], tags: [], terms: [] },
};
