import { type Target, targetName } from "../../core/names.js";
import { capitalise } from "../../core/prose.js";
import type { Literal } from "../../sql/quoting.js";
import type { ClaimKind } from "../kind.js";
import { allOf, type Filter } from "../rows.js";
import { code, codeIn, hasName, hasValue } from "../text.js";

/** A business term: a formula, a set of rows, or both. */
export interface TermClaim extends Target {
  readonly kind: "term";
  /** Null where the evidence does not say what people call it. */
  readonly term: string | null;
  readonly formula: { readonly sql: string; readonly columns: readonly string[] } | null;
  /** All that the definition asks of a row, whether or not the agent had it. */
  readonly filters: readonly Filter[];
  /** The joins that it needs and no key declares. */
  readonly joins: readonly string[];
}

export const term: ClaimKind<TermClaim> = {
  lack: (claim) =>
    claim.term
      ? `the glossary does not define "${claim.term}"`
      : `nothing explains the expected query's test of ${targetName(claim)}`,

  say({ table, term: name, formula, filters, joins }) {
    if (name === null || (!formula && filters.length === 0)) return undefined;
    const where = filters.length > 0 ? ` where ${code(allOf(filters))}` : "";
    const what = formula
      ? `Calculated as ${code(formula.sql)}${where && `, over the rows${where}`}.`
      : `The rows of ${table}${where}.`;
    return joins.length > 0 ? `${what} The tables join on ${code(joins.join(" AND "))}.` : what;
  },

  ask({ term: name, formula, filters }) {
    if (name === null)
      return {
        question: `An expected query keeps only rows where ${code(allOf(filters))}. Is that a standing rule, or what are such rows called?`,
      };
    return formula || filters.length > 0
      ? undefined
      : { question: `What does "${name}" mean: which rows count, and how is it worked out?` };
  },

  isStated({ formula, filters }, passage) {
    const gives = (values: readonly Literal[]): boolean => values.some((value) => hasValue(passage, value));
    return (
      filters.some(({ columns, values }) => gives(values) || columns.some((column) => hasName(passage, column))) ||
      (formula?.columns.some((column) => hasName(passage, column)) ?? false)
    );
  },

  merge(a, b) {
    const tests = ({ filters }: TermClaim): string =>
      filters
        .map(({ key }) => key)
        .sort()
        .join();
    if (!a.formula && a.filters.length === 0) return b;
    return tests(a) === tests(b) || b.filters.length === 0 ? { ...a, formula: a.formula ?? b.formula } : undefined;
  },

  slots: ({ term: name, formula, filters }) =>
    formula || filters.length > 0
      ? [
          {
            about: `the glossary's name for ${formula ? formula.sql : "the rows"}${filters.length > 0 ? ` where ${allOf(filters)}` : ""}`,
            name,
          },
        ]
      : [],
  named: (claim, [name]) => ({ ...claim, term: name ? capitalise(name) : null }),
  reasoning: "The definition is the part of the expected query that the question does not spell out.",
  confidence: 0.75,
};

/** The SQL in a definition: what is in backticks, or else a bare aggregate and a bare comparison. */
export function sqlIn(definition: string): string[] {
  if (definition.includes("`")) return codeIn(definition);
  return (
    definition.match(/\b(?:SUM|AVG|COUNT)\(.*\)[ /*\d.]*(?<![\s.])|\b[\w.]+ (?:[<>!]?=|<>?|>|IS|IN) .*(?<![\s.])/g) ??
    []
  );
}
