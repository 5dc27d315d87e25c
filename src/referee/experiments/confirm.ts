import type { Suspect } from "../rule.js";

const MAX_SUSPECTS = 10;

/**
 * The fewest suspects whose repairs together make the agent's SQL right: one alone, else all of them, or all that
 * the data shows, less those that are not needed, else a pair. Empty if none do.
 */
export async function confirm<S extends Suspect>(
  suspects: readonly S[],
  works: (together: readonly S[]) => Promise<boolean>,
): Promise<readonly S[]> {
  const testable = suspects.filter(({ repair }) => repair).slice(0, MAX_SUSPECTS);
  for (const suspect of testable) if (await works([suspect])) return [suspect];
  for (let all of [testable.filter(({ basis }) => basis === "data"), testable]) {
    if (all.length < 2 || !(await works(all))) continue;
    for (const suspect of all.toReversed()) {
      const rest = all.filter((other) => other !== suspect);
      if (rest.length > 1 && (await works(rest))) all = rest;
    }
    return all;
  }
  const pairs = testable.length > 2 ? testable.flatMap((a, i) => testable.slice(i + 1).map((b) => [a, b])) : [];
  for (const pair of pairs) if (await works(pair)) return pair;
  return [];
}
