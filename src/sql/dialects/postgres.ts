import { quoting } from "../quoting.js";
import { dollarString, escapeString, lineComment, serverWord } from "../token-readers.js";
import { anyOf } from "../words.js";
import type { SqlDialect } from "./dialect.js";
import { STANDARD_TIME, standardCast } from "./standard.js";

export const postgres: SqlDialect = {
  title: "PostgreSQL",
  quote: quoting({
    // A bare name is folded to lower case.
    bare: /^[a-z_][a-z0-9_]*$/,
    reserved: "current_catalog current_schema localtimestamp system_user",
  }),
  cast: standardCast,
  mindsCase: { table: true, column: true },
  analyticFunctions: true,
  tokens: { rules: [lineComment, escapeString, dollarString, serverWord], nestedComments: true },
  grammar: { prefixOperators: ["@"], tablePrefixes: ["only"] },
  names: { fieldMayBeCall: true },
  results: {},
  time: STANDARD_TIME,
  sample: (table, every) => `SELECT * FROM ${table} TABLESAMPLE SYSTEM (${100 / every}) REPEATABLE (1)`,
  refusals: {
    functions: anyOf(String.raw`set_config set(seed|val) nextval dblink\w* lo(read|write) (query|cursor)_to_xml\w*
      lo_(import|export|create?|unlink|open|put|get|from_bytea|truncate\d*) ts_(stat|rewrite) crosstab\d? connectby
      (brin|gin)_\w+_(values|range|list) pg_stat_(file|\w*reset\w*)
      pg_(read|ls|file|log|logdir|logical|(try_)?advisory|terminate|cancel|reload|rotate|switch|create|copy|drop)_\w+
      pg_(replication|backup|start|stop|import|export|wal_replay|sync)_\w+ pg_(promote|notify|prewarm)`),
    uncheckable: (sql, start) =>
      /^u&"/i.test(sql.slice(start, start + 3)) && "A name spelt in escapes cannot be checked.",
  },
  history: {
    name: "pg_stat_statements",
    queries: [
      `SELECT query, NULL, CASE WHEN pg_get_userbyid(userid) = current_user THEN 1 ELSE 0 END FROM pg_stat_statements
      WHERE dbid = (SELECT oid FROM pg_database WHERE datname = current_database()) ORDER BY calls DESC`,
    ],
    hidden: "<insufficient privilege>",
    needs: "load that extension in this database, and grant the account pg_read_all_stats",
  },
  migrations: {
    readAs: "postgres",
    foldsToLower: true,
    quotesRoutines: true,
    viewsFollowRenames: true,
    viewsBlockNewTypes: true,
    fillsWithUsing: true,
    namedEnums: true,
    incomparableTypes: true,
  },
};
