import type { Place } from "./passages.js";

export interface StaleStatement extends Place {
  /** The same for as long as these words stand in this place. */
  readonly key: string;
  readonly statement: string;
  readonly evidence: readonly string[];
  /** The correction, or the question for its owner. For one that is set aside, the proposal that was turned down. */
  readonly proposal: string | null;
  readonly owners: readonly string[];
}

export interface CatalogCheck {
  readonly tables: number;
  /** The statements that were held against the data, stale or not. */
  readonly checked: number;
  /** Those of them that held in a sample of a big table, which proves nothing. */
  readonly sampled: number;
  readonly stale: readonly StaleStatement[];
  /** As stale as before, and a reviewer has said to leave them. */
  readonly setAside: readonly StaleStatement[];
  /** Statements that the data could have shown to be false, had it been possible to look. */
  readonly unchecked: readonly (Place & { readonly why: string })[];
  /** Sentences that state nothing which the data can show. */
  readonly uncheckable: number;
  /** The catalog's tables and columns that the warehouse lacks. */
  readonly missing: readonly string[];
}
