import type { Effort, Saving, Tally } from "../../proposals/outcomes.js";
import type { Attempt, Result } from "../../runs/attempt/attempt.js";
import type { Bar, Pair } from "./pairs.js";
import { passed } from "./tries.js";

/** Two tries at one question: without a text, and with it. */
export type BeforeAndAfter = readonly [before: Attempt, after: Attempt];

/**
 * Two counts of steps differ by chance more often than two verdicts do, so the bar is higher than for a failure. A
 * draft that saves nothing clears it at most 1.6% of the time, and each later one half as often: under 4% in all.
 * Nor is one said to save nothing for a single unlucky pair.
 */
export function barForSteps(lost: number): Bar {
  return { needed: 6 + lost, pairs: 7 + lost, least: 4 };
}

/** The side with fewer steps wins, where both are right. A draft that gives no right answer loses. */
export function fewerSteps([before, after]: BeforeAndAfter): Pair {
  if (after.verdict === "error" || passed(before) === null) return [null, null];
  if (!passed(after)) return [true, false];
  if (before.lacksSteps || after.lacksSteps) return [null, null];
  const saved = passed(before) ? stepsIn(before) - stepsIn(after) : 0;
  return [saved < 0, saved > 0];
}

export function stepsIn({ steps = [] }: Attempt): number {
  return steps.length;
}

/** Of a question's repeats, the one that a saving is hardest to show against. */
export function cheapestPass(result: Result): Attempt {
  return result.attempts.filter(passed).sort((a, b) => stepsIn(a) - stepsIn(b))[0] ?? result;
}

/** How often each side was right. */
export function verdictsOf(pairs: readonly BeforeAndAfter[]): { before: Tally; after: Tally } {
  const side = (i: 0 | 1): Tally => ({ passed: pairs.filter((pair) => passed(pair[i])).length, tries: pairs.length });
  return { before: side(0), after: side(1) };
}

/** A wrong answer is cheap for nothing, so only the pairs that are right on both sides are added up. */
export function savingOf(pairs: readonly BeforeAndAfter[]): Saving {
  const right = pairs.filter((pair) => pair.every((one) => passed(one) && !one.lacksSteps));
  const isCounted = right.length > 0 && right.flat().every(({ usage }) => usage.inputTokens !== null);
  const side = (i: 0 | 1): Effort => {
    const sum = (of: (attempt: Attempt) => number): number => right.reduce((total, pair) => total + of(pair[i]), 0);
    const tokens = sum(({ usage, turnUsage: own = usage }) => (own.inputTokens ?? 0) + (own.outputTokens ?? 0));
    return { steps: sum(stepsIn), tokens: isCounted ? tokens : null };
  };
  return { answers: right.length, before: side(0), after: side(1) };
}
