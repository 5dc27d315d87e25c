import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { SMALLER_UNITS, UNIT_FACTORS } from "../../core/units.js";
import { words } from "../../core/words.js";
import type { Analysis } from "../../sql/analyse.js";
import type { ColumnRef } from "../../sql/resolve.js";
import { divisorIn } from "../../sql/shapes.js";
import { familyOf, isKeyColumn, sameColumn, usesOf } from "../columns.js";
import { inQuestion } from "../missing-filters.js";
import { passagesAbout } from "../passages.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

const UNIT =
  /\b(cents?|pence|pennies|minor units?|(milli|micro|centi|kilo)\w+|ms|mm|cm|km|kg|secs?|seconds|mins?|minutes|hours|grams|metres|meters|bytes|thousands?|millions?|basis points|bps|fraction|divided?|multipl(y|ied))\b/i;

/** A number is stored in one unit and asked for in another, as with cents and dollars. */
export const undocumentedUnit: Rule = {
  id: "undocumented-unit",
  async find(failure) {
    const { agent, catalog, question } = failure;
    const suspects: Suspect[] = [];
    for (const use of unique(agent.uses, targetName)) {
      if (familyOf(failure, use) !== "number" || isKeyColumn(failure, use)) continue;
      const divisor = missedDivisor(failure, use);
      const askedIn =
        words(question).find((word) => SMALLER_UNITS.has(word)) ?? (question.includes("$") ? "dollars" : null);
      if (!divisor || !isStorageUnit(divisor, askedIn, question)) continue;
      const name = targetName(use);
      const range = await failure.probes.range(use);
      const change = divisor > 1 ? `${name} divided by ${divisor}` : `${name} times ${Math.round(1 / divisor)}`;
      const uses = usesOf(agent, use);
      suspects.push({
        target: { table: use.table, column: use.column },
        finding: { kind: "unit", divisor, askedIn },
        lack: `the description of ${name} does not give its unit`,
        evidence: [`The agent used ${name} as it is stored${range ? `, from ${range[0]} to ${range[1]}` : ""}.`],
        experiment: experiment(failure.editor.scaleColumn(uses, divisor), change),
        evident: false,
        statedIn: UNIT.test(words(use.column).join(" "))
          ? use.column
          : passagesAbout(catalog, use).find((text) => UNIT.test(text)),
      });
    }
    return suspects;
  },
};

/** A question that asks "in thousands" or "per month" brings its own factor, which says nothing about the column. */
function isStorageUnit(divisor: number, askedIn: string | null, question: string): boolean {
  const factor = Math.round(Math.max(divisor, 1 / divisor));
  if (/\b(hundreds|thousands|millions|billions|percent\w*)\b|%/i.test(question)) return false;
  // No period is a power of ten times another.
  const isPeriod = !Number.isInteger(Math.log10(factor));
  if (isPeriod && /\b((per|a|each) (hour|day|week|month|year)|(hour|dai|week|month)ly)\b/i.test(question)) return false;
  return askedIn === null ? factor === 100 || factor === 1000 : factor >= 10;
}

/** What the column must be divided by, where the agent took it as it is. */
function missedDivisor({ agent, expected, factor, question }: Case, ref: ColumnRef): number | undefined {
  if (divisorIn(agent, ref) !== 1) return undefined;
  const unitOf = (ratio = 1): number | undefined =>
    UNIT_FACTORS.flatMap((unit) => [unit, 1 / unit]).find((unit) => Math.abs(ratio / unit - 1) < 1e-9);
  if (!expected)
    return agent.outputs.some(({ uses }) => uses.some((use) => sameColumn(use, ref))) ? unitOf(factor) : undefined;
  const divisor = divisorIn(expected, ref);
  if (divisor !== 1) return divisor;
  const bound = (query: Analysis): number =>
    Number(query.comparisons.find(({ use, test }) => test === "range" && sameColumn(use, ref))?.literals[0]?.value);
  // Only a threshold copied from the question shows a unit. Any other is the agent's own slip.
  if (!inQuestion(question, { type: "number", value: String(bound(agent)) })) return undefined;
  return unitOf(bound(expected) / bound(agent));
}
