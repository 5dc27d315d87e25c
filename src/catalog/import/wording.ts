import type { ColumnRef } from "../../sql/atoms/term.js";
import type { Literal, Quoting } from "../../sql/quoting.js";
import type { DbtMetric } from "../dbt/semantic/metrics.js";

/** The sentences for what a file declares in fields. They are the claims' own, so an import is handed them. */
export interface Wording {
  values(column: ColumnRef, values: readonly Literal[]): string;
  join(from: ColumnRef, to: ColumnRef, condition: string, isUnique: boolean): string;
  /** For the table that people should no longer read. */
  superseded(table: string, by: string | undefined, deprecatedOn: string): string;
  prerelease(current: string): string;
  /** A dimension or a measure. `sql` is undefined where it has none that is exact. */
  element(kind: string, name: string, sql: string | undefined, description: string): string;
  metric(metric: DbtMetric, quote: Quoting): string;
}
