import { setTimeout as sleep } from "node:timers/promises";
import type { Kysely } from "kysely";
import { heldLeases } from "../store/lease.js";
import type { Tables } from "../store/tables.js";
import { type Lane, UNFINISHED } from "./stored-jobs.js";

export const LANES: readonly Lane[] = ["short", "long"];
export const POLL_MILLISECONDS = 150;

/** What a queue hands its work to. The jobs themselves, with their progress, stay in the store's own table. */
export interface Taker {
  readonly db: Kysely<Tables>;
  /** Turns at a time, in each lane. */
  readonly slots: number;
  /** Runs the workspace's next job in the lane, until it ends or makes way. It does nothing if another process is at it. */
  turn(workspace: string, lane: Lane): Promise<void>;
  onError(error: unknown): void;
}

/** Gives each workspace that has jobs a turn, the longest waiting first. It goes on until the signal aborts, and its turns have ended. */
export type Queue = (taker: Taker, stop: AbortSignal) => Promise<{ readonly ended: Promise<void> }>;

export function laneLease(lane: Lane): string {
  return `jobs-${lane}`;
}

/** The workspaces with jobs in the lane that no living process is at, the longest waiting first. */
export async function unattended(db: Kysely<Tables>, lane: Lane): Promise<string[]> {
  const rows = await db
    .selectFrom("jobs")
    .select("workspace_id")
    .where("status", "in", UNFINISHED)
    .where("lane", "=", lane)
    .groupBy("workspace_id")
    .orderBy((row) => row.fn.min("turn_at"))
    .execute();
  const held = rows.length > 0 ? await heldLeases(db, laneLease(lane)) : [];
  return rows.map((row) => row.workspace_id).filter((id) => !held.some((lease) => lease.workspace_id === id));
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
  const lanes = LANES.map(async (lane) => {
    const busy = new Map<string, Promise<unknown>>();
    const fill = async (): Promise<void> => {
      const waiting = (await unattended(db, lane)).filter((id) => !busy.has(id));
      for (const id of waiting.slice(0, Math.max(0, slots - busy.size))) {
        const ended = turn(id, lane).catch(onError);
        busy.set(id, ended);
        ended.finally(() => busy.delete(id));
      }
    };
    await every(POLL_MILLISECONDS, stop, fill, onError);
    await Promise.all(busy.values());
  });
  return { ended: Promise.all(lanes).then(() => {}) };
};
