import pLimit from "p-limit";
import { z } from "zod";
import { chunks, unique } from "../../../core/collections.js";
import { InputError, inSetup, messageOf, OutageError } from "../../../core/errors.js";
import type { SavedQuery } from "../../contents.js";
import type { Direction } from "../../lineage/graph.js";
import type { McpClient } from "../connection/mcp-client.js";
import { WITHDRAWN } from "../notes.js";
import {
  documentBodies,
  type Entity,
  entity,
  type Field,
  fieldPage,
  type Hop,
  isNotFound,
  lineage,
  savedQueries,
  searchPage,
} from "../shapes.js";
import { ASPECT_TOOL, type Aspect, readAspects } from "./aspects.js";

const SEARCH_PAGE = 50;
/** DataHub's search index gives no results past this offset, and its count of them stops there too. */
const SEARCH_WINDOW = 10_000;
/** The server reads a batch one entity after another, and all of it must fit one call's deadline. */
const BATCH = 10;
const CALLS_AT_ONCE = 4;
const QUERY_PAGE = 100;
/** Of one dataset, the newest first. */
const MAX_QUERIES = 1000;

/** What a GMS or a server from before documents says of them. */
const NO_SUCH_THING = /Validation ?error|Unknown (type|tool)/i;
const softDeleted = z.object({ removed: z.literal(true) });

type Hit = z.infer<typeof searchPage>["searchResults"][number];
export type StoredDocument = Hit & { readonly text: string };

/** Reads from DataHub in pages and batches. It keeps nothing, so every call is fresh. */
export class EntityReader {
  readonly #turn = pLimit(CALLS_AT_ONCE);

  constructor(readonly client: McpClient) {}

  /** The URNs of the entities that meet a filter. */
  async search(filter: string, query = "*"): Promise<string[]> {
    return (await this.#search("search", { query, filter })).map(({ urn }) => urn);
  }

  searchDocuments(args: { query?: string; filter?: string }): Promise<Hit[]> {
    return this.#search("search_documents", args);
  }

  /** With all their columns. One that does not exist is left out; any other error is an outage, and never a gap. */
  async entities(urns: readonly string[]): Promise<Entity[]> {
    const batches = chunks(unique(urns), BATCH).map((batch) =>
      this.#call("get_entities", { urns: batch }, z.array(entity)),
    );
    const found: Entity[] = [];
    for (const item of (await Promise.all(batches)).flat()) {
      if (item.error && !isNotFound(item.error)) throw this.client.refusal("get_entities", item.error);
      if (!item.error) found.push({ ...item, fields: await this.#allFields(item) });
    }
    return found;
  }

  /** One hop. The server's paging of lineage is broken, so one call asks for all that is wanted. */
  async lineage(urn: string, column: string | undefined, direction: Direction, most: number): Promise<Hop> {
    const args = { urn, column, upstream: direction === "upstream", max_hops: 1, max_results: most };
    return (await this.client.call("get_lineage", args, lineage))[`${direction}s`];
  }

  async queries(urn: string): Promise<Omit<SavedQuery, "table">[]> {
    const found: Omit<SavedQuery, "table">[] = [];
    for (let start = 0, end = 1; start < end; start += QUERY_PAGE) {
      const page = await this.client.call("get_dataset_queries", { urn, start, count: QUERY_PAGE }, savedQueries);
      found.push(
        ...page.queries.map(({ properties: { statement, ...named } }) => ({ ...named, sql: statement.value })),
      );
      end = Math.min(page.total, MAX_QUERIES);
    }
    return found;
  }

  /** Siblings may have the same query. */
  async distinctQueries(urns: readonly string[]): Promise<{ name: string; sql: string }[]> {
    const all = (await Promise.all(urns.map((urn) => this.queries(urn)))).flat();
    return unique(all, ({ sql }) => sql).map(({ name, sql }) => ({ name, sql }));
  }

  /** One stored aspect of each entity that exists. Undefined if this server or this DataHub gives none. */
  async aspects(urns: readonly string[], name: string): Promise<Map<string, Aspect> | undefined> {
    if (!(await this.client.offers(ASPECT_TOOL))) return undefined;
    const batches = await Promise.all(
      chunks(unique(urns), BATCH).map((batch) => this.#turn(() => readAspects(this.client, batch, name))),
    );
    return batches.includes(undefined) ? undefined : new Map(batches.flatMap((batch) => batch ?? []));
  }

  /** Of those that exist, whether each was deleted. DataHub only marks such an entity, and still gives it by URN. */
  async deletions(urns: readonly string[]): Promise<Map<string, boolean>> {
    const statuses = await this.aspects(urns, "status");
    if (!statuses) return new Map((await this.entities(urns)).map(({ urn }) => [urn, false]));
    return new Map([...statuses].map(([urn, { value }]) => [urn, softDeleted.safeParse(value).success]));
  }

  /** Those that exist and were not deleted. */
  async present(urns: readonly string[]): Promise<Set<string>> {
    const deletions = await this.deletions(urns);
    return new Set(urns.filter((urn) => deletions.get(urn) === false));
  }

  /** How many documents a search finds. Undefined if this DataHub has no such thing. */
  async documentCount(): Promise<number | undefined> {
    try {
      return (await this.client.call("search_documents", { query: "*", num_results: 1 }, searchPage)).total;
    } catch (error) {
      if (NO_SUCH_THING.test(messageOf(error))) return undefined;
      throw error;
    }
  }

  /** The server hides a failure to list a dataset's documents. Taken for none, it would turn what they say into gaps. */
  async checkDocumentsListed(datasets: readonly Entity[]): Promise<void> {
    const unlisted = datasets.find(({ relatedDocuments }) => !relatedDocuments);
    if (!unlisted) return;
    // The server offers this tool only while DataHub has a document, and asks past any View.
    const hasAny =
      datasets.some(({ relatedDocuments }) => relatedDocuments?.total) ||
      (await this.client.offers("search_documents")) ||
      (await this.documentCount());
    if (hasAny) throw new OutageError("datahub_unavailable", `DataHub did not list the documents of ${unlisted.urn}.`);
  }

  /** On DataHub Core, a pattern that matches everything is the only way to a document's text. */
  async documents(urns: readonly string[]): Promise<Map<string, StoredDocument>> {
    const whole = { pattern: "(?s).+", context_chars: 0, max_matches_per_doc: 1 };
    // GMS makes up an empty document for an unknown URN, and one of those fails the whole call.
    const batches = chunks([...(await this.present(urns))], BATCH * 2).map(async (batch) => {
      const { error, results } = await this.#call("grep_documents", { urns: batch, ...whole }, documentBodies);
      if (error) throw this.client.refusal("grep_documents", error);
      return results.map(({ urn, title, matches }) => [urn, { urn, title, text: matches[0]?.excerpt ?? "" }] as const);
    });
    return new Map((await Promise.all(batches)).flat().filter(([, { text }]) => text !== WITHDRAWN));
  }

  async #search(tool: string, args: { query?: string; filter?: string }): Promise<Hit[]> {
    const page = (offset: number): Promise<z.infer<typeof searchPage>> =>
      this.#call(tool, { query: "*", ...args, num_results: SEARCH_PAGE, offset }, searchPage);
    const first = await page(0);
    if (first.total >= SEARCH_WINDOW) {
      const problem = `At least ${SEARCH_WINDOW} entities in DataHub match "${args.filter ?? args.query}", and its search lists no more.`;
      const step = inSetup(
        "Narrow them with datahub.filter in metamend.yaml.",
        "Narrow them with DataHub's Platform, Database or Environment under Settings.",
      );
      throw new InputError("limit_exceeded", problem, step);
    }
    const offsets = Array.from({ length: Math.ceil(first.total / SEARCH_PAGE) }, (_, i) => i * SEARCH_PAGE).slice(1);
    const hits = [first, ...(await Promise.all(offsets.map(page)))].flatMap(({ searchResults }) => searchResults);
    return unique(hits, ({ urn }) => urn);
  }

  /** A wide table's columns stop at the server's token budget, the undocumented ones first. */
  async #allFields({ urn, fields: given, schemaFieldsTruncated }: Entity): Promise<Field[]> {
    const fields = [...given];
    while (fields.length < schemaFieldsTruncated.totalFields) {
      const page = await this.#call("list_schema_fields", { urn, offset: fields.length, limit: 1000 }, fieldPage);
      fields.push(...page.fields);
      if (page.fields.length === 0 || page.remainingCount <= 0) break;
    }
    return fields;
  }

  #call<T>(tool: string, args: Record<string, unknown>, reply: z.ZodType<T>): Promise<T> {
    return this.#turn(() => this.client.call(tool, args, reply));
  }
}
