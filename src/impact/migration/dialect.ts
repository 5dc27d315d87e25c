import type { Dialect } from "../../core/schema.js";
import { MIGRATION_SQL } from "../../sql/dialects/index.js";
import { is, tokenize } from "../../sql/tokens.js";

export type MigrationDialect = keyof typeof MIGRATION_SQL;
export const MIGRATION_DIALECTS = Object.keys(MIGRATION_SQL) as MigrationDialect[];

/** The warehouse's, unless the platform or the script's backticks point to another. */
export function guessDialect(sql: string, warehouse: Dialect, platform: string | undefined): MigrationDialect {
  const distinctive = MIGRATION_DIALECTS.filter((name) => MIGRATION_SQL[name].migrations.distinctive);
  const readsQuotes = (name: MigrationDialect): boolean =>
    !tokenize(sql, MIGRATION_SQL[name].migrations.readAs).some((token) => is(token, "`"));
  return distinctive.find((name) => name === platform) ?? [warehouse, ...distinctive].find(readsQuotes) ?? warehouse;
}
