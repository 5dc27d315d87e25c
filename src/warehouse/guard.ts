import { count } from "../core/prose.js";
import type { Dialect } from "../core/schema.js";
import type { SqlDialect } from "../sql/dialects/dialect.js";
import { DIALECTS } from "../sql/dialects/index.js";
import { is, split, type Token, tokenize } from "../sql/tokens.js";
import type { QueryResult } from "./warehouse.js";

/** The tokens of a much longer text would take gigabytes. */
const MAX_CHARACTERS = 2_000_000;
/** Engines have this limit too, but a parser may take gigabytes to find that it is passed. */
const MAX_DEPTH = 1000;

const QUERY_STARTS = ["select", "with", "values", "from", "table", "pivot", "unpivot", "("];
const STATEMENT_STARTS = `alter analyze attach begin call checkpoint comment commit copy create delete describe detach
  do drop explain export grant handler import insert install kill load lock merge pragma reindex replace reset rollback
  set show truncate update use vacuum`.split(/\s+/);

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
  const reason = objection(tokens, sql, DIALECTS[dialect]);
  if (reason) return refuse(reason);
  if (is(tokens[0], ...QUERY_STARTS)) return undefined;
  return { ok: false, kind: "invalid", message: `Syntax error: a query cannot start with ${first}.` };
}

function objection(tokens: readonly Token[], sql: string, { names, refusals }: SqlDialect): string | undefined {
  for (const [i, token] of tokens.entries()) {
    const called = is(tokens[i + 1], "(") || (names.fieldMayBeCall && is(tokens[i - 1], "."));
    if (called && refusals.functions.test(token.value)) return `The function ${token.value} does more than read.`;
    const reason = is(token, "into") ? "INTO writes." : refusals.uncheckable?.(sql, token.start, token.end);
    if (reason) return reason;
  }
  return undefined;
}
