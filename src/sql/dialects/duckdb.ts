import { quoting } from "../quoting.js";
import { dollarString, escapeString, lineComment } from "../token-readers.js";
import { anyOf } from "../words.js";
import type { SqlDialect } from "./dialect.js";
import { STANDARD_TIME, standardCast } from "./standard.js";

export const duckdb: SqlDialect = {
  title: "DuckDB",
  quote: quoting({ bare: /^[a-z_]\w*$/i, reserved: "columns generated map struct try_cast tuple" }),
  cast: standardCast,
  mindsCase: { table: false, column: false },
  analyticFunctions: true,
  tokens: { rules: [lineComment, escapeString, dollarString], nestedComments: true },
  grammar: { methodCalls: true },
  names: { databaseAsSchema: true, columnsByPosition: true, spreadingFunctions: ["columns", "unnest", "unlist"] },
  results: {},
  time: STANDARD_TIME,
  // TABLESAMPLE repeats its rows only on one thread.
  sample: (table, every) => `SELECT * FROM ${table} WHERE hash(rowid) % ${every} = 0`,
  refusals: {
    functions: anyOf(String.raw`(en|dis)able_(logging|profiling) (force_)?checkpoint truncate_duckdb_logs write_log
      set(seed|val) nextval query json_execute_serialized_sql \w+_external_resource\w*`),
  },
  migrations: {
    readAs: "duckdb",
    oneActionPerAlter: true,
    keysBlockDrops: true,
    tryCast: (value, type) => `TRY_${standardCast(value, type)}`,
  },
};
