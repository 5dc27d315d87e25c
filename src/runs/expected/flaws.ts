import { unique } from "../../core/collections.js";
import { count } from "../../core/prose.js";
import type { Value } from "../../core/values.js";
import { CellCodes } from "../../judge/cells.js";
import { clockIn } from "../../sql/clock.js";
import { limitedSubqueries } from "../../sql/result-shape.js";
import type { Question } from "../../suites/question.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import { loadAnswerKey } from "./answer-key.js";
import type { Expected } from "./expected.js";
import type { MissingValues } from "./missing-values.js";
import { findOrdering, type Ordering } from "./ties.js";

/** Something about an expected query that makes it a doubtful measure. Its message holds no cell. */
export interface Flaw {
  readonly kind:
    | "fails"
    | "empty"
    | "missing-value"
    | "cut-tie"
    | "null-first"
    | "numbers-as-text"
    | "clock"
    | "live-data";
  readonly message: string;
}

export interface SuiteCheck {
  readonly questions: number;
  /** Those with an expected query. */
  readonly checked: number;
  readonly flagged: readonly { readonly id: string; readonly question: string; readonly flaws: readonly Flaw[] }[];
}

export const LIVE_DATA: Flaw = {
  kind: "live-data",
  message: "The expected query gave another result when it was run again.",
};

/** Runs a question's expected queries, twice, and gives all that is doubtful about them. */
export async function flawsOfQuestion(item: Question, warehouse: Warehouse, missing: MissingValues): Promise<Flaw[]> {
  const { accepted = [], problems = [] } = (await loadAnswerKey(item, warehouse, missing)) ?? {};
  const flaws = problems.map((message): Flaw => ({ kind: "fails", message }));
  for (const expected of accepted) {
    const own = await flawsOf(expected, warehouse);
    const explained = own.some(({ kind }) => kind === "clock" || kind === "cut-tie");
    flaws.push(...own, ...(!explained && (await expected.changes()) ? [LIVE_DATA] : []));
  }
  return unique(flaws, ({ message }) => message);
}

/** The flaws of a query that runs, in itself and in its subqueries that have a LIMIT. */
export async function flawsOf(expected: Expected, warehouse: Warehouse): Promise<Flaw[]> {
  const { sql, result } = expected;
  const { dialect } = warehouse;
  if (sql === undefined) return [];
  const flaws = orderFlaws("The expected query", await expected.ordering());
  for (const inner of limitedSubqueries(sql, dialect)) {
    // One that depends on the query around it does not run alone, and is passed over.
    const rows = await warehouse.query(inner);
    if (rows.ok)
      flaws.push(...orderFlaws("A subquery of the expected query", await findOrdering(inner, rows, warehouse)));
  }
  const blank = await expected.whyBlank();
  if (blank) flaws.push({ kind: "missing-value", message: blank });
  else if (result.rows.length === 0) {
    flaws.push({
      kind: "empty",
      message: "The expected query returns no rows. If that is the answer, give `rows: []`.",
    });
  }
  const clock = clockIn(sql, dialect);
  if (clock) {
    flaws.push({
      kind: "clock",
      message: `The expected query reads the clock (${clock}), so its answer moves. Fix the date.`,
    });
  }
  return flaws;
}

function orderFlaws(subject: string, ordering: Ordering | undefined): Flaw[] {
  if (!ordering) return [];
  const { keys, placesNull, candidates } = ordering;
  const flaws: Flaw[] = [];
  const open = candidates.filter(({ certain }) => !certain).map(({ row }) => row);
  // A tie between equal rows can be cut anywhere.
  if (open[0]?.some((_, i) => new CellCodes(open.map((row) => row[i] ?? null)).codes.some((code) => code > 0))) {
    const message =
      keys.length === 0
        ? `${subject} has a LIMIT and no ORDER BY, so any of its rows may come back. Add one.`
        : `${subject} cuts a tie of ${count(open.length, "row")} with its LIMIT. Add a sort key that settles it.`;
    flaws.push({ kind: "cut-tie", message });
  }
  if (keys[0]?.[0] === null && keys[0].length > 1 && !placesNull) {
    flaws.push({
      kind: "null-first",
      message: `${subject} sorts NULL first. Leave those rows out, or sort them last.`,
    });
  }
  if (keys.some(sortsNumbersAsText)) {
    flaws.push({
      kind: "numbers-as-text",
      message: `${subject} sorts numbers as text, so 10 comes before 9. Cast them.`,
    });
  }
  return flaws;
}

/** Nearly all are numerals, and somewhere their order as text is not their order as numbers. */
function sortsNumbersAsText(values: readonly Value[]): boolean {
  const present = values.filter((value) => value !== null);
  const numerals = present.filter(
    (value): value is string => typeof value === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(value),
  );
  const misordered = (text: string, i: number): boolean => {
    const next = numerals[i + 1] ?? text;
    return Number(text) !== Number(next) && text < next !== Number(text) < Number(next);
  };
  return numerals.length >= present.length * 0.8 && numerals.some(misordered);
}
