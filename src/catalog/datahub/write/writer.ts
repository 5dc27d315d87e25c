import { setTimeout as sleep } from "node:timers/promises";
import { unique } from "../../../core/collections.js";
import { codeOf, inSetup, LastingOutageError, OutageError } from "../../../core/errors.js";
import { newId } from "../../../core/fingerprint.js";
import { list } from "../../../core/prose.js";
import type { Store } from "../../../store/store.js";
import type { Reversal } from "../../catalog.js";
import { type Change, opposites } from "../../facts.js";
import { WITHDRAWN } from "../notes.js";
import { type Found, readCurrent } from "../read/current.js";
import type { EntityReader } from "../read/entity-reader.js";
import { isBareTerm, isLabel, LABELS, written } from "../shapes.js";
import { loadSent, type Sent, saveSent, sentTo } from "./sent-texts.js";

/** How long DataHub's search index may take to show a new document. */
const INDEX_LAG_MINUTES = 10;
/** The one spelling of the role that every release of the server takes. */
const OWNERSHIP_TYPE = "__system__data_steward";
const LABEL_ARGUMENTS = { "term-link": "term_urns", tag: "tag_urns", owner: "owner_urns" };

function toolFor({ kind, after }: Change): string {
  if (isLabel(kind)) return `${after === null ? "remove" : "add"}_${LABELS[kind]}`;
  return kind === "document" ? "save_document" : "update_description";
}

function isExpected({ change: { kind, before, after }, value, item }: Found): boolean {
  if (item && isBareTerm(item)) return value === after;
  return (item !== undefined || kind === "document") && (value === before || value === after);
}

/** Sends placed changes, one call at a time: all of a table's column edits share one record in DataHub. */
export class Writer {
  constructor(
    readonly reader: EntityReader,
    readonly store: Store,
  ) {}

  /** Throws if the server cannot make these changes, or could not read them back. */
  async check(changes: readonly Change[]): Promise<void> {
    const missing: string[] = [];
    for (const tool of unique(changes.map(toolFor))) if (!(await this.reader.client.offers(tool))) missing.push(tool);
    const needs = "DataHub Core 1.4 or Cloud 0.3.16";
    if (missing.length > 0) {
      const step = inSetup(
        `Writing needs TOOLS_IS_MUTATION_ENABLED=true on the server, and ${needs}.`,
        `Ask whoever runs it for TOOLS_IS_MUTATION_ENABLED=true, on ${needs} or later.`,
      );
      const problem = `DataHub's MCP server has its ${list(missing)} tool switched off.`;
      throw new LastingOutageError("datahub_read_only", problem, step);
    }
    if (changes.some(({ kind }) => kind === "document") && (await this.reader.documentCount()) === undefined) {
      const advice = `They need ${needs}, and the server's search_documents and grep_documents tools.`;
      throw new LastingOutageError("datahub_read_only", `DataHub's MCP server cannot read documents. ${advice}`);
    }
  }

  async current(changes: readonly Change[]): Promise<(string | null)[]> {
    return (await readCurrent(changes, this.reader, await loadSent(this.store))).map(({ value }) => value);
  }

  async write(changes: readonly Change[], readBackSeconds: number): Promise<{ conflicts: Change[] }> {
    // DataHub has no compare-and-set. Looking just before writing leaves only a moment open.
    const found = await this.#look(changes);
    const conflicts = found.filter((now) => !isExpected(now)).map(({ change }) => change);
    if (conflicts.length > 0) return { conflicts };
    for (const now of found) if (now.value !== now.change.after) await this.#send(now);
    const deadline = performance.now() + readBackSeconds * 1000;
    for (let pause = 200; performance.now() < deadline; pause = Math.min(pause * 2, 3000)) {
      if ((await this.current(changes)).every((value, i) => value === changes[i]?.after)) break;
      await sleep(Math.min(pause, Math.max(0, deadline - performance.now())));
    }
    return { conflicts: [] };
  }

  /** How to take back placed changes, given what is now at each one's place. */
  async reverse(changes: readonly Change[]): Promise<Reversal> {
    const [found, sent] = [await this.#look(changes), await loadSent(this.store)];
    const restoring = found.map(({ change, item }) => {
      const hidIngested = (change.before ?? "") === sentTo(sent, change.urn ?? "", change.field)?.ingested;
      // Removing the edit shows the ingested text as it is today, which may have moved on.
      return change.kind === "description" && item && hidIngested
        ? { ...change, before: item.ingested || null }
        : change;
    });
    const leftovers = found.flatMap(({ change: { kind, name, before, after }, value }) =>
      kind === "document" && before === null && value === after
        ? `DataHub's MCP server cannot delete the document "${name}". It stays, and says only that it is withdrawn.`
        : [],
    );
    return { changes: opposites(restoring), leftovers };
  }

  /** First finds the documents whose saving lost its reply, so that they can be read by URN. */
  async #look(changes: readonly Change[]): Promise<Found[]> {
    for (const { kind, urn = "", name } of changes) {
      const sent = kind === "document" ? sentTo(await loadSent(this.store), urn) : undefined;
      const savedAs = sent && (await this.#findUnanswered(sent, name ?? ""));
      if (sent && savedAs) await saveSent(this.store, { ...sent, savedAs, unansweredAt: undefined });
    }
    return readCurrent(changes, this.reader, await loadSent(this.store));
  }

  async #send({ change, item }: Found): Promise<void> {
    const { kind, urn = "", field, ref, after } = change;
    if (isLabel(kind)) {
      const where = kind === "owner" ? { ownership_type: OWNERSHIP_TYPE } : field && { column_paths: [field] };
      return this.#call(toolFor(change), { [LABEL_ARGUMENTS[kind]]: [ref], entity_urns: [urn], ...where });
    }
    const earlier = sentTo(await loadSent(this.store), urn, field);
    const sent = { ...earlier, urn, field: field ?? "", texts: [after ?? "", ...(earlier?.texts.slice(0, 1) ?? [])] };
    if (kind === "document") return this.#saveDocument(change, { ...sent, dataset: ref });
    const ingested = item?.ingested ?? "";
    await saveSent(this.store, { ...sent, ingested });
    // Never `append`: it adds no separator, repeats on a retry, and can destroy an earlier edit.
    const edit = (after ?? "") === ingested ? { operation: "remove" } : { operation: "replace", description: after };
    return this.#call("update_description", { entity_urn: urn, ...edit, column_path: field });
  }

  async #saveDocument({ name: title, after, ref, related }: Change, sent: Sent): Promise<void> {
    const args = {
      document_type: related ? "Analysis" : "Context",
      title,
      content: after ?? WITHDRAWN,
      ...(ref && { related_assets: related?.assets ?? [ref] }),
      ...(related?.documents.length && { related_documents: related.documents }),
    };
    const last = sent.savedAs ?? sent.urn;
    const deleted = (await this.reader.deletions([last])).get(last);
    // Saving leaves a deleted document deleted: it would read back, and nobody would see it.
    const urn = deleted ? newId(sent.urn) : last;
    const note = (more: Partial<Sent>): Promise<void> =>
      saveSent(this.store, { ...sent, savedAs: urn, unansweredAt: undefined, ...more });
    await note({});
    const atOwnUrn = await this.reader.client.call("save_document", { ...args, urn }, written);
    if (atOwnUrn.success) return;
    if (deleted === false) throw this.reader.client.refusal("save_document", atOwnUrn.message);

    // This server insists on choosing a new document's URN. Each call then makes one, so note the call first.
    await note({ unansweredAt: new Date().toISOString() });
    const created = await this.reader.client.call("save_document", args, written).catch(async (error: unknown) => {
      // After any other failure, the document may have been saved all the same.
      if (codeOf(error) === "datahub_unauthorized") await note({});
      throw error;
    });
    await note({ savedAs: created.urn || urn });
    if (!created.success) throw this.reader.client.refusal("save_document", created.message);
  }

  /** The document that an earlier call made, if its reply was lost. */
  async #findUnanswered(sent: Sent, title: string): Promise<string | undefined> {
    const { savedAs = sent.urn, unansweredAt, dataset } = sent;
    if (unansweredAt === undefined) return undefined;
    const datasets = await this.reader.entities(dataset === undefined ? [] : [dataset]);
    await this.reader.checkDocumentsListed(datasets);
    const linked = datasets[0]?.relatedDocuments;
    // Another database can have a table, and so a note, of the same name. A View can hide a document from a search.
    const isWhole = linked !== undefined && linked.total <= linked.documents.length;
    const hits = isWhole ? [] : await this.reader.searchDocuments({ query: title });
    const namesakes = [...(linked?.documents ?? []), ...hits].filter((hit) => hit.title === title);
    const [found] = await this.reader.present([savedAs, ...namesakes.map(({ urn }) => urn)]);
    if (found || Date.now() - Date.parse(unansweredAt) > INDEX_LAG_MINUTES * 60_000) return found;
    const problem = `The document "${title}" may have been saved, and DataHub's search does not show it yet.`;
    const advice = "Saving it now could make a second. Approve again in a few minutes.";
    throw new OutageError("datahub_index_lag", `${problem} ${advice}`);
  }

  async #call(tool: string, args: Record<string, unknown>): Promise<void> {
    const { success, message } = await this.reader.client.call(tool, args, written);
    if (!success) throw this.reader.client.refusal(tool, message);
  }
}
