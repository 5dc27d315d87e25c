import { tablePath } from "../../core/names.js";
import { alwaysQuote, QUOTING, type Quoting } from "../../sql/quote.js";
import type { MigrationDialect } from "../migration/dialect.js";

export type Spelling = Pick<Quoting, "name" | "table">;

/** Snowflake folds a bare name to upper case, so as in DuckDB it is left bare. */
export function quotingOf(dialect: MigrationDialect): Quoting {
  return QUOTING[dialect === "snowflake" ? "duckdb" : dialect];
}

/** A catalog may not keep the case of Snowflake's names, so those that the migration quotes are written as it has them. */
export function spellingOf(dialect: MigrationDialect, quoted: readonly string[]): Spelling {
  const quote = quotingOf(dialect);
  if (dialect !== "snowflake") return quote;
  const written = new Map(quoted.map((one) => [one.toLowerCase(), alwaysQuote(one)]));
  const name = (part: string): string => written.get(part.toLowerCase()) ?? quote.name(part);
  return { name, table: (table) => tablePath(table).map(name).join(".") };
}
