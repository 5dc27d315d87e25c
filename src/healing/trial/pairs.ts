import type { Tally, Trial } from "../../proposals/outcomes.js";

// By exact computation, a side that is no better gets this lead at most 3.5% of the time, whatever its pass rate.
// One that passes 90% of the time against 10% gets it 95.9% of the time.
export const LEAD = 4;
export const MAX_PAIRS = 7;

/** A gap's share of the budget is never so small that it could not be drafted and decided. */
export const LEAST_SHARE = 2 * MAX_PAIRS + 3;

export interface Bar {
  readonly needed: number;
  readonly pairs: number;
  /** So many are run even once the lead is out of reach. */
  readonly least?: number;
}

/**
 * The lead that a draft needs, and the pairs that it has for it, after its gap's drafts have lost this many contests.
 * Each gives luck another chance, so the bar rises: all of them together stay under 4%.
 */
export function barAfter(lost: number): Bar {
  return lost === 0 ? { needed: LEAD, pairs: MAX_PAIRS } : { needed: LEAD + 1 + lost, pairs: LEAD + 3 + lost };
}

export function contestsLost(earlier: readonly { readonly trial: Trial | null }[]): number {
  return earlier.reduce(
    (sum, { trial }) =>
      sum + (trial?.lostBefore ?? 0) + (trial?.complete ? trial.drafts - Number(trial.outcome === "effective") : 0),
    0,
  );
}

/** Whether each side passed. Null where a try could not be judged. */
export type Pair = readonly [first: boolean | null, second: boolean | null];

export interface Contest {
  readonly first: Tally;
  readonly second: Tally;
  /** The second side leads by so much that luck does not explain it. */
  readonly won: boolean;
  /** False where the pairs ran out before it was decided. */
  readonly complete: boolean;
}

/** Runs pairs of fresh tries until the second side has the lead, or cannot get it. */
export async function runPairs(
  next: () => Promise<Pair | undefined>,
  { needed, pairs, least = 0 } = barAfter(0),
): Promise<Contest> {
  const judged: Pair[] = [];
  const side = (i: 0 | 1): Tally => ({ passed: judged.filter((pair) => pair[i]).length, tries: judged.length });
  const lead = (): number => side(1).passed - side(0).passed;
  let complete = true;
  for (let left = pairs; complete && lead() < needed && (lead() + left >= needed || pairs - left < least); left--) {
    const pair = await next();
    if (!pair) complete = false;
    else if (!pair.includes(null)) judged.push(pair);
  }
  return { first: side(0), second: side(1), won: lead() >= needed, complete };
}
