import type { Rows } from "../core/values.js";
import { codeColumns, compare, type Expectation } from "../judge/compare.js";
import { type Explanation, explain } from "../judge/difference.js";
import type { Coded } from "../judge/match-columns.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { findOrdering, type Ordering, picksAmongTies } from "./ties.js";

export type Marking =
  /** `tie`: as right as the expected result, whose LIMIT cuts a tie. `empty`: neither has any rows. */
  | { readonly outcome: "right" | "tie" | "empty"; readonly against: Expected }
  | { readonly outcome: "wrong"; readonly against: Expected; explain(): Explanation };

/** One accepted result. What costs a query or a pass over its rows is worked out once, and only when needed. */
export class Expected {
  readonly #warehouse: Warehouse;
  #coded: Coded | undefined;
  #ordering: Promise<Ordering | undefined> | undefined;

  constructor(
    /** Undefined where the suite gives rows. */
    readonly sql: string | undefined,
    readonly expectation: Expectation,
    warehouse: Warehouse,
  ) {
    this.#warehouse = warehouse;
  }

  get result(): Rows {
    return this.expectation.result;
  }

  async ordering(): Promise<Ordering | undefined> {
    if (this.sql !== undefined) this.#ordering ??= findOrdering(this.sql, this.result, this.#warehouse);
    return this.#ordering;
  }

  /** Runs the query again. Another order of the same rows is no change. */
  async changes(): Promise<boolean> {
    const again = this.sql === undefined ? undefined : await this.#warehouse.query(this.sql);
    return again?.ok === true && compare({ ...this.expectation, ordered: false }, again, this.#code()) !== "same";
  }

  async mark(actual: Rows): Promise<Marking> {
    const { expectation, result, sql } = this;
    if (result.rows.length === 0 && actual.rows.length === 0)
      return { outcome: sql === undefined ? "right" : "empty", against: this };
    const plain = compare(expectation, actual, this.#code());
    if (plain === "same") return { outcome: "right", against: this };

    const ordering = plain === "columns" || actual.rows.length < result.rows.length ? undefined : await this.ordering();
    if (
      ordering &&
      plain === "order" &&
      compare({ ...expectation, ties: ordering.groups }, actual, this.#code()) === "same"
    )
      return { outcome: "right", against: this };
    if (ordering && plain !== "order" && picksAmongTies(ordering, expectation, actual))
      return { outcome: "tie", against: this };
    return { outcome: "wrong", against: this, explain: () => explain(plain, this.#code(), actual) };
  }

  #code(): Coded {
    this.#coded ??= codeColumns(this.expectation);
    return this.#coded;
  }
}
