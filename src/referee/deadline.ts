export class PastDeadline extends Error {}

/** The time that one diagnosis may take. */
export class Deadline {
  readonly #end: number;

  constructor(seconds: number) {
    this.#end = performance.now() + seconds * 1000;
  }

  /** How long the next step may take, at most. Throws once there is no time left. */
  allow(seconds = Number.POSITIVE_INFINITY): number {
    const left = (this.#end - performance.now()) / 1000;
    if (left <= 0) throw new PastDeadline();
    return Math.min(seconds, left);
  }
}
