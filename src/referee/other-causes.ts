import { targetName } from "../core/names.js";
import { list, oneLine, shorten } from "../core/prose.js";
import { gapName } from "../core/subject.js";
import type { Analysis } from "../sql/analyse.js";
import type { ColumnUse } from "../sql/resolve.js";
import { isStar } from "../sql/shapes.js";
import { declaresJoin, isKeyColumn, joinedTo, sameColumn, usesOf } from "./columns.js";
import { blame, type Diagnosis } from "./diagnosis.js";
import type { Failure } from "./failure.js";
import { inQuestion, missingFilters } from "./missing-filters.js";
import { wordsShared } from "./phrases.js";
import type { Case, Suspect } from "./rule.js";

/** A fact explains the failure, and the catalog has it. */
export function statedCause({ context }: Failure, { target, statedIn = "" }: Suspect): Diagnosis {
  const [name, passage] = [gapName(target), oneLine(statedIn)];
  if (context !== null && !oneLine(context).includes(passage))
    return blame("left-out-of-context", `The catalog has the fact about ${name}, and the agent's context left it out.`);
  if ([target.column, target.table].includes(statedIn))
    return blame("ignored-context", `The name of ${name} said enough.`);
  return blame("ignored-context", `The catalog already tells about ${name}: "${shorten(passage, 160)}"`);
}

/** No fact explains the failure. */
export function otherCause(failure: Failure, facts: Case): Diagnosis {
  const { sql, error, expected } = failure;
  if (sql === null) return blame("declined", "The agent declined, and no rule finds a fact that it lacked.");
  if (error?.kind === "invalid") return blame("invalid-sql", "The agent's SQL is not valid.");
  if (error) return blame("too-costly", "The agent's SQL is too costly to run.");
  for (const { kind, message } of expected?.flaws ?? []) {
    if (kind === "null-first" || kind === "numbers-as-text") return blame(kind, message);
  }
  const kind = expected?.difference?.kind;
  if (kind === "order") return blame("wrong-order", "The agent found the right rows, and put them in another order.");
  if (kind === "duplicates")
    return blame("duplicates", "The agent found the right rows, and not as often as expected.");
  const unasked = facts.expected && unaskedColumns(failure, facts, facts.expected);
  if (unasked)
    return blame("unasked-columns", `The expected query returns ${unasked}, which the question does not ask for.`);
  if (facts.probes.withheld)
    return blame("withheld", "A column that could explain this has personal or withheld values, so it was not probed.");
  return (
    (facts.expected && slip(facts, facts.expected)) ??
    blame("unexplained", "No rule finds a missing fact that explains this.")
  );
}

/** The agent's rows are right in the columns that it has, and the question names none of the others. */
function unaskedColumns(
  { expected: key }: Failure,
  { question, agent }: Case,
  { outputs }: Analysis,
): string | undefined {
  const difference = key?.difference;
  if (!difference?.columns.includes(null) || difference.missing + difference.extra + difference.changed > 0)
    return undefined;
  if (outputs.some(isStar))
    return /\b(all|every(thing)?|details|information)\b/i.test(question) ? undefined : "every column";
  const lacking = outputs.filter((_, i) => difference.columns[i] === null);
  // "Per carrier" asks for something that tells the carriers apart.
  const isLabel = ({ table }: ColumnUse): boolean =>
    wordsShared(question, [table]).length > 0 &&
    !agent.outputs.some(({ uses }) => uses.some((use) => use.table === table));
  const names = lacking.flatMap(({ node, uses: [use] }) =>
    use?.node === node && !isLabel(use) && wordsShared(question, [use.column], [use.table]).length === 0
      ? targetName(use)
      : [],
  );
  return names.length > 0 && names.length === lacking.length ? list(names) : undefined;
}

/** The agent's own mistake, where the question's words and the declared keys lead to all that the answer needs. */
function slip(facts: Case, expected: Analysis): Diagnosis | undefined {
  const { agent, catalog, question } = facts;
  const isPlain = (use: ColumnUse): boolean =>
    usesOf(agent, use).length > 0 ||
    isKeyColumn(facts, use) ||
    wordsShared(question, [use.column]).length > 0 ||
    joinedTo(expected, use).some((other) => declaresJoin(catalog, use, other)) ||
    expected.comparisons.some((own) => own.use === use && own.literals.every((value) => inQuestion(question, value)));
  if (!expected.uses.every(isPlain)) return undefined;

  const [a, b] =
    agent.joins.find(
      ([x, y]) => !declaresJoin(catalog, x, y) && !joinedTo(expected, x).some((use) => sameColumn(use, y)),
    ) ?? [];
  if (a && b && expected.joins.length > 0)
    return blame("wrong-join", `The agent joined ${targetName(a)} to ${targetName(b)}, which no key suggests.`);
  const dropped = missingFilters(facts).find(({ role }) => role === "asked" || role === "value")?.filter.uses[0];
  if (dropped)
    return blame(
      "dropped-filter",
      `The question asks for a condition on ${targetName(dropped)}, and the agent left it out.`,
    );
  const added = agent.comparisons.find(({ use }) => usesOf(expected, use).length === 0 && !isKeyColumn(facts, use));
  if (added)
    return blame(
      "extra-filter",
      `The agent put a condition on ${targetName(added.use)}, which the answer does not need.`,
    );
  const lacking = expected.outputs
    .flatMap(({ node, uses }) => uses.filter((use) => use.node === node))
    .find((use) => !usesOf(agent, use).some(({ clause }) => clause === "select"));
  if (lacking && !agent.outputs.some(isStar))
    return blame("wrong-columns", `The agent did not return ${targetName(lacking)}.`);
  return blame(
    "wrong-logic",
    "Names and keys led to the right tables and columns, and the agent built the wrong query from them.",
  );
}
