import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "../../core/collections.js";
import { newId } from "../../core/fingerprint.js";
import { heldLeases, withLease } from "../../store/lease.js";
import type { Store } from "../../store/store.js";
import { type OpenSlot, type Slot, StoredRuns } from "../stored/stored-runs.js";

/** Slots in a part. Small, so that the workers end together. */
const PART = 8;
const WAIT_MILLISECONDS = 100;

/** Slots that one worker has taken. Until `finish`, another takes over what is left of them if this one goes. */
export interface Part {
  readonly slots: readonly Slot[];
  /** Call it once their attempts are stored. */
  finish(): Promise<unknown>;
}

/** One worker's way into a run that several make. Each part has one holder at a time. */
export class RunParts {
  readonly #store: Store;
  readonly #run: string;
  /** The name of a lease, which says whether this worker lives. */
  readonly #holder: string;

  private constructor(store: Store, run: string) {
    this.#store = store;
    this.#run = run;
    this.#holder = newId(`share-${run}`);
  }

  static async hold<T>(store: Store, run: string, work: (parts: RunParts) => Promise<T>): Promise<T | undefined> {
    const parts = new RunParts(store, run);
    return (await withLease(store, parts.#holder, 0, () => work(parts)))?.value;
  }

  /** Parts of these slots, as long as any is free. */
  async *claim(slots: readonly OpenSlot[]): AsyncGenerator<Part> {
    const parts = groupBy(slots, ({ place }) => Math.floor(place / PART));
    const numbers = [...parts.keys()];
    for (let next = 0; ; ) {
      const part = await this.#store.transaction(async (store) => {
        const claims = store.select("run_claims", { run_id: this.#run }).select("part");
        const later = await claims.where("part", ">=", numbers[next] ?? 2 ** 31 - 1).execute();
        const taken = new Set(later.map((row) => row.part));
        while (taken.has(numbers[next] ?? -1)) next++;
        const number = numbers[next++] ?? (await this.#abandoned(store))[0];
        return number === undefined ? undefined : this.#claim(store, number, parts.get(number) ?? []);
      });
      if (!part) return;
      yield part;
    }
  }

  /** Waits until no other worker is in the run, or one has left a part behind. True if one has. */
  async othersLeftWork(signal: AbortSignal | undefined): Promise<boolean> {
    for (; ; await sleep(WAIT_MILLISECONDS)) {
      const alone = (await this.#holders(this.#store)).every((name) => name === this.#holder);
      if (!signal?.aborted && (await this.#abandoned(this.#store)).length > 0) return true;
      if (alone || signal?.aborted) return false;
    }
  }

  /** Forgets the parts that nobody is at, so that attempts in them that met an outage are made again. */
  reset(): Promise<void> {
    return this.#store.transaction(async (store) => {
      const run_id = this.#run;
      await store.delete("run_claims", { run_id, done: 1 });
      await store.delete("run_claims", { run_id, part: await this.#abandoned(store) });
    });
  }

  async #claim(store: Store, part: number, slots: readonly Slot[]): Promise<Part> {
    const own = { run_id: this.#run, part, holder: this.#holder };
    await store.insert("run_claims", [{ ...own, done: 0 }], { replace: ["run_id", "part"] });
    const ids = slots.map(({ question }) => question.id);
    return {
      // Its last holder may have made some of them, or paid for an answer and not judged it.
      slots: await new StoredRuns(store).stillOpen(this.#run, slots, ids),
      finish: () => this.#store.update("run_claims", own, { done: 1 }),
    };
  }

  async #abandoned(store: Store): Promise<number[]> {
    const open = await store.select("run_claims", { run_id: this.#run, done: 0 }).selectAll().orderBy("part").execute();
    const holders = [this.#holder, ...(await this.#holders(store))];
    return open.filter(({ holder }) => !holders.includes(holder)).map(({ part }) => part);
  }

  async #holders({ db }: Store): Promise<string[]> {
    return (await heldLeases(db, `share-${this.#run}-`)).map(({ name }) => name);
  }
}
