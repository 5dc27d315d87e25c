import type { Store } from "../../../store/store.js";
import { isUrnOf } from "../urns.js";

/** What Metamend sent to one place in DataHub, which keeps no note of who wrote a text. Saved before it is sent. */
export interface Sent {
  readonly urn: string;
  /** A column's field path, or the empty string. */
  readonly field: string;
  /** The last text sent and the one before it, since the last may not have landed. */
  readonly texts: readonly string[];
  /** For a description: the ingested text that the edit hides. */
  readonly ingested?: string;
  /** For a document: its dataset, and its real URN, which differs if the server chose it or the first was deleted. */
  readonly dataset?: string | undefined;
  readonly savedAs?: string | undefined;
  /** When a document was sent without a URN, and no reply has said which one it got. */
  readonly unansweredAt?: string | undefined;
}

export async function loadSent(store: Store): Promise<Sent[]> {
  return (await store.rows("datahub_writes")).map(({ body }) => JSON.parse(body));
}

export function saveSent(store: Store, sent: Sent): Promise<void> {
  const row = { urn: sent.urn, field: sent.field, body: JSON.stringify(sent) };
  return store.insert("datahub_writes", [row], { replace: ["urn", "field"] });
}

/** The documents that were sent, each under its real URN. */
export function ownDocuments(all: readonly Sent[]): { urn: string; dataset: string | undefined }[] {
  return all.flatMap(({ urn, savedAs = urn, dataset }) => (isUrnOf("document", urn) ? { urn: savedAs, dataset } : []));
}

export function sentTo(all: readonly Sent[], urn: string, field = ""): Sent | undefined {
  return all.find((sent) => sent.urn === urn && sent.field === field);
}
