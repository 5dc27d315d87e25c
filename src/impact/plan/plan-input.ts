import type { Asset, Dataset } from "../../catalog/lineage/graph.js";
import type { TableSchema } from "../../core/schema.js";
import type { MigrationSql } from "../../sql/dialects/dialect.js";
import type { Located } from "../locate.js";
import type { Unread } from "../operation.js";

/** What is known about a migration, and about the database that it will run on. */
export interface PlanInput {
  readonly engine: MigrationSql;
  readonly operations: readonly Located[];
  readonly unread: readonly Unread[];
  readonly sources: readonly Dataset[];
  readonly tables: readonly TableSchema[];
  /** The warehouse's own views that read what each operation changes. */
  readonly views: ReadonlyMap<Located, readonly Asset[]>;
}

/** The catalog's table that an operation is on. Undefined for a dataset on another platform. */
export function tableOf({ urn }: Located, { sources, tables }: PlanInput): TableSchema | undefined {
  const name = sources.find((source) => source.urn === urn)?.table;
  return tables.find((table) => table.name === name);
}
