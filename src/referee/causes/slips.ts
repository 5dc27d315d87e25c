import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { isDeclared, pairKey } from "../../sql/atoms/joins.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { bareName, type Column, descend, literalOf, sameColumn } from "../../sql/atoms/term.js";
import { showLiteral } from "../../sql/quoting.js";
import { isKeyColumn, joinedTo, reads, uses, valuesIn } from "../case.js";
import { blame, type Diagnosis } from "../diagnosis.js";
import { inQuestion } from "../language/constants.js";
import { wordsShared } from "../language/names.js";
import { columnsAt, conditionsAt, marksOn, pairsAt } from "../marks.js";
import type { Case } from "../rule.js";

const NAMES_QUOTED = 6;
/** Numbers that any arithmetic may have. */
const PLAIN_NUMBER = /^(0|1|2|100)(\.0+)?$/;

/** The agent's own mistake, where the question's words and its context had all that the answer needs. It quotes them. */
export function slip(facts: Case, expected: Reading): Diagnosis | undefined {
  const { agent, catalog, question, lacked } = facts;
  const needed = unique(
    expected.uses.map(({ column }) => column),
    targetName,
  );
  if (!hadEverything(facts, expected, needed)) return undefined;
  const had = (columns: readonly Column[]): string =>
    `${facts.context === null ? "The catalog has" : "Its context had"} ${list(columns.slice(0, NAMES_QUOTED).map((column) => `"${targetName(column)}"`))}`;

  const wanted = expected.joins.flatMap(({ pairs }) => pairs);
  const wrong = agent.joins
    .flatMap(({ pairs }) => pairs)
    .find(
      (pair) =>
        pair.columns.every(({ table }) => reads(expected, table)) &&
        !isDeclared(catalog.tables, ...pair.columns) &&
        !wanted.some((own) => pairKey(own) === pairKey(pair)),
    );
  if (wrong && wanted[0])
    return blame(
      "wrong-join",
      `The agent joined ${wrong.columns.map(targetName).join(" to ")}, which no key suggests. ${had(wanted[0].columns)} to join on.`,
      marksOn(
        expected,
        pairsAt(
          expected,
          wanted.filter(({ columns }) =>
            columns.every(({ table }) => wrong.columns.some((own) => own.table === table)),
          ),
        ),
      ),
    );
  const dropped = lacked.find(({ own }) => own.length === 0)?.condition;
  if (dropped?.columns[0]) {
    const said = list(valuesIn([dropped]).map(showLiteral));
    return blame(
      "dropped-filter",
      `The question asks for a condition on ${targetName(dropped.columns[0])}${said && ` (${said})`}, and the agent left it out. ${had(dropped.columns)}.`,
      marksOn(expected, conditionsAt([dropped])),
    );
  }
  const added = agent.conditions.find(({ column }) => column && !uses(expected, column) && !isKeyColumn(facts, column));
  if (added?.column)
    return blame(
      "extra-filter",
      `The agent put a condition on ${targetName(added.column)}, which neither the question nor the answer has.`,
      marksOn(agent, conditionsAt([added])),
    );
  const lacking = expected.outputs
    .flatMap(({ term }) => (term.kind === "column" ? term : []))
    .find(
      (column) => !agent.uses.some((use) => sameColumn(use.column, column) && ["value", "group"].includes(use.role)),
    );
  if (lacking)
    return blame(
      "wrong-columns",
      `The agent did not return ${targetName(lacking)}. ${had([lacking])}.`,
      marksOn(expected, columnsAt(expected, [lacking])),
    );
  const asked = wordsShared(
    question,
    needed.map(({ column }) => column),
  );
  const why =
    needed.length > 0
      ? ` ${had(needed)}${asked.length > 0 ? `, and the question says ${list(asked.map((word) => `"${word}"`))}` : ""}.`
      : "";
  return blame(
    "wrong-logic",
    `The agent built the wrong query, though the answer needs no other fact.${why}`,
    marksOn(expected, conditionsAt(lacked.flatMap(({ condition, shown }) => (shown ? condition : [])))),
  );
}

function isPlainDay(question: string, day = "01"): boolean {
  return (
    day.endsWith("01") ||
    [0, 1].some((step) => inQuestion(question, { type: "number", value: String(Number(day.slice(8)) - step) }))
  );
}

/** Whether the question, the keys or the agent's own query supply every atom of the expected one, and its context every name. */
function hadEverything(facts: Case, expected: Reading, needed: readonly Column[]): boolean {
  const { agent, catalog, question, context, lacked } = facts;
  const isPlain = (column: Column): boolean =>
    uses(agent, column) ||
    isKeyColumn(facts, column) ||
    wordsShared(question, [column.column]).length > 0 ||
    joinedTo(expected, column).some((other) => isDeclared(catalog.tables, column, other)) ||
    lacked.some(({ condition }) => sameColumn(condition.column, column) && condition.test.kind !== "period");
  const constantsOf = ({ outputs, order }: Reading): string[] =>
    descend(...outputs.map(({ term }) => term), ...order).flatMap((term) =>
      literalOf(term)?.type === "number" ? String(Number(literalOf(term)?.value)) : [],
    );
  const own = constantsOf(agent);
  const isSeen = ({ table, column }: Column): boolean =>
    context === null || (hasName(context, column) && hasName(context, bareName(table)));
  return (
    // Other days than the agent's, which it says it guessed or which start in the middle of a month, may be a calendar's.
    lacked.every(
      ({ asked, own, condition: { test } }) =>
        asked &&
        !(
          test.kind === "period" &&
          own.length > 0 &&
          (facts.assumptions.length > 0 || !isPlainDay(question, test.from))
        ),
    ) &&
    expected.picks.every(({ by }) => agent.picks.length === 0 || agent.picks.some((pick) => pick.by.key === by.key)) &&
    // An agent that says it guessed, and brought in more for that, may have lacked the word that it needed none of it.
    (facts.assumptions.length === 0 || agent.uses.every(({ column }) => reads(expected, column.table))) &&
    needed.every((column) => isPlain(column) && isSeen(column)) &&
    constantsOf(expected).every(
      (value) => PLAIN_NUMBER.test(value) || own.includes(value) || inQuestion(question, { type: "number", value }),
    ) &&
    expected.fills.every(
      ({ term, fallback }) =>
        literalOf(fallback)?.value === "0" || agent.fills.some((other) => other.term.key === term.key),
    ) &&
    // Words that nothing accounts for may be a term whose meaning the agent had to guess.
    !facts.phrases.some(
      ({ open, role }) =>
        role !== undefined &&
        open.length > 0 &&
        facts.assumptions.some((text) => open.every((word) => hasName(text, word.text))),
    )
  );
}
