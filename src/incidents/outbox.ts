import { withLease } from "../store/lease.js";
import type { Store } from "../store/store.js";

/** A webhook's body. It holds names and counts, and never a value from the warehouse. */
export interface Message {
  /** The same each time that it is sent, so that a receiver can drop a repeat. */
  readonly id: string;
  readonly event: string;
  readonly text: string;
  /** One plain line, where the text is longer or has markup. */
  readonly summary?: string;
  readonly at: string;
}

export interface Notice extends Message {
  readonly event: "repair_approved" | "incident_resolved";
  readonly table: string;
  readonly owners: readonly string[];
  readonly incidents: readonly string[];
  readonly proposal: string | null;
  readonly files: readonly string[];
}

export interface Unsent extends Message {
  readonly tries: number;
  /** What went wrong at the last of them. */
  readonly problem: string | null;
}

/** Notices stay here until a webhook has taken them. Each is delivered at least once, in order. */
export class Outbox {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Adding one again does nothing. */
  async add(notice: Message): Promise<void> {
    const number = await this.#store.takeNumbers(1);
    await this.#store.insert("outbox", [{ id: notice.id, number, body: JSON.stringify(notice), tries: 0 }], "skip");
  }

  /** Takes one back, unless a webhook has been offered it. */
  withdraw(id: string): Promise<void> {
    return this.#store.delete("outbox", { id, tries: 0 });
  }

  async unsent(): Promise<Unsent[]> {
    const rows = await this.#store
      .select("outbox")
      .selectAll()
      .where("sent_at", "is", null)
      .orderBy("number")
      .execute();
    return rows.map(({ body, tries, problem }) => ({ ...JSON.parse(body), tries, problem }));
  }

  /** Stops at the first that `send` has a problem with. If another process is sending, it leaves them to that one. */
  async deliver(send: (notice: Message) => Promise<string | null>): Promise<void> {
    await withLease(this.#store, "outbox", 0, async () => {
      for (const { tries, problem: _, ...notice } of await this.unsent()) {
        const problem = await send(notice);
        const sent_at = problem === null ? new Date().toISOString() : null;
        await this.#store.update("outbox", { id: notice.id }, { tries: tries + 1, problem, sent_at });
        if (problem !== null) return;
      }
    });
  }
}
