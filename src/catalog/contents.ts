import type { ColumnSchema, TableSchema } from "../core/schema.js";
import type { Origin } from "../sql/origins/origin.js";
import type { DeclaredCheck } from "./declared-checks.js";

/** What a source says in a field of its own, such as a test's values, put into words. It is no part of a description. */
export interface Declared {
  readonly about: string;
  readonly text: string;
}

export interface Column extends ColumnSchema {
  readonly declared?: readonly Declared[] | undefined;
  readonly tags: readonly string[];
  /** The names of the glossary terms linked to it. */
  readonly terms: readonly string[];
  /** It may have tags or terms that the catalog would not give, so it may be personal. */
  readonly labelsHidden?: boolean;
}

export interface Table extends TableSchema {
  readonly columns: readonly Column[];
  readonly declared?: readonly Declared[] | undefined;
  /** Where the catalog is DataHub. */
  readonly urn?: string;
  /** Where the embedded catalog has any. */
  readonly checks?: readonly DeclaredCheck[];
  readonly owners: readonly string[];
  readonly tags: readonly string[];
  readonly terms: readonly string[];
}

export interface Term {
  readonly name: string;
  readonly definition: string;
}

export interface Document {
  readonly title: string;
  readonly text: string;
  readonly tables: readonly string[];
}

/** A column whose values are copied or computed from another's. Either table may be one that the catalog lacks. */
export interface Copy {
  readonly table: string;
  readonly column: string;
  readonly from: Omit<Origin, "through">;
  /** The tags and terms that an import gave that other column, where the catalog had no table to put them on. */
  readonly labels: readonly string[];
}

/** What is known about a warehouse at one moment. */
export interface Catalog {
  readonly tables: readonly Table[];
  readonly terms: readonly Term[];
  readonly documents: readonly Document[];
  /** Where the embedded catalog has imported lineage by column. */
  readonly copies?: readonly Copy[];
}

export interface SavedQuery {
  readonly table: string;
  /** Empty for a query that was only seen in a warehouse's log. So is its description. */
  readonly name: string;
  readonly description: string;
  readonly sql: string;
}
