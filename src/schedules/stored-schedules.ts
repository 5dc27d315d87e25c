import { InputError } from "../core/errors.js";
import { shorten } from "../core/prose.js";
import type { Notice } from "../incidents/outbox.js";
import { type Job, StoredJobs } from "../jobs/stored-jobs.js";
import type { Store } from "../store/store.js";
import type { Digest } from "./digest.js";
import type { Known, Round } from "./news.js";
import type { Plan, RoundOutcome, Schedule } from "./schedule.js";

/** Each is read alone, since some grow with the suite. */
interface Parts {
  readonly body: Plan;
  readonly last: RoundOutcome;
  /** The latest that there was. */
  readonly digest: Digest;
  readonly known: Known;
  readonly round: Round;
  /** The notices of incidents that its round has resolved. Its digest tells those, and failing that they are sent. */
  readonly held: readonly Notice[];
}

export interface ScheduleTask {
  readonly kind: "schedule";
  readonly schedule: string;
}

/** Held by whichever process is taking its steps. */
export const leaseOf = (schedule: string): string => `schedule-${schedule}`;

export class StoredSchedules {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async add(plan: Plan, nextAt: string | null): Promise<Schedule> {
    const stamp = await this.#store.stamp("sc");
    await this.#store.insert("schedules", [{ ...stamp, body: JSON.stringify(plan), next_at: nextAt }]);
    return this.get(stamp.id);
  }

  /** Oldest first. */
  async list(): Promise<Schedule[]> {
    const rows = this.#store.select("schedules").select(["id", "body", "next_at", "skipped_at", "last"]);
    return (await rows.orderBy("number").execute()).map(({ id, body, next_at, skipped_at, last }) => ({
      id,
      ...JSON.parse(body),
      nextAt: next_at,
      skippedAt: skipped_at,
      last: last && JSON.parse(last),
    }));
  }

  /** By its id or its name. */
  async find(given: string): Promise<Schedule | undefined> {
    const all = await this.list();
    return all.find(({ id }) => id === given) ?? all.find(({ name }) => name === given);
  }

  async get(given: string): Promise<Schedule> {
    const schedule = await this.find(given);
    if (schedule) return schedule;
    const step = { command: "schedule", sentence: "{} lists them." };
    throw new InputError("schedule_not_found", `There is no schedule "${shorten(String(given), 60)}".`, step);
  }

  async read<Part extends keyof Parts>(id: string, part: Part): Promise<Parts[Part] | undefined> {
    const column: keyof Parts = part;
    const text = (await this.#store.select("schedules", { id }).select(column).executeTakeFirst())?.[column];
    return text ? JSON.parse(text) : undefined;
  }

  /** Null empties a part. Says whether the schedule is still there. */
  write(id: string, parts: { readonly [Part in keyof Parts]?: Parts[Part] | null }): Promise<boolean> {
    const columns = Object.entries(parts).map(([name, value]) => [name, value && JSON.stringify(value)]);
    return this.#store.update("schedules", { id }, Object.fromEntries(columns));
  }

  /** With `from`, only if that is still its next time. Says whether it was. */
  setNext(id: string, next_at: string | null, from?: string): Promise<boolean> {
    return this.#store.update("schedules", { id, next_at: from }, { next_at });
  }

  async setSkipped(id: string, skipped_at: string | null): Promise<void> {
    await this.#store.update("schedules", { id }, { skipped_at });
  }

  /** Its job that has not ended. It never has two. */
  async jobOf(id: string): Promise<Job<ScheduleTask> | undefined> {
    const jobs = await new StoredJobs<ScheduleTask>(this.#store).unfinished();
    return jobs.find(({ task }) => task.kind === "schedule" && task.schedule === id);
  }

  remove(id: string): Promise<void> {
    return this.#store.delete("schedules", { id });
  }
}
