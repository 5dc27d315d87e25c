import { setTimeout as sleep } from "node:timers/promises";

/** A number of calls and a number of tokens. Either may be left open. */
export interface Allowance {
  readonly calls?: number | undefined;
  readonly tokens?: number | undefined;
}

const MINUTE = 60_000;
/** Timers fire a little late. This much of that is made up for, or a high rate would never be reached. */
const SLACK = 2;

/**
 * Spreads calls evenly, since providers enforce a limit per minute over shorter spans too. The limiters on npm
 * want a call's weight beforehand, and a call's tokens are only known afterwards.
 */
export class Pacer {
  readonly #perMinute: Allowance;
  readonly #due = { calls: 0, tokens: 0, hold: 0 };

  constructor(perMinute: Allowance = {}) {
    this.#perMinute = perMinute;
  }

  /** Waits until a call of about this many tokens may go, or until the signal aborts. */
  async turn(tokens: number, signal?: AbortSignal): Promise<void> {
    const due = this.#due;
    while (!signal?.aborted) {
      const now = performance.now();
      const wait = Math.max(due.calls, due.tokens, due.hold) - now;
      if (wait <= 0) {
        due.calls = Math.max(due.calls, now - SLACK) + MINUTE / (this.#perMinute.calls ?? Infinity);
        due.tokens = Math.max(due.tokens, now - SLACK);
        return this.charge(tokens);
      }
      await pause(wait, signal);
    }
  }

  /** Counts tokens that a call took beyond its estimate. A negative number gives some back. */
  charge(tokens: number): void {
    this.#due.tokens += (tokens * MINUTE) / (this.#perMinute.tokens ?? Infinity);
  }

  /** Holds back every call, as when a server says that they come too fast. */
  hold(milliseconds: number): void {
    this.#due.hold = Math.max(this.#due.hold, performance.now() + milliseconds);
  }
}

/** Ends early, and quietly, if the signal aborts. */
export async function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(Math.ceil(milliseconds), undefined, { signal }).catch(() => {});
}
