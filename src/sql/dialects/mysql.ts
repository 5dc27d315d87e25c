import { quoteText, quoting } from "../quoting.js";
import { backslashString, backticks, quoted, serverWord, until } from "../token-readers.js";
import { anyOf } from "../words.js";
import type { SqlDialect } from "./dialect.js";
import { standardCast } from "./standard.js";

const RESERVED = `accessible asensitive before bigint blob cascade char character continue convert cube cume_dist cursor
  day_hour day_microsecond day_minute day_second declare delayed delete_domain_id dense_rank deterministic distinctrow
  do_domain_ids dual each elseif empty enclosed escaped external first_value float4 float8 force fulltext generated get
  grouping high_priority hour_microsecond hour_minute hour_second ignore_domain_ids infile inout insensitive int1 int2
  int3 int4 int8 io_after_gtids io_before_gtids iterate json_table last_value library linear localtimestamp longblob
  longtext low_priority manual master_bind master_demote_to_replica master_demote_to_slave
  master_ssl_verify_server_cert maxvalue mediumblob mediumint mediumtext middleint minute_microsecond minute_second
  modifies no_write_to_binlog nth_value ntile numeric of optimize optimizer_costs optionally outfile over page_checksum
  parallel parse_vcol_expr percent_rank portion procedure read_write reads recursive ref_system_id regexp resignal
  restrict revoke rlike row_number schemas second_microsecond sensitive separator sets smallint spatial specific
  sql_big_result sql_buffer_result sql_cache sql_calc_found_rows sql_no_cache sql_small_result sqlexception sqlstate
  sqlwarning ssl starting stats_auto_recalc stats_persistent stats_sample_pages stored straight_join terminated
  tinyblob tinyint tinytext undo unlock unsigned utc_date utc_time utc_timestamp varbinary varchar varcharacter varying
  vector virtual while year_month zerofill`;

/** MySQL casts to a few types only, and not to those that columns have. Each pattern keeps the size, where that counts. */
const CAST_TARGETS: readonly (readonly [RegExp, string])[] = [
  [/^(?:(?:tiny|small|medium|big)?int|integer)\b.*\bunsigned|^(?:serial|bit)\b/, "UNSIGNED"],
  [/^(?:(?:tiny|small|medium|big)?int\d?|integer|bool|boolean|year)\b/, "SIGNED"],
  [/^(?:decimal|dec|numeric|number|fixed)\b/, "DECIMAL()"],
  [/^float\b/, "FLOAT"],
  [/^(?:double|real)\b/, "DOUBLE"],
  [/^(?:datetime|timestamp)\b/, "DATETIME()"],
  [/^date\b/, "DATE"],
  [/^time\b/, "TIME()"],
  [/^binary\b/, "BINARY()"],
  [/^(?:varbinary|(?:tiny|medium|long)?blob)\b/, "BINARY"],
  [/^(?:n?(?:var)?char|character)\b/, "CHAR()"],
];
const INTEGER_BITS: Record<string, number> = { tinyint: 8, smallint: 16, mediumint: 24, int: 32, integer: 32 };

/** MariaDB's too, since one dialect serves both. */
export const mysql: SqlDialect = {
  title: "MySQL",
  quote: quoting({
    // An underscore and the name of a character set, as in _binary, introduce a string.
    bare: /^[a-z]\w*$/i,
    reserved: RESERVED,
    quoteName: (name) => `\`${name.replaceAll("`", "``")}\``,
    text: (text) => quoteText(text.replaceAll("\\", "\\\\")),
    order: (sql, direction) => (direction === "ASC" ? `${sql} IS NULL, ${sql}` : `${sql} DESC`),
  }),
  cast(value, type) {
    const plain = type.toLowerCase();
    const [, target = "CHAR"] = CAST_TARGETS.find(([pattern]) => pattern.test(plain)) ?? [];
    return standardCast(value, target.replace("()", /\([\d\s,]+\)/.exec(plain)?.[0] ?? ""));
  },
  mindsCase: { table: true, column: false },
  tokens: {
    rules: [
      ["skip", until(/#|--(?=[^!-~\P{ASCII}]|$)/uy, /\n/g)],
      ["string", backslashString],
      ["string", quoted(/"/y, /\\.|""?/gs)],
      backticks,
      serverWord,
    ],
    runsComments: true,
    backslashEscapes: true,
  },
  grammar: {
    synonyms: { "&&": "and", "||": "or" },
    selectOptions: anyOf("straight_join high_priority sql_(no_cache|cache|calc_found_rows|(small|big|buffer)_result)"),
    intervalSums: true,
  },
  names: { userVariables: true },
  results: { dropsSubqueryOrder: true, hashBytes: (text) => `SHA2(${text}, 256)` },
  // The LIMIT keeps the subquery from being merged into a query that would draw each row's number again.
  sample: (table, every) => `SELECT * FROM ${table} WHERE RAND(1) * ${every} < 1 LIMIT ${Number.MAX_SAFE_INTEGER}`,
  time: {
    moment: (column, isText) => (isText ? standardCast(column, "DATETIME") : column),
    minutesAgo: (minutes) => `CURRENT_TIMESTAMP - INTERVAL ${minutes} MINUTE`,
  },
  refusals: {
    functions: anyOf(
      "load_file get_lock release_(all_)?locks? (next|set)val sys_(exec|eval|set) (master|source)_\\w+_wait",
    ),
    uncheckable(sql, start, end) {
      const written = sql.slice(start, end);
      if (written.startsWith("/*")) return "A comment that the server runs cannot be checked.";
      // Under ANSI_QUOTES, a backslash between double quotes is no escape, and the text would end elsewhere.
      return /^(\\$|".*\\")/s.test(written) && "A backslash in this place cannot be checked.";
    },
  },
  history: {
    name: "performance_schema",
    // MariaDB keeps no examples.
    queries: ["QUERY_SAMPLE_TEXT", "NULL"].map(
      (example) => `SELECT DIGEST_TEXT, ${example}, 0 FROM performance_schema.events_statements_summary_by_digest
        WHERE SCHEMA_NAME = DATABASE() AND SUM_ERRORS < COUNT_STAR ORDER BY COUNT_STAR DESC`,
    ),
    needs: "turn it on, and grant the account SELECT on its table events_statements_summary_by_digest",
  },
  migrations: {
    readAs: "mysql",
    distinctive: true,
    virtualColumns: true,
    countersBlockVirtual: true,
    changedByType({ column, from, to }, differs) {
      if (/^(multi)?(geom|point|linestring|polygon)/i.test(from)) return undefined;
      const labels = /^enum\s*(\(.*\))$/is.exec(to)?.[1];
      if (labels) return `${standardCast(column, "CHAR")} not in ${labels}`;
      // There is no cast to an integer that is narrower than the widest.
      const bits = INTEGER_BITS[/^[a-z]+/.exec(to.toLowerCase())?.[0] ?? ""];
      if (!bits) return differs;
      const least = /unsigned/i.test(to) ? 0 : -(2 ** (bits - 1));
      return `${differs} or ${column} not between ${least} and ${least + 2 ** bits - 1}`;
    },
  },
};
