import { unique } from "../../core/collections.js";
import type { Literal } from "../quoting.js";
import { type Period, periodOf } from "./periods.js";
import { columnsOf, isOperation, literalOf, numberOf, type Operation, type Term, type Value } from "./term.js";

// What a predicate asks of one expression, whichever way it is spelt.

export interface Bound extends Literal {
  readonly strict: boolean;
}

export type Test =
  /** `orNull`: NULL passes too. */
  | {
      readonly kind: "in" | "like";
      readonly values: readonly Literal[];
      readonly negated: boolean;
      readonly orNull: boolean;
    }
  | { readonly kind: "null"; readonly negated: boolean }
  | { readonly kind: "range"; readonly low?: Bound | undefined; readonly high?: Bound | undefined }
  | ({ readonly kind: "period" } & Period)
  | { readonly kind: "other" };

export interface Tested {
  readonly subject: Term;
  readonly test: Test;
}

const MIRRORED: Readonly<Record<string, string>> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
const OPPOSITE: Readonly<Record<string, string>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };
const PREDICATE = /^([<>]=?|=|<>|is( null)?|in|between|like|and|or|not|exists)$/;

export function isPredicate(term: Term | undefined): boolean {
  return term?.kind === "operation" && PREDICATE.test(term.name);
}

/** The predicate inside `p = TRUE` or `CASE WHEN p THEN 1 ELSE 0 END = 1`, and whether it has to hold. */
export function flagged(term: Term): { readonly inner: Term; readonly holds: boolean } | undefined {
  if (isOperation(term, "not") && term.args[0]) return { inner: term.args[0], holds: false };
  const [flag, value] = isOperation(term, "=", "is") ? term.args : [];
  const wanted = literalOf(value)?.value;
  if (wanted !== "0" && wanted !== "1") return undefined;
  const [test, ...results] = isOperation(flag, "case") ? flag.args : [];
  const inner = results.map((result) => literalOf(result)?.value).join() === "1,0" ? test : flag;
  return inner && isPredicate(inner) ? { inner, holds: wanted === "1" } : undefined;
}

export function testOf(term: Term, negated: boolean): Tested {
  const flag = flagged(term);
  if (flag) return testOf(flag.inner, negated === flag.holds);
  if (term.kind === "column")
    return { subject: term, test: among([{ type: "number", value: negated ? "0" : "1" }], false) };
  const tested = term.kind === "operation" ? ofOperation(term, negated) : undefined;
  return tested ?? { subject: term, test: { kind: "other" } };
}

function among(values: readonly Literal[], negated: boolean, orNull = false, kind: "in" | "like" = "in"): Test {
  return { kind, values: unique(values, ({ value }) => value), negated, orNull };
}

function ofOperation({ name, args }: Operation, negated: boolean): Tested | undefined {
  const [first, ...rest] = args;
  if (!first) return undefined;
  if (name === "is null") return { subject: first, test: { kind: "null", negated } };
  if (name === (negated ? "and" : "or")) return anyOf(args.map((part) => testOf(part, negated)));
  if (first.kind === "value" && rest[0] && rest[0].kind !== "value" && rest.length === 1)
    return compared(MIRRORED[name] ?? name, rest[0], [first], negated);
  const listed = rest.flatMap((part) => (isOperation(part, "any") ? part.args : part));
  const constants = listed.flatMap((part) => (isOperation(part, "list") ? part.args : part));
  if (constants.length === 0 || !constants.every((part) => literalOf(part))) return undefined;
  if (name !== "between") return compared(name, first, constants as Value[], negated);
  const [low, high] = [">=", "<="].map((operator, i) => compared(operator, first, [constants[i] as Value], false));
  return negated || !low || !high ? undefined : bothOf(low, high);
}

function compared(name: string, subject: Term, constants: readonly Value[], negated: boolean): Tested | undefined {
  const values = constants.flatMap((part) => literalOf(part) ?? []);
  const [constant, value] = [constants[0], values[0]];
  if (!constant || !value || columnsOf(subject).length + Number(subject.kind === "operation") === 0) return undefined;
  const operator = (negated && OPPOSITE[name]) || name;
  const isOne = operator in OPPOSITE || (!negated && values.length === 1 && ["=", "in", "like"].includes(name));
  const days = isOne ? periodOf(name === "in" ? "=" : operator, subject, constant) : undefined;
  if (days) return { subject: days.time, test: { kind: "period", ...days.period } };
  if (operator in OPPOSITE) {
    const bound = { ...value, strict: operator.length === 1 };
    return { subject, test: operator.startsWith(">") ? { kind: "range", low: bound } : { kind: "range", high: bound } };
  }
  if (!["=", "<>", "is", "in", "like"].includes(name)) return undefined;
  const excludes = negated !== (name === "<>");
  const [inner, fallback, more] = isOperation(subject, "coalesce") ? subject.args : [];
  const standsIn = more ? undefined : literalOf(fallback)?.value;
  const kind = name === "like" && /[%_]/.test(value.value.replace(/\B_\B/g, "")) ? "like" : "in";
  if (!inner || standsIn === undefined)
    return { subject, test: among(values, excludes, name === "is" && excludes, kind) };
  return {
    subject: inner,
    test: among(values, excludes, excludes !== values.some((own) => own.value === standsIn), kind),
  };
}

function isSameSubject(a: Tested, b: Tested): boolean {
  return a.subject.key === b.subject.key && columnsOf(a.subject)[0]?.source === columnsOf(b.subject)[0]?.source;
}

function anyOf(parts: readonly Tested[]): Tested | undefined {
  const [first] = parts;
  if (!first || !parts.every((part) => isSameSubject(first, part))) return undefined;
  const tests = parts.map(({ test }) => test).filter((test) => test.kind !== "null" || test.negated);
  const sets = tests.flatMap((test) => (test.kind === "in" || test.kind === "like" ? test : []));
  const [set] = sets;
  if (!set || sets.length < tests.length || (sets.length > 1 && sets.some(({ negated }) => negated))) return undefined;
  const orNull = tests.length < parts.length || sets.some((own) => own.orNull);
  const kind = sets.some((own) => own.kind === "like") ? "like" : "in";
  const values = sets.flatMap((own) => own.values);
  return { subject: first.subject, test: among(values, set.negated, orNull, kind) };
}

/** Two tests of one expression as one, where they are two ends of a range or two lists of values to leave out. */
export function bothOf(a: Tested, b: Tested): Tested | undefined {
  if (!isSameSubject(a, b)) return undefined;
  const [{ subject, test: x }, { test: y }] = [a, b];
  if (x.kind === "period" && y.kind === "period" && !(x.from && y.from) && !(x.to && y.to))
    return { subject, test: { kind: "period", from: x.from ?? y.from, to: x.to ?? y.to, clock: x.clock ?? y.clock } };
  if (x.kind === "range" && y.kind === "range" && !(x.low && y.low) && !(x.high && y.high))
    return { subject, test: { kind: "range", low: x.low ?? y.low, high: x.high ?? y.high } };
  if (x.kind !== "in" || y.kind !== "in" || !x.negated || !y.negated) return undefined;
  return { subject, test: among([...x.values, ...y.values], true, x.orNull && y.orNull) };
}

export function valuesOf(test: Test): readonly Literal[] {
  if (test.kind === "in" || test.kind === "like") return test.values;
  return test.kind === "range" ? [test.low, test.high].filter((bound) => bound !== undefined) : [];
}

/** Whether it keeps only the first of a ranking. */
export function isFirst(test: Test): boolean {
  const top =
    test.kind === "range" && !test.low && test.high ? Number(test.high.value) - Number(test.high.strict) : undefined;
  return top === 1 || (test.kind === "in" && !test.negated && test.values.map(({ value }) => value).join() === "1");
}

/** Whether a CASE only counts some rows, as FILTER does. */
export function isCounting({ args }: Operation): boolean {
  const otherwise = args[2];
  return (
    args.length <= 3 &&
    (!otherwise || numberOf(otherwise) === 0 || (otherwise.kind === "value" && otherwise.type === "null"))
  );
}
