import { setTimeout as sleep } from "node:timers/promises";
import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { showUrl } from "../../io/net/http.js";
import type { Store } from "../../store/store.js";
import type { Catalog, CatalogWriter, Related, Reversal, SavedQuery } from "../catalog.js";
import type { CheckResults } from "../checks.js";
import type { Change } from "../facts.js";
import type { AssetGraph } from "../lineage/graph.js";
import { McpClient } from "./connection/mcp-client.js";
import { DataHubGraph } from "./datahub-graph.js";
import { tableNameOf } from "./location.js";
import { ASPECT_TOOL } from "./read/aspects.js";
import type { AssertionAccess } from "./read/assertions.js";
import { type Found, readCurrent } from "./read/current.js";
import { type Doubt, doubtsAbout } from "./read/doubts.js";
import { EntityReader } from "./read/entity-reader.js";
import type { Selection } from "./read/find-datasets.js";
import { type Hiding, hiddenText } from "./read/hidden-text.js";
import { toCatalog } from "./read/to-catalog.js";
import { namesByUrn, readView, type View } from "./read/view.js";
import { isBareTerm, lineage, savedQueries } from "./shapes.js";
import { viewAfter } from "./write/overlay.js";
import { place } from "./write/placement.js";
import { reverse } from "./write/reverse.js";
import { SentTexts } from "./write/sent-texts.js";
import { Writer } from "./write/writer.js";

export interface DataHubOptions extends AssertionAccess, Selection {
  readonly readBackSeconds: number;
}

/** The server's paging of lineage is broken, so one call asks for all that is wanted. */
const MAX_RELATED = 100;
/** Of one dataset, the newest first. */
const MAX_QUERIES = 1000;

/** DataHub, through its official MCP server. Only the assertions of DataHub Core are read another way. */
export class DataHubCatalog implements CatalogWriter {
  readonly label: string;
  readonly client: McpClient;
  readonly reader: EntityReader;
  readonly #options: DataHubOptions;
  readonly #log: SentTexts;
  /** From the latest `read`. Drafts are placed against it, and no read is ever answered from it. */
  #view: View | undefined;

  constructor(options: DataHubOptions, store: Store) {
    this.label = `DataHub at ${showUrl(options.url).replace(/\/$/, "")}`;
    this.client = new McpClient(options);
    this.reader = new EntityReader(this.client);
    this.#options = options;
    this.#log = new SentTexts(store);
  }

  async read(): Promise<Catalog> {
    return toCatalog(await this.#readView());
  }

  async related(table: string): Promise<Related> {
    const view = await this.#latestView();
    const siblings = findNamed(view.tables, table);
    const names = namesByUrn(view);
    const nameOf = ({ urn }: { urn: string }): string => names.get(urn) ?? tableNameOf(urn, view.location) ?? urn;
    const related = {
      upstream: [] as string[],
      downstream: [] as string[],
      queries: [] as Related["queries"][number][],
    };
    for (const { urn } of siblings?.datasets ?? []) {
      for (const direction of (await this.client.offers("get_lineage")) ? (["upstream", "downstream"] as const) : []) {
        const args = { urn, upstream: direction === "upstream", max_hops: 1, max_results: MAX_RELATED };
        const { searchResults } = (await this.client.call("get_lineage", args, lineage))[`${direction}s`];
        related[direction].push(...searchResults.map(nameOf));
      }
      related.queries.push(...(await this.#queriesOn(urn)).map(({ name, sql }) => ({ name, sql })));
    }
    const others = (all: string[]): string[] =>
      unique(all.map((name) => findNamed(view.tables, name)?.name ?? name)).filter((name) => name !== siblings?.name);
    return {
      upstream: others(related.upstream),
      downstream: others(related.downstream),
      queries: unique(related.queries, ({ sql }) => sql),
    };
  }

  async graph(): Promise<AssetGraph> {
    const { client, reader } = this;
    return new DataHubGraph({
      client,
      reader,
      location: this.#options,
      sent: await this.#log.all(),
      queriesOn: (urn) => this.#queriesOn(urn),
    });
  }

  async savedQueries(): Promise<SavedQuery[]> {
    const found: SavedQuery[] = [];
    for (const { name: table, datasets } of (await this.#latestView()).tables)
      for (const { urn } of datasets) found.push(...(await this.#queriesOn(urn)).map((query) => ({ table, ...query })));
    return unique(found, ({ name, sql }) => `${name}\0${sql}`);
  }

  async assertions(): Promise<CheckResults> {
    const names = namesByUrn(await this.#latestView());
    return (await import("./read/assertions.js")).readAssertions(this.client, this.#options, names);
  }

  async place(changes: readonly Change[]): Promise<Change[]> {
    return place(changes, await this.#latestView(), await this.client.offers("create_glossary_term"));
  }

  async current(changes: readonly Change[]): Promise<(string | null)[]> {
    return (await this.#find(changes)).map(({ value }) => value);
  }

  async overlay(changes: readonly Change[]): Promise<Catalog> {
    return toCatalog(viewAfter(await this.#latestView(), changes));
  }

  async reverse(changes: readonly Change[]): Promise<Reversal> {
    await new Writer(this.client, this.reader, this.#log).settle(changes);
    return reverse(changes, await this.#find(changes), await this.#log.all());
  }

  checkWritable(changes: readonly Change[]): Promise<void> {
    return new Writer(this.client, this.reader, this.#log).check(changes);
  }

  async write(changes: readonly Change[]): Promise<{ conflicts: Change[] }> {
    const writer = new Writer(this.client, this.reader, this.#log);
    await writer.settle(changes);
    // DataHub has no compare-and-set. Looking just before writing leaves only a moment open.
    const found = await this.#find(changes);
    const conflicts = changes.filter((change, i) => !isExpected(change, found[i]));
    if (conflicts.length > 0) return { conflicts };
    for (const [i, change] of changes.entries()) {
      const now = found[i];
      if (now && now.value !== change.after) await writer.send(change, now);
    }
    const deadline = performance.now() + this.#options.readBackSeconds * 1000;
    for (let pause = 200; performance.now() < deadline; pause = Math.min(pause * 2, 3000)) {
      if ((await this.current(changes)).every((value, i) => value === changes[i]?.after)) break;
      await sleep(Math.min(pause, Math.max(0, deadline - performance.now())));
    }
    return { conflicts: [] };
  }

  /** Metamend's edits that hide ingested text which has changed since. */
  async hiddenText(): Promise<Hiding[]> {
    return hiddenText(await this.#latestView());
  }

  /** What the latest read could not settle. */
  async doubts(): Promise<Doubt[]> {
    return doubtsAbout(await this.#latestView(), await this.client.offers(ASPECT_TOOL));
  }

  close(): Promise<void> {
    return this.client.close();
  }

  async #queriesOn(urn: string): Promise<Omit<SavedQuery, "table">[]> {
    const found: Omit<SavedQuery, "table">[] = [];
    for (
      let start = 0;
      start < MAX_QUERIES && (await this.client.offers("get_dataset_queries"));
      start += MAX_RELATED
    ) {
      const { queries, total } = await this.client.call(
        "get_dataset_queries",
        { urn, start, count: MAX_RELATED },
        savedQueries,
      );
      found.push(
        ...queries.map(({ properties: { name, description, statement } }) => ({
          name,
          description,
          sql: statement.value,
        })),
      );
      if (start + MAX_RELATED >= total) break;
    }
    return found;
  }

  async #readView(): Promise<View> {
    this.#view = await readView(this.reader, this.#options, await this.#log.all());
    return this.#view;
  }

  async #latestView(): Promise<View> {
    return this.#view ?? this.#readView();
  }

  async #find(changes: readonly Change[]): Promise<Found[]> {
    return readCurrent(changes, this.reader, await this.#log.all());
  }
}

function isExpected({ kind, before, after }: Change, found: Found | undefined): boolean {
  if (found?.item && isBareTerm(found.item)) return found.value === after;
  const exists = found?.item !== undefined || kind === "document" || kind === "term";
  return exists && (found?.value === before || found?.value === after);
}
