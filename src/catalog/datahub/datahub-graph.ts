import { unique } from "../../core/collections.js";
import { LastingOutageError } from "../../core/errors.js";
import { findNamed, sameName } from "../../core/names.js";
import type { Change } from "../facts.js";
import type {
  Asset,
  AssetGraph,
  Attachments,
  Dataset,
  DecisionRecord,
  Direction,
  Neighbours,
} from "../lineage/graph.js";
import { isRecordTitle, RECORD_PREFIX } from "../records.js";
import type { McpClient } from "./connection/mcp-client.js";
import type { Location } from "./location.js";
import { documentUrn } from "./notes.js";
import type { EntityReader } from "./read/entity-reader.js";
import { filterValue, nameQuery } from "./read/find-datasets.js";
import { pairSiblings, sharedName } from "./read/siblings.js";
import { type Entity, tracedLineage } from "./shapes.js";
import { columnName, describeUrn, parseDatasetUrn, parseFieldUrn, urnPart } from "./urns.js";
import type { Sent } from "./write/sent-texts.js";

export interface GraphAccess {
  readonly client: McpClient;
  readonly reader: EntityReader;
  readonly location: Location;
  readonly sent: readonly Sent[];
  queriesOn(urn: string): Promise<Attachments["queries"]>;
}

/** DataHub's assets on every platform, through its MCP server. */
export class DataHubGraph implements AssetGraph {
  readonly #access: GraphAccess;
  /** The datasets that `named` has read. */
  readonly #read = new Map<string, Entity>();
  #records: Promise<DecisionRecord[]> | undefined;

  constructor(access: GraphAccess) {
    this.#access = access;
  }

  async named(last: string): Promise<Dataset[]> {
    const { reader, location } = this.#access;
    const hits = await reader.search("search", {
      query: nameQuery(last),
      filter: `entity_type = dataset AND env = ${filterValue(location.environment)}`,
    });
    const urns = hits.map(({ urn }) => urn).filter((urn) => sameName(parseDatasetUrn(urn)?.path.at(-1) ?? "", last));
    const found = [...(await reader.entities(urns)).values()].sort((a, b) => (a.urn < b.urn ? -1 : 1));
    for (const entity of found) this.#read.set(entity.urn, entity);
    const siblingsOf = pairSiblings(found.map(({ urn }) => urn));
    return found.map((entity) => ({
      ...assetOf(entity),
      table: sharedName(entity.urn, siblingsOf(entity.urn), location) ?? null,
      columns: entity.schemaMetadata.fields.map(({ fieldPath, nativeDataType }) => ({
        name: columnName(fieldPath),
        type: nativeDataType,
      })),
      siblings: siblingsOf(entity.urn),
    }));
  }

  async neighbours(urn: string, column: string | null, direction: Direction, most: number): Promise<Neighbours> {
    if (column === null) return this.#lineage(urn, undefined, direction, most);
    const fields = this.#read
      .get(urn)
      ?.schemaMetadata.fields.map(({ fieldPath }) => ({ name: columnName(fieldPath), fieldPath }));
    const path = findNamed(fields ?? [], column)?.fieldPath ?? column;
    // A column's URN minds its case, and a SQL parser's lineage often has it in lower case where the schema does not.
    const all = await Promise.all(
      unique([path, columnName(path), columnName(path).toLowerCase()]).map((one) =>
        this.#lineage(urn, one, direction, most),
      ),
    );
    return { found: all.flatMap(({ found }) => found), more: all.some(({ more }) => more) };
  }

  /** DataHub Core's server lists no assertions. A dataset's health only says that it has some. */
  async attachments({ urn, siblings }: Dataset): Promise<Attachments> {
    const urns = [urn, ...siblings];
    const queries = (await Promise.all(urns.map(this.#access.queriesOn))).flat();
    const health = urns.flatMap((one) => this.#read.get(one)?.health ?? []).filter(({ type }) => type === "ASSERTIONS");
    return {
      queries: unique(
        queries.map(({ name, sql }) => ({ name, sql })),
        ({ sql }) => sql,
      ),
      assertions: health.map(({ message }) => ({
        name: `Its assertions in DataHub${message && ` (${message})`}`,
        column: null,
      })),
    };
  }

  async records({ urn, siblings }: Dataset): Promise<DecisionRecord[]> {
    const urns = [urn, ...siblings];
    const datasets = urns.flatMap((one) => this.#read.get(one) ?? []);
    await this.#access.reader.checkDocumentsListed(datasets);
    const linked = datasets.flatMap(({ relatedDocuments }) => relatedDocuments?.documents ?? []).map(({ urn }) => urn);
    const own = [...(await this.#access.reader.documents(linked)).values()].filter(({ title }) => isRecordTitle(title));
    this.#records ??= this.#searchRecords();
    return unique(
      [...own, ...(await this.#records).filter(({ text }) => urns.some((one) => text.includes(one)))],
      (record) => record.urn,
    );
  }

  recording(
    { title, text }: Omit<DecisionRecord, "urn">,
    sources: readonly Dataset[],
    related: Parameters<AssetGraph["recording"]>[2],
  ): Change {
    const ref = sources[0]?.urn;
    const assets = unique([...sources.map(({ urn }) => urn), ...related.assets]);
    const documents = related.records.flatMap(({ urn }) => urn ?? []);
    const place = { kind: "document", table: null, column: null, name: title, urn: documentUrn(ref, title) } as const;
    return { ...place, before: null, after: text, ...(ref && { ref }), related: { assets, documents, tables: [] } };
  }

  async tagging({ urn, table, name }: Dataset, tag: string): Promise<Change | undefined> {
    const ref = `urn:li:tag:${urnPart(tag)}`;
    if (!(await this.#access.reader.entities([ref])).has(ref)) return undefined;
    return { kind: "tag", table: table ?? name, column: null, name: tag, before: null, after: tag, urn, ref };
  }

  /** A dataset lists only ten of its documents. The index finds the rest, and this workspace's own are known even before it does. */
  async #searchRecords(): Promise<DecisionRecord[]> {
    const { reader, sent } = this.#access;
    const hits = (await reader.search("search_documents", { query: RECORD_PREFIX.replace(": ", "") })).filter(
      ({ title }) => isRecordTitle(title),
    );
    const own = sent.filter(({ urn }) => urn.startsWith("urn:li:document:")).map(({ urn, savedAs }) => savedAs ?? urn);
    return [...(await reader.documents([...hits.map(({ urn }) => urn), ...own])).values()].filter(({ title }) =>
      isRecordTitle(title),
    );
  }

  /** The server's paging of lineage is broken, so one call asks for all that is wanted. */
  async #lineage(urn: string, column: string | undefined, direction: Direction, most: number): Promise<Neighbours> {
    const { client } = this.#access;
    if (!(await client.offers("get_lineage")))
      throw new LastingOutageError("datahub_no_lineage", "DataHub's MCP server has no get_lineage tool.");
    const args = {
      urn,
      ...(column !== undefined && { column }),
      upstream: direction === "upstream",
      max_hops: 1,
      max_results: most,
    };
    const { total, searchResults } = (await client.call("get_lineage", args, tracedLineage))[`${direction}s`];
    const found = searchResults.map(({ entity, lineageColumns }) => {
      // Some releases return the column itself, and not its dataset.
      const field = parseFieldUrn(entity.urn);
      const asset = assetOf(field ? { ...entity, urn: field.urn } : entity);
      // The path to a chart ends at the column that it shows, which is not one of its own.
      return { asset, columns: field ? [field.field] : asset.kind === "dataset" ? lineageColumns : [] };
    });
    // It also drops results to stay within its token budget.
    return { found, more: total > found.length };
  }
}

function assetOf({ urn, properties, ownership, tags, glossaryTerms }: Entity): Asset {
  const described = describeUrn(urn);
  const names = (labels: readonly { readonly name: string }[]): string[] => unique(labels.map(({ name }) => name));
  return {
    ...described,
    name: properties.name || described.name,
    owners: names(ownership.owners),
    tags: names(tags.tags),
    terms: names(glossaryTerms.terms),
    dbtId: properties.customProperties.find(({ key }) => key === "dbt_unique_id")?.value ?? null,
  };
}
