import { listedValues } from "../../claims/listed-values.js";
import { passagesAbout } from "../../claims/passages.js";
import { has } from "../../claims/text.js";
import { targetName } from "../../core/names.js";
import { mentions } from "../../core/words.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import { sameColumn } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { valuesIn } from "../case.js";
import { blame, type Diagnosis } from "../diagnosis.js";
import { conditionsAt, marksOn } from "../marks.js";
import type { Case } from "../rule.js";

/** Each may cost two probes. */
const MOST_EXAMINED = 10;

/**
 * The expected query has another value than the agent, and the agent's is the better founded. Changing the agent's
 * value to it would "confirm" a gap, and put a falsehood in the catalog.
 */
export async function doubtfulExpectation(facts: Case): Promise<Diagnosis | undefined> {
  const { agent, expected } = facts;
  for (const condition of expected?.conditions.slice(0, MOST_EXAMINED) ?? []) {
    const on = (all: readonly Condition[]): Literal[] =>
      valuesIn(all.filter(({ column }) => sameColumn(column, condition.column)));
    const [own, wanted] = [on(agent.conditions), on(expected?.conditions ?? [])];
    const others = own.filter((value) => !has(wanted, value));
    for (const value of others.length > 0 ? valuesIn([condition]).slice(0, MOST_EXAMINED) : []) {
      const found = has(own, value) ? undefined : await doubt(facts, condition, value, others);
      const marks = found && marksOn(expected, conditionsAt([condition]));
      if (found) return { ...found, ...(marks && { marks }) };
    }
  }
  return undefined;
}

async function doubt(
  { question, catalog, probes }: Case,
  { column, test, folded }: Condition,
  wanted: Literal,
  own: readonly Literal[],
): Promise<Diagnosis | undefined> {
  const padded = own.find(
    ({ value }) => value !== value.trim() && question.match(/(?<=['"])[^'"]+(?=['"])/g)?.includes(value),
  );
  if (padded?.value.trim().toLowerCase() === wanted.value.toLowerCase())
    return blame(
      "misspelt-value",
      `The question quotes ${showLiteral(padded)} with a space in it, and the agent copied that.`,
    );
  if (test.kind === "like" || folded || !column || column.path.length > 0) return undefined;

  const name = targetName(column);
  const named = passagesAbout(catalog, column)
    .flatMap(listedValues)
    .filter(({ meaning }) => meaning !== "" && mentions(question, meaning));
  const followed = named.find((value) => has(own, value));
  if (followed && !has(named, wanted) && (await probes.finds(column, followed))) {
    const says = `The catalog says that ${showLiteral(followed)} in ${name} means ${followed.meaning}, and the agent followed it.`;
    return blame(
      "catalog-disagrees",
      `${says} The expected query has ${showLiteral(wanted)}. One of the two is wrong.`,
    );
  }

  if (wanted.type !== "text" || (await probes.finds(column, wanted)) !== false) return undefined;
  const stored = (await probes.spellings(column, wanted.value))?.find((value) => has(own, value));
  return (
    stored &&
    blame(
      "misspelt-value",
      `The expected query compares ${name} with ${showLiteral(wanted)}, which no row has. The data has ${showLiteral(stored)}.`,
    )
  );
}
