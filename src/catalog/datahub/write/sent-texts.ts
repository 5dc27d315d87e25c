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

export class SentTexts {
  constructor(readonly store: Store) {}

  async all(): Promise<Sent[]> {
    const { db, workspaceId } = this.store;
    const rows = await db.selectFrom("datahub_writes").select("body").where("workspace_id", "=", workspaceId).execute();
    return rows.map(({ body }) => JSON.parse(body));
  }

  async save(sent: Sent): Promise<void> {
    const body = JSON.stringify(sent);
    await this.store.db
      .insertInto("datahub_writes")
      .values({ workspace_id: this.store.workspaceId, urn: sent.urn, field: sent.field, body })
      .onConflict((conflict) => conflict.columns(["workspace_id", "urn", "field"]).doUpdateSet({ body }))
      .execute();
  }
}

/** The documents that were sent, each under its real URN. */
export function ownDocuments(all: readonly Sent[]): { urn: string; dataset: string | undefined }[] {
  return all.flatMap(({ urn, savedAs = urn, dataset }) => (isUrnOf("document", urn) ? { urn: savedAs, dataset } : []));
}

export function sentTo(all: readonly Sent[], urn: string, field = ""): Sent | undefined {
  return all.find((sent) => sent.urn === urn && sent.field === field);
}
