import { gapName } from "../core/subject.js";
import { kindOf } from "../sql/tree.js";
import type { Suspect } from "./rule.js";

const MAX_SUSPECTS = 10;

/**
 * The fewest suspects whose changes together make the agent's SQL right: one alone, else all of them less those
 * that are not needed, else a pair. Empty if none do. `works` says no once the probes are used up.
 */
export async function confirm<S extends Suspect>(
  suspects: readonly S[],
  works: (together: readonly S[]) => Promise<boolean>,
): Promise<readonly S[]> {
  const testable = suspects.filter(({ experiment }) => experiment).slice(0, MAX_SUSPECTS);
  for (const suspect of testable) if (await works([suspect])) return [suspect];

  let all: S[] = [];
  for (const next of testable) if (!all.some((other) => clash(other, next))) all.push(next);
  if (all.length > 1 && (await works(all))) {
    for (const suspect of all.toReversed()) {
      const rest = all.filter((other) => other !== suspect);
      if (rest.length > 1 && (await works(rest))) all = rest;
    }
    return all;
  }
  const pairs =
    testable.length > 2 ? testable.flatMap((a, i) => testable.slice(i + 1).map((b) => [a, b] as const)) : [];
  for (const [a, b] of pairs) if (!clash(a, b) && (await works([a, b]))) return [a, b];
  return [];
}

/** Two different guesses at one column or constant. Any number of filters can be added to one SELECT. */
function clash(a: Suspect, b: Suspect): boolean {
  const replaced = ({ experiment }: Suspect): object[] =>
    (experiment?.edit ?? []).flatMap(([node]) =>
      ["column", "dot", "literal", "table"].includes(kindOf(node)) ? [node] : [],
    );
  const rivals = a.finding.kind === b.finding.kind || gapName(a.target) === gapName(b.target);
  return rivals && replaced(a).some((node) => replaced(b).includes(node));
}
