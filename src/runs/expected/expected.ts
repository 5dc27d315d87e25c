import type { Rows } from "../../core/values.js";
import { codeColumns, compare, type Expectation, type Outcome } from "../../judge/compare.js";
import { type Explanation, explain } from "../../judge/difference.js";
import type { Coded } from "../../judge/match-columns.js";
import { sortingQuery } from "../../sql/result-shape.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import { findFolds } from "./collation.js";
import type { MissingValues } from "./missing-values.js";
import { findOrdering, givenTies, type Ordering, picksAmongTies } from "./ties.js";

export type Marking =
  /** `tie`: as right as the expected result, whose LIMIT cuts a tie. `empty`: neither has any rows. */
  | { readonly outcome: "tie" | "empty"; readonly against: Expected }
  /** `reordered`: in another order than the expected query's, which nobody asked for. */
  | { readonly outcome: "right"; readonly against: Expected; readonly reordered?: boolean }
  /** The two agree, on an answer that says nothing. */
  | { readonly outcome: "blank"; readonly against: Expected; readonly reason: string }
  | { readonly outcome: "wrong"; readonly against: Expected; explain(): Explanation };

interface OrderRules {
  /** The query sorts its rows, and the question asks for no order. */
  readonly sortedUnasked?: boolean;
  /** The suite gives rows, and only the question's words make their order count. */
  readonly mayTie?: boolean;
}

/** One accepted result. What costs a query or a pass over its rows is worked out once, and only when needed. */
export class Expected {
  readonly #warehouse: Warehouse;
  readonly #missing: MissingValues;
  #blank: Promise<string | undefined> | undefined;
  #coded: Coded | undefined;
  #ordering: Promise<Ordering | undefined> | undefined;

  constructor(
    /** Undefined where the suite gives rows. */
    readonly sql: string | undefined,
    readonly expectation: Expectation & OrderRules,
    warehouse: Warehouse,
    missing: MissingValues,
  ) {
    this.#missing = missing;
    this.#warehouse = warehouse;
  }

  get result(): Rows {
    return this.expectation.result;
  }

  async ordering(): Promise<Ordering | undefined> {
    if (this.sql !== undefined) this.#ordering ??= findOrdering(this.sql, this.result, this.#warehouse);
    return this.#ordering;
  }

  /** Why its zeros, NULLs or lack of rows say nothing, where they come from a value that the data does not have. */
  async whyBlank(): Promise<string | undefined> {
    if (this.sql !== undefined) this.#blank ??= this.#missing.behind(this.sql, this.result);
    return this.#blank;
  }

  /** Runs the query again. Another order of the same rows is no change. */
  async changes(): Promise<boolean> {
    const again = this.sql === undefined ? undefined : await this.#warehouse.query(this.sql);
    return again?.ok === true && compare({ ...this.expectation, ordered: false }, again, this.#code()) !== "same";
  }

  async mark(actual: Rows): Promise<Marking> {
    const marking = await this.#mark(actual);
    const reason = marking.outcome === "wrong" ? undefined : await this.whyBlank();
    return reason === undefined ? marking : { outcome: "blank", against: this, reason };
  }

  async #mark(actual: Rows): Promise<Marking> {
    const { result, sql } = this;
    if (result.rows.length === 0 && actual.rows.length === 0)
      return { outcome: sql === undefined ? "right" : "empty", against: this };
    const { expectation, coded, plain } = await this.#compare(actual);
    if (plain === "same") {
      const reordered =
        this.expectation.sortedUnasked && compare({ ...expectation, ordered: true }, actual, coded) !== "same";
      return { outcome: "right", against: this, reordered };
    }

    const ordering = plain === "columns" || actual.rows.length < result.rows.length ? undefined : await this.ordering();
    const ties =
      plain === "order" &&
      (this.expectation.mayTie ? givenTies(result) : (ordering?.groups ?? (await this.#innerTies())));
    if (ties && compare({ ...expectation, ties }, actual, coded) === "same") return { outcome: "right", against: this };
    if (ordering && plain !== "order" && picksAmongTies(ordering, expectation, actual))
      return { outcome: "tie", against: this };
    return { outcome: "wrong", against: this, explain: () => explain(plain, coded, actual) };
  }

  /** Where a subquery sorts the rows, it is the one that knows which of them tie. */
  async #innerTies(): Promise<Ordering["groups"] | undefined> {
    const inner = this.sql === undefined ? undefined : sortingQuery(this.sql, this.#warehouse.dialect);
    if (inner === undefined || inner === this.sql) return undefined;
    const rows = await this.#warehouse.query(inner);
    if (!rows.ok || rows.rows.length !== this.result.rows.length) return undefined;
    return (await findOrdering(inner, rows, this.#warehouse))?.groups;
  }

  /** Text that differs gets a second look, under the collation of its columns. */
  async #compare(actual: Rows): Promise<{ expectation: Expectation; coded: Coded; plain: Outcome }> {
    const plain = compare(this.expectation, actual, this.#code());
    const folds =
      plain === "same" || plain === "columns" ? undefined : await findFolds(this.result, actual, this.#warehouse);
    if (!folds) return { expectation: this.expectation, coded: this.#code(), plain };
    const expectation = { ...this.expectation, folds };
    const coded = codeColumns(expectation);
    return { expectation, coded, plain: compare(expectation, actual, coded) };
  }

  #code(): Coded {
    this.#coded ??= codeColumns(this.expectation);
    return this.#coded;
  }
}
