import { OutageError } from "../../core/errors.js";
import type { Change } from "../facts.js";
import type { Found } from "./current.js";
import type { EntityReader } from "./entity-reader.js";
import type { McpClient } from "./mcp-client.js";
import { WITHDRAWN } from "./notes.js";
import { layersOf, written } from "./shapes.js";
import { urnId } from "./urns.js";
import { type Sent, sentTo, type WriteLog } from "./write-log.js";

/** How long DataHub's search index may take to show a new document. */
const INDEX_LAG_MINUTES = 10;
/** The one spelling of the role that every release of the server takes. */
const OWNERSHIP_TYPE = "__system__data_steward";
const LABEL_TOOLS = {
  "term-link": ["terms", "term_urns"],
  tag: ["tags", "tag_urns"],
  owner: ["owners", "owner_urns"],
} as const;

/** The tool that makes a change. A term that does not exist yet takes `create_glossary_term` instead. */
export function toolFor({ kind, after }: Change): string {
  if (kind === "term-link" || kind === "tag" || kind === "owner")
    return `${after === null ? "remove" : "add"}_${LABEL_TOOLS[kind][0]}`;
  return kind === "document" ? "save_document" : "update_description";
}

/** Sends placed changes, one call at a time: all of a table's column edits share one record in DataHub. */
export class Writer {
  constructor(
    readonly client: McpClient,
    readonly reader: EntityReader,
    readonly log: WriteLog,
  ) {}

  async send(change: Change, { item }: Found): Promise<void> {
    const { kind, urn = "", field, ref, name, after } = change;
    if (kind === "term-link" || kind === "tag" || kind === "owner") {
      const where =
        kind === "owner" ? { ownership_type: OWNERSHIP_TYPE } : field === undefined ? {} : { column_paths: [field] };
      return this.#call(toolFor(change), { [LABEL_TOOLS[kind][1]]: [ref], entity_urns: [urn], ...where });
    }
    const earlier = sentTo(await this.log.all(), urn, field);
    const sent = { ...earlier, urn, field: field ?? "", texts: [after ?? "", ...(earlier?.texts.slice(0, 1) ?? [])] };
    if (kind === "document") return this.#saveDocument(change, { ...sent, dataset: ref });
    const ingested = item ? layersOf(item).ingested : "";
    await this.log.save({ ...sent, ingested });
    if (!item) return this.#call("create_glossary_term", { name, description: after, id: urnId(urn) });
    // Never `append`: it adds no separator, repeats on a retry, and can destroy an earlier edit.
    const edit = (after ?? "") === ingested ? { operation: "remove" } : { operation: "replace", description: after };
    return this.#call("update_description", {
      entity_urn: urn,
      ...edit,
      ...(field !== undefined && { column_path: field }),
    });
  }

  /** Finds the documents whose saving lost its reply, so that they can be read by URN. */
  async settle(changes: readonly Change[]): Promise<void> {
    for (const { kind, urn = "", name } of changes) {
      const sent = kind === "document" ? sentTo(await this.log.all(), urn) : undefined;
      const savedAs = sent && !sent.savedAs && (await this.#findUnanswered(sent, name ?? ""));
      if (sent && savedAs) await this.log.save({ ...sent, savedAs, unansweredAt: undefined });
    }
  }

  async #saveDocument({ name: title, before, after, ref, related }: Change, sent: Sent): Promise<void> {
    const args = {
      document_type: related ? "Analysis" : "Context",
      title,
      content: after ?? WITHDRAWN,
      ...(ref && { related_assets: related?.assets ?? [ref] }),
      ...(related?.documents.length && { related_documents: related.documents }),
    };
    const savedAs = sent.savedAs ?? (await this.#findUnanswered(sent, title ?? ""));
    await this.log.save({ ...sent, savedAs });
    const atOwnUrn = await this.client.call("save_document", { ...args, urn: savedAs ?? sent.urn }, written);
    if (atOwnUrn.success) return;
    if (savedAs || before !== null) throw this.client.refusal("save_document", atOwnUrn.message);

    // This server insists on choosing a new document's URN. Each call then makes one, so note the call first.
    await this.log.save({ ...sent, unansweredAt: new Date().toISOString() });
    const created = await this.client.call("save_document", args, written);
    await this.log.save({ ...sent, savedAs: created.urn || undefined, unansweredAt: undefined });
    if (!created.success) throw this.client.refusal("save_document", created.message);
  }

  /** The document that an earlier call made, if its reply was lost. */
  async #findUnanswered({ unansweredAt, dataset }: Sent, title: string): Promise<string | undefined> {
    if (unansweredAt === undefined) return undefined;
    const hits = await this.reader.search("search_documents", { query: title });
    const linked =
      dataset === undefined ? undefined : (await this.reader.entities([dataset])).get(dataset)?.relatedDocuments;
    // Another database can have a table, and so a note, of the same name.
    const isOwn = (urn: string): boolean =>
      !linked || linked.total > linked.documents.length || linked.documents.some((own) => own.urn === urn);
    const found = hits.find((hit) => hit.title === title && isOwn(hit.urn));
    if (found || Date.now() - Date.parse(unansweredAt) > INDEX_LAG_MINUTES * 60_000) return found?.urn;
    const problem = `The document "${title}" may have been saved, and DataHub's search does not show it yet.`;
    throw new OutageError(
      "datahub_index_lag",
      `${problem} Saving it now could make a second. Approve again in a few minutes.`,
    );
  }

  async #call(tool: string, args: Record<string, unknown>): Promise<void> {
    const { success, message } = await this.client.call(tool, args, written);
    if (!success) throw this.client.refusal(tool, message);
  }
}
