import type { Dialect } from "../../core/schema.js";

export const MIGRATION_DIALECTS = ["postgres", "mysql", "sqlite", "duckdb", "snowflake"] as const;
export type MigrationDialect = (typeof MIGRATION_DIALECTS)[number];

export function lexiconOf(dialect: MigrationDialect): Dialect {
  return dialect === "snowflake" ? "postgres" : dialect;
}
