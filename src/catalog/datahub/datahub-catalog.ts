import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { showUrl } from "../../io/net/http.js";
import type { Store } from "../../store/store.js";
import type { Capabilities } from "../capabilities.js";
import type { CatalogWriter, Related, Reversal } from "../catalog.js";
import type { CheckResults } from "../checks.js";
import type { Catalog, SavedQuery } from "../contents.js";
import type { Change } from "../facts.js";
import type { AssetGraph, Direction } from "../lineage/graph.js";
import { McpClient } from "./connection/mcp-client.js";
import { DataHubGraph } from "./datahub-graph.js";
import { tableNameOf } from "./location.js";
import { ASPECT_TOOL } from "./read/aspects.js";
import type { AssertionAccess } from "./read/assertions.js";
import { adviceFor, type Doubt, doubtsAbout } from "./read/doubts.js";
import { EntityReader } from "./read/entity-reader.js";
import type { Selection } from "./read/find-datasets.js";
import { type Hiding, hiddenText } from "./read/hidden-text.js";
import { type LocationChoice, locate } from "./read/locate.js";
import { toCatalog } from "./read/to-catalog.js";
import { namesByUrn, readView, type View } from "./read/view.js";
import { withChange } from "./write/overlay.js";
import { place } from "./write/placement.js";
import { planRoundTrip } from "./write/round-trip.js";
import { loadSent } from "./write/sent-texts.js";
import { Writer } from "./write/writer.js";

export interface DataHubOptions extends AssertionAccess, Selection {
  readonly readBackSeconds: number;
}

const MAX_RELATED = 100;

/** DataHub, through its official MCP server. Only the assertions of DataHub Core are read another way. */
export class DataHubCatalog implements CatalogWriter {
  readonly label: string;
  /** Reading all of DataHub for every request would be too slow. */
  readonly freshSeconds = 60;
  readonly advice: Capabilities["advice"];
  readonly #options: DataHubOptions;
  readonly #reader: EntityReader;
  readonly #writer: Writer;
  readonly #store: Store;
  /** From the latest `read`. Drafts are placed against it, and no read is ever answered from it. */
  #view: View | undefined;

  constructor(options: DataHubOptions, store: Store) {
    this.label = `DataHub at ${showUrl(options.url).replace(/\/$/, "")}`;
    this.advice = adviceFor(options.transport);
    this.#options = options;
    this.#reader = new EntityReader(new McpClient(options));
    this.#store = store;
    this.#writer = new Writer(this.#reader, store);
  }

  get location(): Selection {
    return this.#options;
  }

  async read(): Promise<Catalog> {
    return toCatalog(await this.#readView());
  }

  async related(table: string): Promise<Related> {
    const view = await this.#latestView();
    const { name: own, datasets = [] } = findNamed(view.tables, table) ?? {};
    const [urns, names] = [datasets.map(({ urn }) => urn), namesByUrn(view)];
    const neighbours = async (direction: Direction): Promise<string[]> => {
      const hops = await Promise.all(urns.map((urn) => this.#reader.lineage(urn, undefined, direction, MAX_RELATED)));
      const found = hops
        .flatMap(({ searchResults }) => searchResults)
        .map(({ entity: { urn } }) => names.get(urn) ?? tableNameOf(urn, view.location) ?? urn);
      return unique(found.map((name) => findNamed(view.tables, name)?.name ?? name)).filter((name) => name !== own);
    };
    const queries = await this.#reader.distinctQueries(urns);
    return { upstream: await neighbours("upstream"), downstream: await neighbours("downstream"), queries };
  }

  async graph(): Promise<AssetGraph> {
    return new DataHubGraph(this.#reader, this.location, await loadSent(this.#store));
  }

  async savedQueries(): Promise<SavedQuery[]> {
    const found: SavedQuery[] = [];
    for (const [urn, table] of namesByUrn(await this.#latestView()))
      found.push(...(await this.#reader.queries(urn)).map((query) => ({ table, ...query })));
    return unique(found, ({ name, sql }) => `${name}\0${sql}`);
  }

  async place(changes: readonly Change[]): Promise<Change[]> {
    return place(changes, await this.#latestView());
  }

  current(changes: readonly Change[]): Promise<(string | null)[]> {
    return this.#writer.current(changes);
  }

  async overlay(changes: readonly Change[]): Promise<Catalog> {
    return toCatalog(changes.reduce(withChange, await this.#latestView()));
  }

  reverse(changes: readonly Change[]): Promise<Reversal> {
    return this.#writer.reverse(changes);
  }

  checkWritable(changes: readonly Change[]): Promise<void> {
    return this.#writer.check(changes);
  }

  write(changes: readonly Change[]): Promise<{ conflicts: Change[] }> {
    return this.#writer.write(changes, this.#options.readBackSeconds);
  }

  close(): Promise<void> {
    return this.#reader.client.close();
  }

  locate(tables: readonly string[], choice: LocationChoice): ReturnType<typeof locate> {
    return locate(this.#reader, tables, choice, this.location.platform);
  }

  async doubts(): Promise<Doubt[]> {
    return doubtsAbout(await this.#latestView(), await this.#reader.client.offers(ASPECT_TOOL));
  }

  async assertions(): Promise<CheckResults> {
    const names = namesByUrn(await this.#latestView());
    return (await import("./read/assertions.js")).readAssertions(this.#reader.client, this.#options, names);
  }

  async hiddenText(): Promise<Hiding[]> {
    return hiddenText(await this.#latestView());
  }

  planRoundTrip(urn: string): ReturnType<typeof planRoundTrip> {
    return planRoundTrip(urn, this.#writer);
  }

  async #readView(): Promise<View> {
    this.#view = await readView(this.#reader, this.#options, await loadSent(this.#store));
    return this.#view;
  }

  async #latestView(): Promise<View> {
    return this.#view ?? this.#readView();
  }
}
