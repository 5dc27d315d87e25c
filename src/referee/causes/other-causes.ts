import { targetName } from "../../core/names.js";
import { list, oneLine, shorten } from "../../core/prose.js";
import { type GapTarget, gapName } from "../../core/subject.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Column, columnsOf } from "../../sql/atoms/term.js";
import type { Span } from "../../sql/syntax/tree.js";
import { blame, type Diagnosis } from "../diagnosis.js";
import type { Failure } from "../failure.js";
import { wordsShared } from "../language/names.js";
import { clausesOf, type Marks, marksOn, onceAt } from "../marks.js";
import type { Case } from "../rule.js";
import { slip } from "./slips.js";
import { stepThatFetched } from "./steps-taken.js";

/** A fact explains the failure, and the catalog has it: in this passage, or in this name. */
export function statedCause(
  failure: Failure,
  { context, catalog }: Case,
  target: GapTarget,
  statedIn: string,
  marks: Marks | undefined,
): Diagnosis {
  const [name, passage] = [gapName(target), oneLine(statedIn)];
  if (context !== null && !oneLine(context).includes(passage))
    return blame(
      "left-out-of-context",
      `The catalog has the fact about ${name}, and the agent's context left it out.`,
      marks,
    );
  if ([target.column, target.table].includes(statedIn))
    return blame("ignored-context", `The name "${statedIn}" said enough about ${name}.`, marks);
  const step = oneLine(failure.context ?? "").includes(passage)
    ? undefined
    : stepThatFetched(failure, catalog, passage);
  if (step)
    return blame(
      "ignored-context",
      `In step ${step} the agent fetched what the catalog tells about ${name}, and ignored it: "${shorten(passage, 240)}"`,
      marks,
    );
  return blame("ignored-context", `The catalog already tells about ${name}: "${shorten(passage, 240)}"`, marks);
}

/** No fact explains the failure. */
export function otherCause(failure: Failure, facts: Case): Diagnosis {
  const { sql, error, expected } = failure;
  if (sql === null) return blame("declined", "The agent declined, and no rule finds a fact that it lacked.");
  if (error?.kind === "invalid") return blame("invalid-sql", "The agent's SQL is not valid.");
  if (error) return blame("too-costly", "The agent's SQL is too costly to run.");
  for (const { kind, message } of expected?.flaws ?? []) {
    if (kind === "numbers-as-text") return blame(kind, message);
  }
  const kind = expected?.difference?.kind;
  const marks = (find: (query: Reading) => readonly Span[]): Marks | undefined =>
    facts.expected && marksOn(facts.expected, find(facts.expected));
  if (kind === "order")
    return blame(
      "wrong-order",
      "The agent found the right rows, and put them in another order.",
      marks((query) => clausesOf(query, "order").filter(({ depth }) => depth === 0)),
    );
  if (kind === "duplicates")
    return blame(
      "duplicates",
      "The agent found the right rows, and not as often as expected.",
      marks((query) => query.once.flatMap((once) => (once.how === "distinct" ? onceAt(query, once) : []))),
    );
  const unasked = facts.expected && unaskedColumns(failure, facts, facts.expected);
  if (unasked)
    return blame(
      "unasked-columns",
      `The expected query returns ${unasked}, which the question does not ask for.`,
      marks(({ outputs }) => outputs.flatMap(({ at }, i) => (expected?.difference?.columns[i] === null && at) || [])),
    );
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
  { outputs }: Reading,
): string | undefined {
  const difference = key?.difference;
  if (!difference?.columns.includes(null) || difference.missing + difference.extra + difference.changed > 0)
    return undefined;
  // Only a column behind `*` has no place of its own in the text.
  if (outputs.some(({ at }) => !at))
    return /\b(all|every(thing)?|details|information)\b/i.test(question) ? undefined : "every column";
  const lacking = outputs.filter((_, i) => difference.columns[i] === null);
  // "Per carrier" asks for something that tells the carriers apart.
  const isLabel = ({ table }: Column): boolean =>
    wordsShared(question, [table]).length > 0 &&
    !agent.outputs.some(({ term }) => columnsOf(term).some((own) => own.table === table));
  const names = lacking.flatMap(({ term }) =>
    term.kind === "column" && !isLabel(term) && wordsShared(question, [term.column], [term.table]).length === 0
      ? targetName(term)
      : [],
  );
  return names.length > 0 && names.length === lacking.length ? list(names) : undefined;
}
