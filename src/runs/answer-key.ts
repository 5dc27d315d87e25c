import type { Rows } from "../core/values.js";
import { compare, type Expectation } from "../judge/compare.js";
import { outline, roundedDecimals } from "../sql/outline.js";
import { expectedValue, type Question } from "../suites/question.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { findTies, picksAmongTies, type Ties } from "./ties.js";

export interface Accepted extends Expectation {
  /** Undefined where the suite gives rows. */
  readonly sql: string | undefined;
}

export type Marking =
  | { readonly outcome: "right"; readonly notes: readonly string[] }
  /** `tie`: as right as the expected result, whose LIMIT cuts a tie. `empty`: neither has any rows. */
  | { readonly outcome: "tie" | "empty" }
  | { readonly outcome: "wrong"; readonly reason: string };

/** One question's accepted results, fresh from the warehouse. */
export class AnswerKey {
  readonly #warehouse: Warehouse;
  readonly #ties = new Map<Accepted, Promise<Ties | undefined>>();

  private constructor(
    readonly accepted: readonly Accepted[],
    /** Why some of the expected queries gave no result. */
    readonly problems: readonly string[],
    warehouse: Warehouse,
  ) {
    this.#warehouse = warehouse;
  }

  /** Undefined for a question with no expected answer. */
  static async load({ sql: queries, rows, ordered }: Question, warehouse: Warehouse): Promise<AnswerKey | undefined> {
    if (rows !== null) {
      const columns = (rows[0] ?? []).map((_, i) => `column ${i + 1}`);
      const result = { columns, rows: rows.map((row) => row.map(expectedValue)), truncated: false };
      return new AnswerKey([{ sql: undefined, result, ordered: ordered ?? false }], [], warehouse);
    }
    const accepted: Accepted[] = [];
    const problems: string[] = [];
    for (const sql of queries) {
      const result = await warehouse.query(sql);
      const clauses = outline(sql, warehouse.dialect);
      if (!result.ok) problems.push(`The expected query failed: ${result.message}`);
      else if (result.truncated) problems.push("The expected query returns more rows than limits.queryRows.");
      else
        accepted.push({
          sql,
          result,
          ordered: ordered ?? clauses.orderBy.length > 0,
          decimals: roundedDecimals(clauses),
        });
    }
    return queries.length > 0 ? new AnswerKey(accepted, problems, warehouse) : undefined;
  }

  /** The best outcome against any accepted result. */
  async mark(actual: Rows): Promise<Marking> {
    const markings: Marking[] = [];
    for (const accepted of this.accepted) {
      const marking = await this.#markAgainst(accepted, actual);
      if (marking.outcome === "right") return marking;
      markings.push(marking);
    }
    return markings.find(({ outcome }) => outcome !== "wrong") ?? markings[0] ?? { outcome: "empty" };
  }

  async #markAgainst(accepted: Accepted, actual: Rows): Promise<Marking> {
    const { sql, result } = accepted;
    if (result.rows.length === 0 && actual.rows.length === 0) {
      return sql === undefined ? { outcome: "right", notes: [] } : { outcome: "empty" };
    }
    const plain = compare(accepted, actual);
    if (plain.matches) return { outcome: "right", notes: plain.notes };
    const wrong = { outcome: "wrong", reason: plain.reason } as const;
    if (sql === undefined || result.rows.length !== actual.rows.length || plain.difference === "columns") return wrong;

    // Finding ties costs a query, so it waits until they could change the verdict.
    if (!this.#ties.has(accepted)) this.#ties.set(accepted, findTies(sql, result, this.#warehouse));
    const ties = await this.#ties.get(accepted);
    if (!ties) return wrong;
    if (plain.difference !== "order") return picksAmongTies(ties, accepted, actual) ? { outcome: "tie" } : wrong;
    const lenient = compare({ ...accepted, ties: ties.groups }, actual);
    return lenient.matches ? { outcome: "right", notes: lenient.notes } : wrong;
  }
}
