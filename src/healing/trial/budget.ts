import { addUsage, NO_USAGE, type Usage } from "../../core/usage.js";

/** Calls to an agent or a model that may still be made. A part of a budget counts against the whole. */
export class Budget {
  usage: Usage = NO_USAGE;

  constructor(
    readonly calls: number,
    readonly whole?: Budget,
  ) {}

  get left(): number {
    return Math.max(0, Math.min(this.calls - this.usage.calls, this.whole?.left ?? Number.POSITIVE_INFINITY));
  }

  part(calls: number): Budget {
    return new Budget(calls, this);
  }

  /** Sets calls aside before they are made. False, and none is taken, if there are too few. */
  take(calls: number): boolean {
    if (calls > this.left) return false;
    this.#add({ ...NO_USAGE, calls });
    return true;
  }

  /** Notes what the calls that were set aside came to: their tokens, and any retries or replies. */
  record(usage: Usage, setAside = 1): void {
    this.#add({ ...usage, calls: Math.max(0, usage.calls - setAside) });
  }

  /** Notes a call that was made without asking. */
  spend(usage: Usage): void {
    this.#add({ ...usage, calls: Math.max(1, usage.calls) });
  }

  #add(usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
    if (this.whole) this.whole.#add(usage);
  }
}
