import type { MigrationSql } from "./dialect.js";
import { duckdb } from "./duckdb.js";
import { standardCast } from "./standard.js";

export const snowflake: MigrationSql = {
  title: "Snowflake",
  // A bare name is folded to upper case, so as in DuckDB it is left bare.
  quote: duckdb.quote,
  cast: standardCast,
  migrations: {
    readAs: "postgres",
    distinctive: true,
    catalogLosesCase: true,
    slashComments: true,
    useNamesDatabase: true,
    textType: "varchar",
  },
};
