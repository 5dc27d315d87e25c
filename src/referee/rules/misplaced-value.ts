import { MAX_CODES } from "../../claims/kinds/values.js";
import { findNamed, targetName } from "../../core/names.js";
import { plainText } from "../../core/words.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import { isDeclared } from "../../sql/atoms/joins.js";
import { type Column, type ColumnRef, sameColumn } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { familyOf, joinedTo, reads, refOf, valuesIn } from "../case.js";
import { findHome } from "../evidence/find-value.js";
import { withConditions } from "../experiments/repairs.js";
import { wordsShared } from "../language/names.js";
import { conditionsAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

const EXAMPLES = 3;
/** Each costs several probes. */
const MOST_EXAMINED = 10;

/** The agent looked for a value in a column that does not have it, and another column does. */
export const misplacedValue: Rule = {
  id: "misplaced-value",
  async find(failure) {
    const tried = failure.agent.conditions.flatMap((condition) => {
      const { column } = condition;
      const isText = column?.path.length === 0 && familyOf(failure, column) === "text";
      return isText
        ? valuesIn([condition]).flatMap((value) => (/\p{L}/u.test(value.value) ? { condition, column, value } : []))
        : [];
    });
    const suspects: Suspect[] = [];
    for (const { condition, column, value } of tried.slice(0, MOST_EXAMINED)) {
      const suspect = await misplaced(failure, condition, column, value);
      if (suspect) suspects.push(suspect);
    }
    return suspects;
  },
};

async function misplaced(
  failure: Case,
  tried: Condition,
  sought: Column,
  value: Literal,
): Promise<Suspect | undefined> {
  const { agent, expected, catalog, question, probes, privacy, checkable, quote } = failure;
  const tests = (expected?.conditions ?? []).filter(
    (own) => own.column && valuesIn([own]).some((other) => plainText(other.value) === plainText(value.value)),
  );
  const [wanted] = tests;
  const isThere = tests.some(
    ({ column }) => column && (sameColumn(column, sought) || isDeclared(catalog.tables, column, sought)),
  );
  if (expected && (!wanted || isThere || !reads(expected, sought.table))) return undefined;
  const text = value.value.replace(/^%|%$/g, "");
  // A withheld column is not searched, which says nothing of what it holds.
  if (
    privacy.withholds(sought.table, sought.column) ||
    (await probes.holding(sought.table, [sought.column], text)).length > 0
  )
    return undefined;
  // Where the agent's own table has the same values under a key, that column is the smaller change.
  const home: ColumnRef | undefined = wanted?.column
    ? (joinedTo(agent, wanted.column).find(({ table }) => table === sought.table) ?? wanted.column)
    : tried.test.kind === "in"
      ? await findHome(failure, sought, text)
      : undefined;
  const all = home && familyOf(failure, home) && (await probes.values(home));
  // For a lookup table, the list of its values says more.
  if (
    !home ||
    !all ||
    (wanted && home.table !== sought.table && all.distinct <= MAX_CODES && !reads(agent, home.table))
  )
    return undefined;

  const [name, isNextDoor] = [targetName(home), home.table === sought.table];
  const examples = all.stored
    .filter((own) => /\p{L}/u.test(own.value))
    .slice(0, EXAMPLES)
    .map(({ type, value: own }) => ({ type, value: own }));
  const isNamed = wordsShared(question, [home.column, home.table], [sought.column, sought.table]).length > 0;
  // A declared key leads to the other table, where the value's column is plain to see.
  const isKeyed = findNamed(catalog.tables, sought.table)?.foreignKeys.some(
    ({ columns, table }) => columns.includes(sought.column) && table === home.table,
  );
  const moved = {
    overlays: [{ table: home.table, column: { name: sought.column, as: () => quote.column(home.table, home.column) } }],
  };
  return {
    finding: { kind: "holder", ...refOf(home), examples, notIn: isNextDoor ? sought.column : targetName(sought) },
    evidence: [
      `The agent looked for ${showLiteral(value)} in ${targetName(sought)}, where no row has it. It is in ${name}.`,
    ],
    basis: (expected ? isNextDoor : !checkable) ? "data" : "repair",
    repair: repair(
      wanted ? withConditions(failure, [wanted], [tried]) : isNextDoor ? moved : undefined,
      `${name} for ${targetName(sought)}`,
    ),
    statedIn: isNamed || isKeyed ? home.column : undefined,
    conditions: isNextDoor ? tests : [],
    at: conditionsAt(tests),
  };
}
