/** A share that names its denominator. `low` and `high` bound its 95% Wilson interval. */
export interface Rate {
  readonly passed: number;
  readonly of: number;
  readonly rate: number;
  readonly low: number;
  readonly high: number;
}

const Z = 1.959964;

/** Null where there is nothing to take a share of. `passed` need not be whole. */
export function wilson(passed: number, of: number): Rate | null {
  if (of === 0) return null;
  const rate = passed / of;
  const spread = Z * Math.sqrt(passed * (1 - rate) + Z ** 2 / 4);
  const bound = (sign: number): number => (passed + Z ** 2 / 2 + sign * spread) / (of + Z ** 2);
  return {
    passed: Number(passed.toFixed(6)),
    of,
    rate,
    low: passed === 0 ? 0 : bound(-1),
    high: passed === of ? 1 : bound(1),
  };
}

/** Shares are counted in steps of this size, which is exact for up to six tries. */
const STEPS = 60;
const MOST_FOR_EXACT = 200;

/**
 * How often chance alone would give a sum this far from zero, if each question's change in its share of passes
 * could as well have gone the other way. With one try each, this is McNemar's exact test.
 */
export function chanceOfDifference(changes: readonly number[]): number {
  const steps = changes.map((change) => Math.sign(change) * Math.round(Math.abs(change) * STEPS)).filter(Boolean);
  const seen = Math.abs(steps.reduce((sum, step) => sum + step, 0));
  if (seen === 0) return 1;
  if (steps.length > MOST_FOR_EXACT) {
    const smallest = steps.reduce((least, step) => Math.min(least, Math.abs(step)), STEPS);
    const z = Math.max(0, seen - smallest) / Math.sqrt(steps.reduce((sum, step) => sum + step ** 2, 0));
    // Page's approximation of the normal tails, which is off by less than 0.0003.
    return 2 / (1 + Math.exp(1.5976 * z + 0.070566 * z ** 3));
  }
  let sums = new Map([[0, 1]]);
  for (const step of steps) {
    const next = new Map<number, number>();
    for (const [sum, chance] of sums)
      for (const after of [sum + step, sum - step]) next.set(after, (next.get(after) ?? 0) + chance / 2);
    sums = next;
  }
  return [...sums].reduce((total, [sum, chance]) => total + (Math.abs(sum) >= seen ? chance : 0), 0);
}

/** The passes among a question's attempts that passed or failed. */
export interface Tally {
  readonly passed: number;
  readonly tries: number;
}

/** Fisher's exact test, on one side: how often chance alone would give `better` at least its share of the passes. */
export function chanceOfLead(better: Tally, worse: Tally): number {
  const passes = better.passed + worse.passed;
  let chance = 0;
  for (let own = better.passed; own <= Math.min(passes, better.tries); own++) {
    const ways = logChoose(better.tries, own) + logChoose(worse.tries, passes - own);
    chance += Math.exp(ways - logChoose(better.tries + worse.tries, passes));
  }
  return chance;
}

function logChoose(n: number, k: number): number {
  let sum = 0;
  for (let i = 1; i <= k; i++) sum += Math.log((n - k + i) / i);
  return sum;
}

/** By nearest rank. */
export function percentile(sorted: readonly number[], share: number): number {
  return sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
}
