import type { Comparison, LiteralUse } from "../sql/analyse.js";

/** Each costs a pass over the query, and a diagnosis has probes for far fewer. */
const MOST_EXAMINED = 100;

/** The first constants of these comparisons, each with its comparison. */
export function firstConstants(comparisons: readonly Comparison[]): (readonly [Comparison, LiteralUse])[] {
  return comparisons
    .flatMap((comparison) => comparison.literals.map((literal) => [comparison, literal] as const))
    .slice(0, MOST_EXAMINED);
}
