import { randomUUID } from "node:crypto";
import { existsSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../core/errors.js";
import type { Store } from "./store.js";
import type { Tables } from "./tables.js";

/** A holder that has been silent for this long is taken for dead. On this machine, one that has ended is at once. */
const LEASE_SECONDS = 30;
const POLL_MILLISECONDS = 100;

/**
 * Does the work while no other process or call holds this name in the workspace. Unlike a transaction, it may span
 * calls to other services. Undefined if the name was still held after `waitSeconds`.
 * `lost` aborts if this process stalled for so long that another has taken the name.
 */
export async function withLease<T>(
  store: Store,
  name: string,
  waitSeconds: number,
  work: (lost: AbortSignal) => Promise<T>,
): Promise<{ readonly value: T } | undefined> {
  const own = { name, token: randomUUID() };
  const deadline = performance.now() + waitSeconds * 1000;
  const lost = new AbortController();
  let held = false;
  const renew = async (): Promise<void> => {
    if (held && !(await store.update("leases", own, { expires_at: expiry() }))) lost.abort();
  };
  const release = () => store.delete("leases", own);
  // A lease that can be neither renewed nor released runs out by itself.
  const heartbeat = setInterval(() => renew().catch(() => {}), (LEASE_SECONDS * 1000) / 6).unref();
  try {
    while (!(await take(store, own))) {
      if (performance.now() >= deadline) return undefined;
      await sleep(POLL_MILLISECONDS);
    }
    held = true;
    return { value: await work(lost.signal) };
  } finally {
    clearInterval(heartbeat);
    await release()
      .catch(release)
      .catch(() => {});
  }
}

export interface Waiting {
  /** Ends the wait. */
  readonly signal?: AbortSignal | undefined;
  /** Called once, if another holds the name. */
  readonly onWait?: (() => void) | undefined;
}

/** The same, after waiting for as long as the holder lives. It throws the signal's reason if that ends the wait. */
export async function inTurn<T>(
  store: Store,
  name: string,
  { signal, onWait }: Waiting,
  work: (lost: AbortSignal) => Promise<T>,
): Promise<T> {
  for (let tell = onWait; ; tell = undefined) {
    const done = await withLease(store, name, 0, work);
    if (done) return done.value;
    tell?.();
    // Looking takes no lock, so a long wait does not slow the holder's writes.
    do {
      await sleep(POLL_MILLISECONDS);
      signal?.throwIfAborted();
    } while (await isHeld(store, name));
  }
}

async function isHeld(store: Store, name: string): Promise<boolean> {
  return (await store.rows("leases", { name })).some(isAlive);
}

function take(store: Store, own: { name: string; token: string }): Promise<boolean> {
  return store.transaction(async (inside) => {
    if (await isHeld(inside, own.name)) return false;
    const lease = { ...own, host: machine(), pid: process.pid, expires_at: expiry() };
    await inside.insert("leases", [lease], { replace: ["name"] });
    return true;
  });
}

/** The leases whose names start so, and whose holders live. In every workspace. */
export async function heldLeases(db: Store["db"], start: string): Promise<Tables["leases"][]> {
  return (await db.selectFrom("leases").selectAll().where("name", "like", `${start}%`).execute()).filter(isAlive);
}

/** A killed process leaves its leases, and one with a name of its own is never taken again. */
export async function dropDeadLeases(db: Store["db"]): Promise<void> {
  const yesterday = new Date(Date.now() - 86_400_000).toISOString();
  await db.deleteFrom("leases").where("expires_at", "<", yesterday).execute();
}

/** Containers can share a host's name, and still not see each other's processes. */
function machine(): string {
  const namespace = "/proc/self/ns/pid";
  return existsSync(namespace) ? `${hostname()} ${readlinkSync(namespace)}` : hostname();
}

function expiry(): string {
  return new Date(Date.now() + LEASE_SECONDS * 1000).toISOString();
}

function isAlive({ host, pid, expires_at }: Tables["leases"]): boolean {
  if (Date.parse(expires_at) < Date.now()) return false;
  try {
    // Signal 0 sends nothing. It only asks whether the process exists.
    return host !== machine() || process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
