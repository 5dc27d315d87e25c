import { contains, type Edit } from "../syntax/tree.js";
import { isOverRows } from "./canonical.js";
import { isPredicate } from "./predicates.js";
import { type Column, columnsOf, isOperation, type Operation, partsOf, type Term } from "./term.js";

/** All that is done to one column's value before anything else takes it in. */
export interface Conversion {
  readonly column: Column;
  /** The column itself, where nothing is. */
  readonly term: Term;
  /** What takes it in: a comparison, an aggregate, a part of a time, or arithmetic with another column. */
  readonly user: Operation | undefined;
}

/** What stands in where a column is NULL. */
export interface Fill {
  readonly column: Column;
  readonly term: Operation;
  readonly fallback: Term;
}

export function conversionsIn(roots: readonly Term[]): Conversion[] {
  const found: Conversion[] = [];
  const seen = new Set<Term>();
  const visit = (term: Term, user: Operation | undefined): void => {
    const [column, another] = columnsOf(term);
    if (!column || seen.has(term)) return;
    seen.add(term);
    if (!another && converts(term)) found.push({ column, term, user });
    else if (term.kind === "operation" && term.name !== "exists") for (const part of partsOf(term)) visit(part, term);
  };
  for (const root of roots) visit(root, undefined);
  return found;
}

function converts(term: Term): boolean {
  if (term.kind !== "operation") return true;
  if (isOverRows(term) || isPredicate(term) || isOperation(term, "part", "trunc", "select", "union")) return false;
  const results = term.name === "case" ? term.args.filter((part) => !isPredicate(part)) : term.args;
  return results.some((part) => columnsOf(part).length > 0) === columnsOf(term).length > 0 && results.every(converts);
}

export function fillOf(term: Term): Fill | undefined {
  if (!isOperation(term, "coalesce")) return undefined;
  const [first, fallback] = term.args;
  const column = isOperation(first, "cast") ? first.args[0] : first;
  return column?.kind === "column" && fallback ? { column, term, fallback } : undefined;
}

/** The edit that leaves only this part of a term. Undefined where the two are not written in one place. */
export function reduceTo(term: Term, part: Term | undefined, text: string): Edit[] | undefined {
  if (!term.at || !part?.at || !contains(term.at, part.at)) return undefined;
  return [{ ...term.at, text: `(${text.slice(part.at.start, part.at.end)})` }];
}
