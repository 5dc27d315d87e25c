import type { Dialect } from "../../core/schema.js";
import type { MigrationSql, SqlDialect } from "./dialect.js";
import { duckdb } from "./duckdb.js";
import { mysql } from "./mysql.js";
import { postgres } from "./postgres.js";
import { snowflake } from "./snowflake.js";
import { sqlite } from "./sqlite.js";

/** By the name under which each is stored and shown. */
export const DIALECTS: Readonly<Record<Dialect, SqlDialect>> = { duckdb, sqlite, postgres, mysql };

/** With the engines that only migrations are read for. */
export const MIGRATION_SQL = { ...DIALECTS, snowflake } satisfies Record<string, MigrationSql>;

/** For SQL of no known engine: its tokens take a name in every engine's quotes. */
export const ANY_QUOTES: Dialect = "sqlite";

const NEAREST: Readonly<Record<string, Dialect>> = {
  ...{ snowflake: "postgres", redshift: "postgres", trino: "postgres", athena: "postgres" },
  ...{ bigquery: "mysql", databricks: "mysql", spark: "mysql", mariadb: "mysql" },
};

/** The dialect that reads an engine's queries: its own, or else the one that quotes names and text as it does. */
export function nearestDialect(engine: string): Dialect {
  return Object.hasOwn(DIALECTS, engine)
    ? (engine as Dialect)
    : (new Map(Object.entries(NEAREST)).get(engine) ?? ANY_QUOTES);
}
