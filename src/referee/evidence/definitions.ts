import type { Filter } from "../../claims/rows.js";
import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { isOwnKey } from "../../core/schema.js";
import { mentions } from "../../core/words.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Column, columnsOf, descend, literalOf, sameColumn } from "../../sql/atoms/term.js";
import { familyOf, isClaimed, valuesIn } from "../case.js";
import { isAsked } from "../experiments/lacked.js";
import { subjectsOf } from "../language/assumptions.js";
import { inQuestion } from "../language/constants.js";
import { identifies, wordsShared } from "../language/names.js";
import type { Case, Suspect } from "../rule.js";
import { figuresOf } from "./measures.js";

export type Figure = ReturnType<typeof figuresOf>[number];

/** A formula over a column that the agent lacks, which no other gap and none of the question's own words account for. */
export function missedFormula(failure: Case, expected: Reading, found: readonly Suspect[]): Figure | undefined {
  const { agent, question, privacy } = failure;
  const explained = found.flatMap(({ conditions = [], finding }) => [
    ...conditions.flatMap(({ columns }) => columns.map(({ column }) => column)),
    ...("means" in finding && "columns" in finding.means ? finding.means.columns : []),
  ]);
  const own = figuresOf(question, agent).map(({ essence }) => essence);
  return figuresOf(question, expected).find(({ essence }) => {
    const columns = columnsOf(essence);
    const constants = descend(essence).flatMap((term) => literalOf(term) ?? []);
    const isNew = (column: (typeof columns)[number]): boolean =>
      !own.some((term) => columnsOf(term).some((other) => sameColumn(other, column))) &&
      !explained.includes(column.column) &&
      !isClaimed(found, column) &&
      !found.some(({ finding }) => finding.kind === "superseded");
    const factors = constants.filter(({ type, value }) => type === "number" && !/^(0|1|100)(\.0+)?$/.test(value));
    const isRescaled =
      !columns.some((column) => isClaimed(found, column)) &&
      factors.some(
        ({ value }) =>
          !own.some((term) => descend(term).some((part) => Number(literalOf(part)?.value) === Number(value))),
      );
    const isGuessed =
      subjectsOf(failure.assumptions).length > 0 &&
      columns.length > 1 &&
      !own.some(({ key }) => key === essence.key) &&
      found.length === 0 &&
      failure.lacked.length === 0;
    return (
      ((columns.length > 1 && columns.some(isNew)) || isRescaled || isGuessed) &&
      !constants.some((literal) => !/^(0|1|100)(\.0+)?$/.test(literal.value) && inQuestion(question, literal)) &&
      columns.some(({ table, column }) => wordsShared(question, [column], [table]).length === 0) &&
      columns.every((ref) => familyOf(failure, ref) && privacy.standing(ref.table, ref.column) === "clear")
    );
  });
}

/** The tests that belong to a term though the agent had them: those that neither the question nor another fact supplies. */
export function restOfDefinition(
  failure: Case,
  expected: Reading,
  name: string,
  wanted: readonly Condition[],
  found: readonly Suspect[],
): Condition[] {
  const { question, assumptions, peers } = failure;
  const about = assumptions.filter((text) => mentions(text, name));
  const others = found.flatMap(({ conditions = [], finding }) => (finding.kind === "current-row" ? [] : conditions));
  return expected.conditions.filter((condition) => {
    const { test, columns, place } = condition;
    if (
      wanted.includes(condition) ||
      others.includes(condition) ||
      columns.length === 0 ||
      !["rows", "measure"].includes(place) ||
      isAsked(question, condition)
    )
      return false;
    if (test.kind !== "in") return true;
    const { having } = peers.usage(condition);
    return (
      about.some(
        (text) =>
          columns.some(({ column }) => wordsShared(text, [column]).length > 0 || hasName(text, column)) ||
          valuesIn([condition]).some(({ value }) => hasName(text, value)),
      ) ||
      (having.length > 0 && having.every((peer) => mentions(peer.question, name)))
    );
  });
}

/**
 * A column of the table whose rows a definition picks. Where it tests several tables, that is the one with the most
 * rows, which the others describe. A table of details that a subquery only asks about is never it.
 */
export async function subjectOf(
  { probes, schema }: Case,
  { once, joins }: Reading,
  tested: readonly Column[],
): Promise<Column | undefined> {
  const asked = once.flatMap(({ how, keys: [key] }) =>
    how === "tested" && key && !isOwnKey(schema, key) ? key.source : [],
  );
  const askers = joins
    .filter(({ sources }) =>
      sources.some((source) => asked.includes(source) && tested.some((own) => own.source === source)),
    )
    .flatMap(({ pairs }) => pairs.flatMap(({ columns }) => columns));
  const all = unique(
    [...tested.filter((column) => !identifies(column)), ...askers].filter(({ source }) => !asked.includes(source)),
    ({ table }) => table,
  );
  if (all.length < 2) return all[0] ?? tested[0];
  const sizes = await Promise.all(all.map(async ({ table }) => (await probes.share(table))?.rows ?? 0));
  return all[sizes.indexOf(Math.max(...sizes))];
}

/** A period leaves out the rows with no such date. Where the formula reads that date, so does the definition. */
export function impliedByPeriod(
  { quote }: Case,
  { conditions }: Reading,
  columns: readonly { table: string; column: string }[],
): Filter[] {
  return conditions.flatMap(({ test, column }) =>
    test.kind === "period" && column && columns.some((ref) => sameColumn(ref, column))
      ? {
          sql: `${quote.column(column.table, column.column)} IS NOT NULL`,
          key: `${column.key} is not null`,
          columns: [column.column],
          values: [],
        }
      : [],
  );
}
