import { unique } from "../../core/collections.js";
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
import type { Location } from "./location.js";
import { documentUrn } from "./notes.js";
import type { EntityReader } from "./read/entity-reader.js";
import { filterValue, nameQuery } from "./read/find-datasets.js";
import { pairSiblings, sharedName } from "./read/siblings.js";
import { type Entity, namesOf } from "./shapes.js";
import { columnName, describeUrn, parseFieldUrn, tagUrn } from "./urns.js";
import { ownDocuments, type Sent } from "./write/sent-texts.js";

/** DataHub's assets on every platform, through its MCP server. */
export class DataHubGraph implements AssetGraph {
  /** The datasets that `named` has read. */
  readonly #read = new Map<string, Entity>();
  #records: Promise<DecisionRecord[]> | undefined;

  constructor(
    readonly reader: EntityReader,
    readonly location: Location,
    readonly sent: readonly Sent[],
  ) {}

  async named(last: string): Promise<Dataset[]> {
    const filter = `entity_type = dataset AND env = ${filterValue(this.location.environment)}`;
    const urns = (await this.reader.search(filter, nameQuery(last))).filter((urn) =>
      sameName(describeUrn(urn).name, last),
    );
    const found = (await this.reader.entities(urns)).sort((a, b) => (a.urn < b.urn ? -1 : 1));
    for (const entity of found) this.#read.set(entity.urn, entity);
    const siblingsOf = pairSiblings(found.map(({ urn }) => urn));
    return found.map((entity) => ({
      ...assetOf(entity),
      table: sharedName(entity.urn, siblingsOf(entity.urn), this.location) ?? null,
      columns: entity.fields.map(({ name, nativeDataType }) => ({ name, type: nativeDataType })),
      siblings: siblingsOf(entity.urn),
    }));
  }

  async neighbours(urn: string, column: string | null, direction: Direction, most: number): Promise<Neighbours> {
    const path = column && (findNamed(this.#read.get(urn)?.fields ?? [], column)?.fieldPath ?? column);
    // A column's URN minds its case, and a SQL parser's lineage often has it in lower case where the schema does not.
    const spellings = path === null ? [undefined] : unique([path, columnName(path), columnName(path).toLowerCase()]);
    const hops = await Promise.all(spellings.map((one) => this.reader.lineage(urn, one, direction, most)));
    const found = hops
      .flatMap(({ searchResults }) => searchResults)
      .map(({ entity, lineageColumns }) => {
        // Some releases return the column itself, and not its dataset.
        const field = parseFieldUrn(entity.urn);
        const asset = assetOf(field ? { ...entity, urn: field.urn } : entity);
        // The path to a chart ends at the column that it shows, which is not one of its own.
        return { asset, columns: field ? [field.field] : asset.kind === "dataset" ? lineageColumns : [] };
      });
    // The server also drops results to stay within its token budget.
    return { found, more: hops.some(({ total, searchResults }) => total > searchResults.length) };
  }

  /** DataHub Core's server lists no assertions. A dataset's health only says that it has some. */
  async attachments({ urn, siblings }: Dataset): Promise<Attachments> {
    const urns = [urn, ...siblings];
    const assertions = urns
      .flatMap((one) => this.#read.get(one)?.health ?? [])
      .filter(({ type }) => type === "ASSERTIONS")
      .map(({ message }) => ({ name: `Its assertions in DataHub${message && ` (${message})`}`, column: null }));
    return { queries: await this.reader.distinctQueries(urns), assertions };
  }

  async records({ urn, siblings }: Dataset): Promise<DecisionRecord[]> {
    const urns = [urn, ...siblings];
    const datasets = urns.flatMap((one) => this.#read.get(one) ?? []);
    await this.reader.checkDocumentsListed(datasets);
    const own = await this.#recordsAmong(datasets.flatMap(({ relatedDocuments }) => relatedDocuments?.documents ?? []));
    this.#records ??= this.#searchRecords();
    const naming = (await this.#records).filter(({ text }) => urns.some((one) => text.includes(one)));
    return unique([...own, ...naming], (record) => record.urn);
  }

  recording(...[{ title, text }, sources, related]: Parameters<AssetGraph["recording"]>): Change {
    const ref = sources[0]?.urn;
    const assets = unique([...sources.map(({ urn }) => urn), ...related.assets]);
    const documents = related.records.flatMap(({ urn }) => urn ?? []);
    const place = { kind: "document", table: null, column: null, name: title, urn: documentUrn(ref, title) } as const;
    return { ...place, before: null, after: text, ...(ref && { ref }), related: { assets, documents, tables: [] } };
  }

  async tagging({ urn, table, name }: Dataset, tag: string): Promise<Change | undefined> {
    const ref = tagUrn(tag);
    if ((await this.reader.entities([ref])).length === 0) return undefined;
    return { kind: "tag", table: table ?? name, column: null, name: tag, before: null, after: tag, urn, ref };
  }

  /** A dataset lists only ten of its documents. The index finds the rest, and this workspace's own are known even before it does. */
  async #searchRecords(): Promise<DecisionRecord[]> {
    const hits = await this.reader.searchDocuments({ query: RECORD_PREFIX.replace(": ", "") });
    return this.#recordsAmong([...hits.filter(({ title }) => isRecordTitle(title)), ...ownDocuments(this.sent)]);
  }

  async #recordsAmong(listed: readonly { readonly urn: string }[]): Promise<DecisionRecord[]> {
    const documents = await this.reader.documents(listed.map(({ urn }) => urn));
    return [...documents.values()].filter(({ title }) => isRecordTitle(title));
  }
}

function assetOf({ urn, name, owners, tags, terms, custom }: Entity): Asset {
  return {
    ...describeUrn(urn),
    ...(name && { name }),
    owners: namesOf(owners),
    tags: namesOf(tags),
    terms: namesOf(terms),
    dbtId: custom.get("dbt_unique_id") ?? null,
  };
}
