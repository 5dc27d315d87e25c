import { quoting } from "../quoting.js";
import { backticks, quoted, until } from "../token-readers.js";
import { anyOf } from "../words.js";
import type { SqlDialect } from "./dialect.js";
import { standardCast } from "./standard.js";

export const sqlite: SqlDialect = {
  title: "SQLite",
  quote: quoting({ bare: /^[a-z_]\w*$/i }),
  cast: standardCast,
  mindsCase: { table: false, column: false },
  tokens: { rules: [["skip", until(/--/y, /\n/g)], backticks, ["quoted", quoted(/\[/y, /\]/g)]] },
  grammar: {},
  names: { quotedMayBeText: true, looksAhead: true },
  results: { ignoresNegativeDecimals: true, looseTypes: true },
  // The rows are scattered first, since data often repeats at a fixed step.
  sample: (table, every) => `SELECT * FROM ${table} WHERE _rowid_ % 1000003 * 618041 % 1000003 * ${every} < 1000003`,
  time: {
    // A time is kept as text in several forms, or as seconds since 1970.
    moment: (column) => `datetime(${column}, 'auto')`,
    minutesAgo: (minutes) => `datetime('now', '-${minutes} minutes')`,
  },
  refusals: { functions: anyOf("load_extension fts3_tokenizer") },
  migrations: {
    readAs: "sqlite",
    oneActionPerAlter: true,
    rebuildsTables: true,
    viewsFollowRenames: true,
    virtualColumns: true,
    optionalTypes: true,
  },
};
