import type { Dialect } from "../core/schema.js";
import { is, type Token, tokenize } from "./tokens.js";

const KEYWORDS = "current_date current_time current_timestamp localtime localtimestamp".split(" ");
/** These read the clock when they are given no argument. */
const CALLS =
  `now today curdate curtime sysdate utc_date utc_time utc_timestamp unix_timestamp clock_timestamp statement_timestamp
  transaction_timestamp timeofday get_current_time get_current_timestamp current_localtime current_localtimestamp date
  time datetime julianday unixepoch`.split(/\s+/);
/** And these when they are given one. */
const CALLS_OF_ONE = ["age", "ago", "strftime", "now", "sysdate"];

/** The part of the query that reads the clock, as it is written. */
export function clockIn(sql: string, dialect: Dialect): string | undefined {
  const tokens = tokenize(sql, dialect);
  const readsClock = (token: Token, i: number): boolean => {
    if (token.kind === "string") {
      const asTime = is(tokens[i + 1], ":", "as") || is(tokens[i - 1], "date", "timestamp", "timestamptz");
      const call = tokens.findLastIndex((other, place) => place < i && other.depth < token.depth);
      const inCall = token.depth > 0 && is(tokens[call - 1], ...CALLS, "strftime", "timediff");
      return /^(now|today|yesterday|tomorrow)$/i.test(token.value) && (asTime || inCall);
    }
    if (is(token, ...KEYWORDS)) return !is(tokens[i - 1], ".", "as");
    if (!is(token, ...CALLS, ...CALLS_OF_ONE) || !is(tokens[i + 1], "(")) return false;
    const close = tokens.findIndex((other, place) => place > i + 1 && other.depth === token.depth);
    const inside = tokens.slice(i + 2, close);
    const several = inside.some((other) => other.depth === token.depth + 1 && is(other, ","));
    return inside.length === 0 || (!several && is(token, ...CALLS_OF_ONE));
  };
  const found = tokens.find(readsClock);
  return found && sql.slice(found.start, found.end);
}
