import type { Reading } from "../sql/atoms/reading.js";
import type { Scale } from "../sql/atoms/scales.js";
import { columnsOf, descend, isOperation, numberOf, type Operation, type Term } from "../sql/atoms/term.js";
import type { Span } from "../sql/syntax/tree.js";
import { termsAt, withLead } from "./marks.js";

// Where a query gives a column's numbers their size or their sign.

/** The arithmetic with a constant that the column goes through, and each CASE that picks between such factors. */
export function sizingAt(query: Reading, scale: Scale): Span[] {
  const isFactor = (term: Term): boolean => ![undefined, 1, -1].includes(numberOf(term)) || isChoice(term, Math.abs);
  const isOffset = (term: Term): boolean => Boolean(numberOf(term));
  return stepsOf(scale).flatMap((step) => {
    const counts = isOperation(step, "*", "/", "//") ? isFactor : isOperation(step, "+", "-") ? isOffset : () => false;
    return stepAt(query, scale, step, step.args.filter(counts));
  });
}

/** Where the query multiplies or divides by the column. */
export function rateAt(scale: Scale): Span[] {
  const isOwn = (term: Term): boolean => columnsOf(term).every(({ key }) => key === scale.column.key);
  const steps = stepsOf(scale).filter((step) => isOperation(step, "*", "/") && step.columns.length > 1);
  return termsAt(steps.filter(({ args }) => args.some((arg) => columnsOf(arg).length > 0 && isOwn(arg))));
}

/** Each minus, ABS and negative factor that the column goes through. */
export function signingAt(query: Reading, scale: Scale): Span[] {
  const isNegative = (term: Term): boolean => (numberOf(term) ?? 0) < 0 || isChoice(term, Math.sign);
  return stepsOf(scale).flatMap((step) => {
    const isMinus = isOperation(step, "-") && (step.args.length === 1 || numberOf(step.args[0]) === 0);
    if (isMinus || isOperation(step, "abs")) return termsAt([step]);
    const taken = isOperation(step, "-")
      ? step.args.slice(1).filter((arg) => columnsOf(arg).some(({ key }) => key === scale.column.key))
      : [];
    if (taken.length > 0) return termsAt(taken).map((span) => withLead(query, span, /-/));
    return stepAt(query, scale, step, isOperation(step, "*", "/") ? step.args.filter(isNegative) : []);
  });
}

function stepsOf({ root, column }: Scale): Operation[] {
  return descend(root).flatMap((term) =>
    term.kind === "operation" && term.columns.some(({ key }) => key === column.key) ? term : [],
  );
}

/** A CASE whose results are constants that differ in this respect. */
function isChoice(term: Term, respect: (factor: number) => number): boolean {
  if (!isOperation(term, "case")) return false;
  const results = term.args.filter((_, i, all) => i % 2 === 1 || i === all.length - 1).map(numberOf);
  return !results.includes(undefined) && new Set(results.map((factor) => respect(factor ?? 1))).size > 1;
}

/** The whole step, or where other columns are in it too, only its factors. */
function stepAt(query: Reading, { column }: Scale, step: Operation, factors: readonly Term[]): Span[] {
  const columns = step.args.filter((arg) => !factors.includes(arg)).flatMap(columnsOf);
  if (factors.length > 0 && columns.every(({ key }) => key === column.key)) return termsAt([step]);
  return termsAt(factors).map((span) => withLead(query, span, /[-+*/]+/));
}
