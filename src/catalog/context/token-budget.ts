import { estimateTokens } from "../../core/usage.js";

/** What is left of a token budget. */
export class TokenBudget {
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
  without(tokens: number, work: () => void): void {
    this.left -= tokens;
    work();
    this.left += tokens;
  }
}
