import type { Dialect } from "../core/schema.js";
import { is, nameOf, split, tokenize } from "../sql/tokens.js";
import type { QueryResult } from "./warehouse.js";

const QUERY_STARTS = ["select", "with", "values", "from", "table", "pivot", "unpivot", "("];
const STATEMENT_STARTS = `alter analyze attach begin call checkpoint comment commit copy create delete describe detach
  drop explain export import insert install load merge pragma reindex replace reset rollback set show truncate update
  use vacuum`.split(/\s+/);

/** Functions that a SELECT may call, yet that change the connection, write a log or run SQL held in a string. */
const FORBIDDEN_FUNCTIONS: Readonly<Record<Dialect, RegExp>> = {
  duckdb:
    /^((en|dis)able_(logging|profiling)|(force_)?checkpoint|truncate_duckdb_logs|write_log|set(seed|val)|nextval|query|json_execute_serialized_sql|\w+_external_resource\w*)$/,
  sqlite: /^(load_extension|fts3_tokenizer)$/,
};

export function refuse(reason: string): QueryResult {
  return { ok: false, kind: "refused", message: `${reason} Only one read-only query may run.` };
}

/** The first check, on tokens. Each engine then asks its own parser whether the statement only reads. */
export function guard(sql: string, dialect: Dialect): QueryResult | undefined {
  const statements = split(tokenize(sql, dialect), ";");
  const [tokens] = statements;
  if (!tokens) return { ok: false, kind: "invalid", message: "The SQL is empty." };
  if (statements.length > 1) return refuse(`The SQL holds ${statements.length} statements.`);
  const first = tokens[0]?.value.toUpperCase();
  if (is(tokens[0], ...STATEMENT_STARTS)) return refuse(`${first} is not a query.`);
  if (!is(tokens[0], ...QUERY_STARTS)) {
    return { ok: false, kind: "invalid", message: `Syntax error: a query cannot start with ${first}.` };
  }
  const call = tokens.find(
    (token, i) => is(tokens[i + 1], "(") && FORBIDDEN_FUNCTIONS[dialect].test(nameOf(token) ?? ""),
  );
  return call && refuse(`The function ${call.value} does more than read.`);
}
