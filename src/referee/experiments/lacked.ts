import { MONTHS, stems, words } from "../../core/words.js";
import { type Condition, restate } from "../../sql/atoms/conditions.js";
import { descend, isOperation, literalOf } from "../../sql/atoms/term.js";
import type { Literal } from "../../sql/quoting.js";
import { familyOf } from "../case.js";
import { inQuestion, numbersOf } from "../language/constants.js";
import type { Case, Lacked } from "../rule.js";
import { swapConditions } from "./transplant.js";

/** Each costs an experiment or two, and no question turns on more. */
const MOST_EXAMINED = 12;

/** Takes the agent's conditions from the expected query's, and keeps those of the rest that change its result. */
export async function lackedConditions(failure: Omit<Case, "lacked">): Promise<Lacked[]> {
  const { agent, expected, question, lab, quote } = failure;
  if (!expected) return [];
  const only = (some: readonly Condition[], others: readonly Condition[]): Condition[] => {
    const keys = new Set(others.map(identity));
    return some.filter((condition) => !keys.has(identity(condition)));
  };
  const [wanted, tried] = [only(expected.conditions, agent.conditions), only(agent.conditions, expected.conditions)];
  const lacked: Lacked[] = [];
  const known = wanted.filter(
    ({ columns, place }) => place !== "option" && columns.length > 0 && columns.every((ref) => familyOf(failure, ref)),
  );
  for (const condition of known.slice(0, MOST_EXAMINED)) {
    const own = tried.filter((other) => other.overRows === condition.overRows && isOn(other, condition));
    const rivals = own.filter(({ place }) => place !== "option").slice(0, MOST_EXAMINED);
    const swapped = swapConditions([condition], rivals, expected.text, quote);
    const isAsGood = swapped && (await lab.isRight(expected, [{ edits: swapped }]));
    // Where the agent's own try cannot be put in its place, that the condition could be left out says nothing.
    const edits = isAsGood === undefined && rivals.length === 0 ? restate(condition) : undefined;
    const isNeedless = isAsGood ?? (edits && (await lab.isRight(expected, [{ edits }])));
    const had = failure.before?.some(({ conditions }) => conditions.some(({ key }) => key === condition.key));
    if (!isNeedless)
      lacked.push({ condition, own, asked: had || isAsked(question, condition), shown: isNeedless === false });
  }
  return lacked;
}

/** A condition that ignores case, or that lets NULL pass, is not the one that does not. */
function identity({ key, folded, test }: Condition): string {
  return `${key} ${folded} ${"orNull" in test && test.orNull}`;
}

/** On the same columns, or on several of those that a compound condition has. */
function isOn({ columns }: Condition, wanted: Condition): boolean {
  const [own, all] = [new Set(columns.map(({ key }) => key)), new Set(wanted.columns.map(({ key }) => key))];
  return [...own].every((key) => all.has(key)) && own.size >= Math.min(all.size, 2);
}

export function isFarDate({ value }: Literal): boolean {
  return /^(0\d{3}|1[0-8]\d\d|190[01]|1970|2099|2[1-9]\d\d|[3-9]\d{3})-\d\d-\d\d/.test(value);
}

export function isAsked(question: string, { test, subject, constants, columns }: Condition): boolean {
  const values = constants.flatMap((constant) => literalOf(constant) ?? []);
  const names = columns.flatMap(({ column }) => stems(column)).filter((name) => !/^(is|ha|at|on|id|flag)$/.test(name));
  // "Uninsured" asks about a column that is named for "insured".
  const asked = [...stems(question), ...stems(question.replace(/\b(un|non-?)(?=\p{L}{5})/giu, ""))];
  const isNamed = names.some((name) => asked.includes(name));
  // A date is the question's own period, however it is worded.
  if (
    test.kind === "period" ||
    values.some((value) => /^(\d{4}[-/]\d\d|(19|20)\d\d[01]\d([0-3]\d)?$)/.test(value.value) && !isFarDate(value))
  )
    return !values.some(isFarDate);
  const isMonth =
    isOperation(subject, "part") &&
    words(question).some((word) => MONTHS.includes(word) || /^(q\d|quarter|\w+day|weekends?)$/.test(word));
  if (isMonth || descend(subject).some((term) => isOperation(term, "word") && /^current/.test(term.word ?? "")))
    return true;
  if (values.length === 0 || values.every((value) => isYesOrNo(value, columns))) return isNamed;
  if (
    test.kind === "range" &&
    /\b(figures|digits|dozen|hundred|thousand|million|billion|half|decade|century)\b/i.test(question)
  )
    return true;
  // One of several patterns for a word of the question is that word.
  const isPatternFor = ({ value }: Literal): boolean =>
    /^\p{L}{4,}%$/u.test(value) && words(question).some((word) => word.startsWith(value.slice(0, -1).toLowerCase()));
  if (test.kind === "like" && test.values.some(isPatternFor)) return true;
  const isNear = ({ type, value }: Literal): boolean =>
    test.kind !== "in" &&
    type === "number" &&
    numbersOf(question).some((number) => number > 1 && Math.abs(number - Number(value)) === 1);
  const tested =
    test.kind === "in" || test.kind === "like"
      ? test.values
      : test.kind === "range"
        ? [test.low, test.high].flatMap((bound) => bound ?? [])
        : values;
  return tested.every((value) => inQuestion(question, value) || isNear(value));
}

export function isYesOrNo({ value }: Literal, columns: Condition["columns"]): boolean {
  const isFlag = columns.some(
    ({ family, column }) => family === "boolean" || /^([Ii]s|[Hh]as)(_|[A-Z])|flag|_(fl|flg|ind|yn)$/.test(column),
  );
  return /^(y|yes|no|true|false)$/i.test(value) || (isFlag && /^[01ntf]$/i.test(value));
}
