import { count } from "../core/prose.js";
import type { Dialect } from "../core/schema.js";
import { is, split, type Token, tokenize } from "../sql/tokens.js";
import type { QueryResult } from "./warehouse.js";

/** The tokens of a much longer text would take gigabytes. */
const MAX_CHARACTERS = 2_000_000;
/** DuckDB and SQLite have this limit too, but DuckDB's parser takes gigabytes to find that it is passed. */
const MAX_DEPTH = 1000;

const QUERY_STARTS = ["select", "with", "values", "from", "table", "pivot", "unpivot", "("];
const STATEMENT_STARTS = `alter analyze attach begin call checkpoint comment commit copy create delete describe detach
  do drop explain export grant handler import insert install kill load lock merge pragma reindex replace reset rollback
  set show truncate update use vacuum`.split(/\s+/);

const anyOf = (patterns: string): RegExp => new RegExp(`^(${patterns.trim().split(/\s+/).join("|")})$`, "i");

/** Functions that a read-only query may call, yet that change something, reach a file or run SQL held in a string. */
const FORBIDDEN_FUNCTIONS: Readonly<Record<Dialect, RegExp>> = {
  duckdb: anyOf(String.raw`(en|dis)able_(logging|profiling) (force_)?checkpoint truncate_duckdb_logs write_log
    set(seed|val) nextval query json_execute_serialized_sql \w+_external_resource\w*`),
  sqlite: anyOf("load_extension fts3_tokenizer"),
  postgres: anyOf(String.raw`set_config set(seed|val) nextval dblink\w* lo(read|write) (query|cursor)_to_xml\w*
    lo_(import|export|create?|unlink|open|put|get|from_bytea|truncate\d*) ts_(stat|rewrite) crosstab\d? connectby
    (brin|gin)_\w+_(values|range|list) pg_stat_(file|\w*reset\w*)
    pg_(read|ls|file|log|logdir|logical|(try_)?advisory|terminate|cancel|reload|rotate|switch|create|copy|drop)_\w+
    pg_(replication|backup|start|stop|import|export|wal_replay|sync)_\w+ pg_(promote|notify|prewarm)`),
  mysql: anyOf("load_file get_lock release_(all_)?locks? (next|set)val sys_(exec|eval|set) (master|source)_\\w+_wait"),
};

export function refuse(reason: string): QueryResult {
  return { ok: false, kind: "refused", message: `${reason} Only one read-only query may run.` };
}

/** The first check, on tokens. The engine's own read-only mode is the second, and on a server its grants the third. */
export function guard(sql: string, dialect: Dialect): QueryResult | undefined {
  if (sql.length > MAX_CHARACTERS)
    return { ok: false, kind: "refused", message: `The SQL is longer than ${count(MAX_CHARACTERS, "character")}.` };
  const statements = split(tokenize(sql, dialect), ";");
  const [tokens] = statements;
  if (!tokens) return { ok: false, kind: "invalid", message: "The SQL is empty." };
  if (sql.includes("\0")) return { ok: false, kind: "invalid", message: "The SQL has a NUL character." };
  if (statements.length > 1) return refuse(`The SQL holds ${statements.length} statements.`);
  if (tokens.some(({ depth }) => depth > MAX_DEPTH))
    return { ok: false, kind: "refused", message: `The SQL nests more than ${count(MAX_DEPTH, "bracket")} deep.` };
  const first = tokens[0]?.value.toUpperCase();
  if (is(tokens[0], ...STATEMENT_STARTS)) return refuse(`${first} is not a query.`);
  const reason = tokens.map((token, i) => objection(token, tokens[i - 1], tokens[i + 1], sql, dialect)).find(Boolean);
  if (reason) return refuse(reason);
  if (is(tokens[0], ...QUERY_STARTS)) return undefined;
  return { ok: false, kind: "invalid", message: `Syntax error: a query cannot start with ${first}.` };
}

function objection(
  token: Token,
  previous: Token | undefined,
  next: Token | undefined,
  sql: string,
  dialect: Dialect,
): string | false {
  // Postgres also calls a function as if it were a field: ('x').f
  const called = is(next, "(") || (dialect === "postgres" && is(previous, "."));
  if (called && FORBIDDEN_FUNCTIONS[dialect].test(token.value))
    return `The function ${token.value} does more than read.`;
  if (is(token, "into")) return "INTO writes.";
  const written = sql.slice(token.start, token.end);
  if (dialect === "postgres")
    return /^u&"/i.test(sql.slice(token.start, token.start + 3)) && "A name spelt in escapes cannot be checked.";
  if (dialect !== "mysql") return false;
  if (is(token, "/*!")) return "A comment that the server runs cannot be checked.";
  // Under ANSI_QUOTES, a backslash between double quotes is no escape, and the text would end elsewhere.
  return (is(token, "\\") || /^".*\\"/s.test(written)) && "A backslash in this place cannot be checked.";
}
