import type { Dialect } from "../core/schema.js";
import { is, tokenize } from "./tokens.js";

/** A query as an entry of WITH, whose columns are `c0`, `c1` and so on, whatever it calls them itself. */
export function withNamedColumns(name: string, sql: string, width: number, dialect: Dialect): string {
  const tokens = tokenize(sql, dialect).filter((token) => !is(token, ";"));
  const columns = Array.from({ length: width }, (_, i) => `c${i}`);
  return `${name} (${columns.join(", ")}) AS (${sql.slice(tokens[0]?.start, tokens.at(-1)?.end)})`;
}
