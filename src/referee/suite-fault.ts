import { targetName } from "../core/names.js";
import { showLiteral } from "../sql/quote.js";
import { sameColumn } from "./missing-filters.js";
import type { Case } from "./rule.js";

/**
 * A value in the expected query that no row has, where the agent used the stored spelling. Changing the agent's
 * value to it would "confirm" a gap, and put a falsehood in the catalog.
 */
export async function misspeltExpectation({ agent, expected, probes }: Case): Promise<string | undefined> {
  for (const { use, test, literals } of expected?.comparisons ?? []) {
    const own = agent.comparisons.filter((other) => sameColumn(other.use, use)).flatMap((other) => other.literals);
    if (own.length === 0 || (test !== "is" && test !== "is-not")) continue;
    for (const literal of literals.filter(
      ({ type, value }) => type === "text" && !own.some((other) => other.value === value),
    )) {
      if ((await probes.finds(use, literal)) !== false) continue;
      const stored = (await probes.spellings(use, literal.value))?.find(({ value }) =>
        own.some((other) => other.value === value),
      );
      if (!stored) continue;
      return `The expected query compares ${targetName(use)} with ${showLiteral(literal)}, which no row has. The data has ${showLiteral(stored)}.`;
    }
  }
  return undefined;
}
