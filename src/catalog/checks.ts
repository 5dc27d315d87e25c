/** Every value is text. The type of the column that it is compared with decides how it is written in SQL. */
export interface Bound {
  readonly value: string;
  /** The value itself is outside. */
  readonly strict: boolean;
}

export interface Bounds {
  readonly min: Bound | null;
  readonly max: Bound | null;
}

/** What a data check demands, whichever tool runs it. */
export type Demand =
  | { readonly kind: "not_null" | "unique" }
  | { readonly kind: "accepted_values"; readonly values: readonly string[]; readonly nullFails?: boolean }
  | ({ readonly kind: "range"; readonly nullFails?: boolean } & Bounds)
  | { readonly kind: "relationship"; readonly table: string; readonly references: string }
  | ({ readonly kind: "row_count" } & Bounds)
  /** Null where it goes by a schedule. */
  | { readonly kind: "freshness"; readonly hours: number | null }
  /** The number that a query returns. */
  | ({ readonly kind: "sql"; readonly statement: string } & Bounds)
  | {
      readonly kind: "schema";
      readonly fields: readonly { readonly name: string; readonly type: string }[];
      readonly allowsMore: boolean;
      readonly allowsFewer: boolean;
    }
  /** One that Metamend cannot write as SQL. `logic` is for people. */
  | { readonly kind: "custom"; readonly logic: string };

export interface Check {
  readonly name: string;
  readonly table: string;
  readonly column: string | null;
  readonly demand: Demand;
  /** SQL, as its author wrote it: only the rows that meet it are checked. */
  readonly filter: string | null;
}

/** A check's latest run. */
export interface CheckResult extends Check {
  /** The same for every run of one check on one table. */
  readonly key: string;
  readonly source: "catalog" | "datahub" | "dbt";
  /** Changes when the check is made to demand something else. */
  readonly definition: string;
  /** `error`: it could not run, which says nothing about the data. */
  readonly outcome: "pass" | "fail" | "error";
  readonly at: string;
  /** What its tool said. */
  readonly message: string;
  /** In DataHub: the dataset that it is on. */
  readonly urn?: string;
}

export interface CheckResults<Result extends CheckResult = CheckResult> {
  readonly results: readonly Result[];
  readonly notes: readonly string[];
}

export function isNumeric(text: string): boolean {
  return /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
}

export function bound(value: string | number | null | undefined, strict = false): Bound | null {
  return value === null || value === undefined ? null : { value: String(value), strict };
}
