import { estimateTokens } from "../../core/usage.js";

/** What is left of a token budget. */
export class Room {
  constructor(public left: number) {}

  take(text: string): boolean {
    return this.spend(estimateTokens(`${text}\n`));
  }

  spend(tokens: number): boolean {
    if (tokens > this.left) return false;
    this.left -= tokens;
    return true;
  }

  /** Does the work with some tokens held back. */
  without<T>(tokens: number, work: () => T): T {
    this.left -= tokens;
    const result = work();
    this.left += tokens;
    return result;
  }
}
