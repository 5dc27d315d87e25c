import { findTarget } from "../catalog/catalog.js";
import { contentStems, mentions, stems, words } from "../core/words.js";
import type { Comparison, Expression } from "../sql/analyse.js";
import type { Edit } from "../sql/edit.js";
import type { Literal } from "../sql/quote.js";
import type { ColumnRef } from "../sql/resolve.js";
import { isFlagTest, isFormula } from "../sql/shapes.js";
import { sameColumn } from "./columns.js";
import { plainText } from "./probes.js";
import type { Case } from "./rule.js";

/** A filter of the expected query on columns that the agent does not filter, and what it stands for. */
export interface MissingFilter {
  readonly filter: Expression;
  /**
   * `value`: the question names a value. `code`: it calls the value by another word. `default`: it says nothing,
   * and people filter so anyway. `term`: it is part of a business term. `asked`: the question spells it out.
   */
  readonly role: "value" | "code" | "default" | "term" | "asked";
  /** Where the filter is just a column against values. */
  readonly comparison: Comparison | undefined;
}

const HOUSEKEEPING =
  /delet|archiv|remov|purg|void|test|dummy|fake|demo|internal|duplicate|supersed|is_?(current|latest|valid)/i;

/** "One" is too often no number. */
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

export function inQuestion(question: string, { type, value }: Literal): boolean {
  if (type === "number" || /^\d/.test(value)) {
    const digits = question.replace(/(?<=\d),(?=\d{3})/g, "").match(/\d+(\.\d+)?/g) ?? [];
    const numbers = [
      ...digits,
      ...words(question)
        .map((word) => NUMBERS.indexOf(word))
        .filter((place) => place > 1),
    ];
    // The end of a year is written as the start of the next.
    const near = /^\d{4}-/.test(value) ? 1 : 0;
    return numbers.some((number) => Math.abs(Number(number) - Math.abs(Number.parseFloat(value))) <= near);
  }
  if (value.length === 1)
    return !/[aI]/.test(value) && question.split(/[\s"“”().,?]+/).some((word) => [value, `'${value}'`].includes(word));
  if (plainText(value).length <= 2)
    return value.length === 2 && new RegExp(`\\b${plainText(value).toUpperCase()}\\b`).test(question);
  return mentions(question, value) || (value.length > 5 && plainText(question).includes(plainText(value)));
}

export function missingFilters(failure: Case): MissingFilter[] {
  const { agent, expected, question, phrases, privacy, catalog } = failure;
  const tested = agent.uses.filter(({ clause }) => clause === "where");
  const filters = (expected?.filters ?? [])
    .filter(
      ({ uses, hasSubquery }) =>
        !hasSubquery &&
        uses.length > 0 &&
        uses.some((use) => !tested.some((other) => sameColumn(use, other))) &&
        uses.every((use) => findTarget(catalog, use)),
    )
    .filter(
      (filter) => isFlagTest(filter) || !filter.uses.some(({ table, column }) => privacy.withholds(table, column)),
    );
  // "Uninsured" asks about a column that is named for "insured".
  const asked = new Set([...stems(question), ...stems(question.replace(/\b(un|non-?)(?=\p{L}{5})/giu, ""))]);
  const first = filters.map((filter): MissingFilter => {
    const comparison = expected?.comparisons.find(({ node, test }) => node === filter.node && test === "is");
    const excluding = expected?.comparisons.find(({ node, test }) => node === filter.node && test === "is-not");
    const names = filter.uses.flatMap(({ column }) => contentStems(column));
    const flag = isFlagTest(filter);
    if (
      flag ? names.some((name) => asked.has(name)) : filter.literals.some((literal) => inQuestion(question, literal))
    ) {
      const named = comparison ?? excluding;
      return { filter, comparison: named, role: named?.literals[0]?.type === "text" && !flag ? "value" : "asked" };
    }
    // A date is the question's own period, however it is worded.
    if (filter.literals.some(({ value }) => /^\d{4}-\d\d/.test(value))) return { filter, comparison, role: "asked" };
    if (names.some((name) => asked.has(name)) && phrases.length === 0)
      return { filter, comparison, role: comparison ? "code" : "asked" };
    const housekeeping = [...filter.uses.map(({ column }) => column), ...filter.literals.map(({ value }) => value)];
    const oneColumn = filter.uses.every((use) => filter.uses[0] && sameColumn(use, filter.uses[0]));
    const usual = phrases.length === 0 || housekeeping.some((name) => HOUSEKEEPING.test(name));
    return { filter, comparison, role: usual && oneColumn ? "default" : "term" };
  });
  // One test of one column is a code, unless the only words left for it belong to a formula.
  const open = first.filter(({ role }) => role === "term");
  const formulas = expected?.outputs.some(isFormula) ? 1 : 0;
  const isCode = (item: MissingFilter): boolean =>
    item.role === "term" && item.comparison !== undefined && phrases.length - formulas >= open.length;
  return first.map((item) => (isCode(item) ? { ...item, role: "code" } : item));
}

/**
 * Adds the filters. `sought` is what the question calls them: the agent's own try at that, in a column that the
 * answer does not test, is taken out.
 */
export function addFilters(failure: Case, filters: readonly Expression[], sought: readonly string[]): Edit | undefined {
  const { agent, expected, editor } = failure;
  const added = filters.map((filter) => expected && editor.addFilter(filter, expected));
  if (added.includes(undefined)) return undefined;
  const wanted = sought.map((text) => stems(text).join(""));
  const stray = agent.comparisons.filter(
    ({ use }) => !expected?.comparisons.some((other) => sameColumn(other.use, use)),
  );
  const misplaced = stray.filter(
    ({ use, literals }) =>
      literals.some(({ value }) => wanted.includes(stems(value).join(""))) ||
      sought.some((text) =>
        [use.column, ...literals.map(({ value }) => value)].some((own) => mentions(own, text) || mentions(text, own)),
      ),
  );
  return [
    ...added.flatMap((edit) => edit ?? []),
    ...misplaced.flatMap((comparison) => editor.removeFilter(comparison)),
  ];
}

/** The agent's and the expected query's conditions on one column alone. */
export function filtersOn({ agent, expected }: Case, ref: ColumnRef): { own: Expression[]; wanted: Expression[] } {
  const on = (all: readonly Expression[] = []): Expression[] =>
    all.filter(({ uses, hasSubquery }) => !hasSubquery && uses.length > 0 && uses.every((use) => sameColumn(use, ref)));
  return { own: on(agent.filters), wanted: on(expected?.filters) };
}

/** Tests a column as the expected query does, in place of the agent's way. */
export function refilter(failure: Case, ref: ColumnRef): Edit | undefined {
  const { own, wanted } = filtersOn(failure, ref);
  const added = own.length > 0 && wanted.length > 0 ? addFilters(failure, wanted, []) : undefined;
  return added && [...own.flatMap((filter) => failure.editor.removeFilter(filter)), ...added];
}
