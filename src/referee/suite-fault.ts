import { listedValues } from "../catalog/listed-values.js";
import { targetName } from "../core/names.js";
import { mentions } from "../core/words.js";
import type { Comparison } from "../sql/analyse.js";
import { type Literal, showLiteral } from "../sql/quote.js";
import { sameColumn } from "./columns.js";
import { blame, type Diagnosis } from "./diagnosis.js";
import { passagesAbout } from "./passages.js";
import type { Case } from "./rule.js";

/**
 * The expected query has another value than the agent, and the agent's is the better founded. Changing the agent's
 * value to it would "confirm" a gap, and put a falsehood in the catalog.
 */
export async function doubtfulExpectation(facts: Case): Promise<Diagnosis | undefined> {
  const { agent, expected } = facts;
  for (const comparison of expected?.comparisons ?? []) {
    const { use, test } = comparison;
    const valuesIn = (all: readonly Comparison[]): Literal[] =>
      all.filter((other) => sameColumn(other.use, use) && other.test !== "range").flatMap((other) => other.literals);
    const [own, wanted] = [valuesIn(agent.comparisons), valuesIn(expected?.comparisons ?? [])];
    const only = (some: readonly Literal[], others: readonly Literal[]): Literal[] =>
      some.filter(({ value }) => !others.some((other) => other.value === value));
    if (test === "range" || only(own, wanted).length === 0) continue;
    for (const literal of only(comparison.literals, own)) {
      const found = await doubt(facts, comparison, literal, only(own, wanted));
      if (found) return found;
    }
  }
  return undefined;
}

async function doubt(
  { question, catalog, probes }: Case,
  { use, test }: Comparison,
  wanted: Literal,
  own: readonly Literal[],
): Promise<Diagnosis | undefined> {
  const name = targetName(use);
  const padded = own.find(
    ({ value }) => value !== value.trim() && question.match(/(?<=['"])[^'"]+(?=['"])/g)?.includes(value),
  );
  if (padded?.value.trim().toLowerCase() === wanted.value.toLowerCase())
    return blame(
      "misspelt-value",
      `The question quotes ${showLiteral(padded)} with a space in it, and the agent copied that.`,
    );
  if (test === "like") return undefined;

  const listed = passagesAbout(catalog, use).flatMap(listedValues);
  const named = listed.filter(({ meaning }) => meaning !== "" && mentions(question, meaning));
  const followed = named.find(({ value }) => own.some((literal) => literal.value === value));
  if (followed && !named.some(({ value }) => value === wanted.value) && (await probes.finds(use, followed))) {
    const says = `The catalog says that ${showLiteral(followed)} in ${name} means ${followed.meaning}, and the agent followed it.`;
    return blame(
      "catalog-disagrees",
      `${says} The expected query has ${showLiteral(wanted)}. One of the two is wrong.`,
    );
  }

  if (wanted.type !== "text" || (await probes.finds(use, wanted)) !== false) return undefined;
  const stored = (await probes.spellings(use, wanted.value))?.find(({ value }) =>
    own.some((other) => other.value === value),
  );
  return (
    stored &&
    blame(
      "misspelt-value",
      `The expected query compares ${name} with ${showLiteral(wanted)}, which no row has. The data has ${showLiteral(stored)}.`,
    )
  );
}
