import { type Audience, InputError, type Remark, type Step, withStep } from "../core/errors.js";
import type { Store } from "../store/store.js";
import type { Tables } from "../store/tables.js";

/**
 * How many jobs a workspace runs at a time in each lane. A lane never waits for another, so a write is not behind a
 * run (`long`), nor behind anything else that waits for a model (`calls`, `proof`).
 */
export const LANE_WIDTHS = { short: 1, long: 1, calls: 3, proof: 2 } as const;
export type Lane = keyof typeof LANE_WIDTHS;
/** `cancelling`: it has been told to stop, and has not yet. */
export type JobStatus = "queued" | "running" | "cancelling" | "done" | "failed" | "cancelled";
export const UNFINISHED: readonly JobStatus[] = ["queued", "running", "cancelling"];

export interface Outcome {
  /** What it made: a proposal's id, say. */
  readonly made?: string;
  /** For a person: what happened, or what went wrong. */
  readonly notes: readonly string[];
  /** The error's code, where it failed, or where what it made is not whole. */
  readonly code?: string;
  /** The field of its form that the error is about. */
  readonly field?: string;
  /** What follows its last note. */
  readonly step?: Step | undefined;
  /** Results that each have a tone, and advice of their own. They come before the notes. */
  readonly remarks?: readonly Remark[];
}

/** The outcome of work that checks something. One bad result fails it. */
export function remarked(remarks: readonly Remark[]): Outcome {
  return { notes: [], remarks, ...(remarks.some(({ tone }) => tone === "bad") && { code: "check_failed" }) };
}

/** A job with its advice in one audience's words. Its `notes` and its `remarks` then each say everything. */
export function toldTo<Task>(audience: Audience, job: Job<Task>): Job<Task> {
  if (!job.outcome) return job;
  const { notes, step, remarks = [], ...rest } = job.outcome;
  const tone = rest.code ? "bad" : "good";
  const plain = notes.map((text, i): Remark => ({ tone, text, step: i === notes.length - 1 ? step : undefined }));
  const told = [...remarks, ...plain].map(({ tone, text, step }) => ({ tone, text: withStep(text, step, audience) }));
  return { ...job, outcome: { ...rest, notes: told.map(({ text }) => text), remarks: told } };
}

export interface Job<Task> {
  readonly id: string;
  readonly status: JobStatus;
  readonly lane: Lane;
  readonly actor: string;
  readonly task: Task;
  readonly createdAt: string;
  readonly done: number;
  readonly total: number;
  /** How often it has begun since it last got further, or came to a clean stop. */
  readonly starts: number;
  /** The run that it has started, and goes on with after a restart. */
  readonly run: string | null;
  readonly outcome: Outcome | null;
}

/** One workspace's durable jobs. A task is stored as it is, so it holds no secret. */
export class StoredJobs<Task> {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async add(task: Task, lane: Lane, actor: string): Promise<string> {
    const stamp = await this.#store.stamp("j");
    const fresh = { status: "queued", turn_at: stamp.created_at, done: 0, total: 0, starts: 0 };
    await this.#store.insert("jobs", [{ ...stamp, lane, actor, task: JSON.stringify(task), ...fresh }]);
    return stamp.id;
  }

  async get(id: string): Promise<Job<Task>> {
    const [row] = await this.#store.rows("jobs", { id });
    if (row) return toJob(row);
    throw new InputError("job_not_found", "There is no such job.");
  }

  /** Oldest first. */
  async unfinished(lane?: Lane): Promise<Job<Task>[]> {
    const rows = await this.#store.rows("jobs", { lane, status: UNFINISHED });
    return rows.sort((a, b) => a.number - b.number).map(toJob<Task>);
  }

  /** With `from`, only if the job has one of those statuses. */
  async update(id: string, values: Partial<Tables["jobs"]> & { status?: JobStatus }, from = UNFINISHED): Promise<void> {
    await this.#store.update("jobs", { id, status: from }, values);
  }

  /** Puts the lane behind every other workspace's. */
  async endTurn(lane: Lane): Promise<void> {
    await this.#store.update("jobs", { lane, status: UNFINISHED }, { turn_at: new Date().toISOString() });
  }
}

function toJob<Task>(row: Tables["jobs"]): Job<Task> {
  const { id, actor, created_at: createdAt, done, total, starts, run_id: run } = row;
  const [task, outcome] = [JSON.parse(row.task), row.outcome && JSON.parse(row.outcome)];
  return {
    id,
    status: row.status as JobStatus,
    lane: row.lane as Lane,
    actor,
    task,
    createdAt,
    done,
    total,
    starts,
    run,
    outcome,
  };
}
