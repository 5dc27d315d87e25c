import type { Rows } from "../../core/values.js";
import { asksForOrder } from "../../judge/order-words.js";
import { roundedDecimals, sortingQuery } from "../../sql/result-shape.js";
import { expectedValue, type Question } from "../../suites/question.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import { Expected, type Marking } from "./expected.js";
import { MissingValues } from "./missing-values.js";

/** One question's accepted results, fresh from the warehouse. */
export interface AnswerKey {
  readonly accepted: readonly Expected[];
  /** Why some of the expected queries gave no result. */
  readonly problems: readonly string[];
}

/** Undefined for a question with no expected answer. */
export async function loadAnswerKey(
  question: Question,
  warehouse: Warehouse,
  missing = new MissingValues(warehouse),
): Promise<AnswerKey | undefined> {
  const { sql: queries, rows, ordered, tolerance, strict } = question;
  const asked = (): boolean => asksForOrder(question.question);
  if (rows !== null) {
    const columns = (rows[0] ?? []).map((_, i) => `column ${i + 1}`);
    const types = columns.map(() => "literal" as const);
    const result = { columns, types, rows: rows.map((row) => row.map(expectedValue)), truncated: false };
    const expectation = {
      result,
      ordered: ordered ?? asked(),
      mayTie: ordered === null,
      tolerance,
      strict: strict && rows.length > 0,
    };
    return { accepted: [new Expected(undefined, expectation, warehouse, missing)], problems: [] };
  }
  const accepted: Expected[] = [];
  const problems: string[] = [];
  for (const sql of queries) {
    const result = await warehouse.query(sql);
    const sorted = sortingQuery(sql, warehouse.dialect) !== undefined;
    const inOrder = ordered ?? (sorted && asked());
    const rules = {
      ordered: inOrder,
      sortedUnasked: ordered === null && sorted && !inOrder,
      decimals: /round\b/i.test(sql) ? roundedDecimals(sql, warehouse.dialect) : [],
      tolerance,
      strict,
    };
    if (!result.ok) problems.push(`The expected query failed: ${result.message}`);
    else if (result.truncated) problems.push(`The expected query returns too many rows. ${result.cut}`);
    else accepted.push(new Expected(sql, { result, ...rules }, warehouse, missing));
  }
  return queries.length > 0 ? { accepted, problems } : undefined;
}

/** The best outcome against any accepted result. Undefined if there is none. */
export async function mark({ accepted }: AnswerKey, actual: Rows): Promise<Marking | undefined> {
  const markings: Marking[] = [];
  for (const expected of accepted) {
    const marking = await expected.mark(actual);
    if (marking.outcome === "right") return marking;
    markings.push(marking);
  }
  return markings.find(({ outcome }) => outcome !== "wrong") ?? markings[0];
}
