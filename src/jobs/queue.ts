import { setTimeout as sleep } from "node:timers/promises";
import type { Kysely } from "kysely";
import { groupBy, unique } from "../core/collections.js";
import { heldLeases } from "../store/lease.js";
import type { Tables } from "../store/tables.js";
import { LANE_WIDTHS, type Lane, UNFINISHED } from "./stored-jobs.js";

export const LANES: readonly Lane[] = Object.keys(LANE_WIDTHS) as Lane[];
export const POLL_MILLISECONDS = 150;

/** What a queue hands its work to. The jobs themselves, with their progress, stay in the store's own table. */
export interface Taker {
  readonly db: Kysely<Tables>;
  /** How many workspaces can use the whole of a lane at once. */
  readonly slots: number;
  /** Runs one of the workspace's jobs that are due in the lane, until it ends or makes way. */
  turn(workspace: string, lane: Lane): Promise<void>;
  onError(error: unknown): void;
}

/** Gives each workspace that has jobs a turn, the longest waiting first. It goes on until the signal aborts, and its turns have ended. */
export type Queue = (taker: Taker, stop: AbortSignal) => Promise<{ readonly ended: Promise<void> }>;

export function jobLease(job: string): string {
  return `job-${job}`;
}

/**
 * The jobs whose turn it is and that no living process is at, the longest waiting first. Those are each workspace's
 * oldest, as many as the lane is wide, and any that has been cancelled, which only has to be wound up.
 */
export async function dueJobs(
  db: Kysely<Tables>,
  lanes: readonly Lane[],
): Promise<{ id: string; workspace: string; lane: Lane }[]> {
  const rows = await db
    .selectFrom("jobs")
    .select(["id", "workspace_id as workspace", "lane", "status", "turn_at"])
    .$narrowType<{ lane: Lane }>()
    .where("status", "in", UNFINISHED)
    .where("lane", "in", lanes)
    .orderBy("number")
    .execute();
  const held = rows.length > 0 ? (await heldLeases(db, jobLease(""))).map(({ name }) => name) : [];
  return [...groupBy(rows, ({ workspace, lane }) => `${lane} ${workspace}`).values()]
    .flatMap((line) => line.filter(({ lane, status }, i) => i < LANE_WIDTHS[lane] || status === "cancelling"))
    .filter(({ id }) => !held.includes(jobLease(id)))
    .sort((a, b) => a.turn_at.localeCompare(b.turn_at));
}

/** The workspaces that have such a job in the lane. */
export async function unattended(db: Kysely<Tables>, lane: Lane): Promise<string[]> {
  return unique((await dueJobs(db, [lane])).map(({ workspace }) => workspace));
}

/** Does the work now, and again after each pause, until the signal aborts. */
export async function every(
  milliseconds: number,
  stop: AbortSignal,
  work: () => Promise<void>,
  onError: Taker["onError"],
): Promise<void> {
  while (!stop.aborted) {
    await work().catch(onError);
    await sleep(milliseconds, undefined, { signal: stop }).catch(() => {});
  }
}

/** For SQLite, which cannot tell a process that a row has come. */
export const pollingQueue: Queue = async ({ db, slots, turn, onError }, stop) => {
  const turns = new Set<{ lane: Lane; ended: Promise<void> }>();
  const fill = async (): Promise<void> => {
    for (const { workspace, lane } of await dueJobs(db, LANES)) {
      if ([...turns].filter((other) => other.lane === lane).length >= slots * LANE_WIDTHS[lane]) continue;
      const own = { lane, ended: turn(workspace, lane).catch(onError) };
      turns.add(own);
      own.ended.finally(() => turns.delete(own));
    }
  };
  const polled = every(POLL_MILLISECONDS, stop, fill, onError);
  return { ended: polled.then(async () => void (await Promise.all([...turns].map(({ ended }) => ended)))) };
};
