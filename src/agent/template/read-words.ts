import type { Dialect } from "../../core/schema.js";
import { jsonObjects, withoutThoughts } from "../../models/reply-json.js";
import { readNames } from "../../sql/atoms/names.js";
import { asksBack } from "../../suites/conversations/asks-back.js";
import { choiceIn, extractSql } from "../extract-sql.js";

/** What an agent's text amounts to, in the fields of a reply: a query, a question back, or a decline. */
export function readWords(text: string, dialect: Dialect): Record<string, unknown> {
  const words = withoutThoughts(text);
  // A bare query need not start with SELECT, and may have JSON or backticks in it.
  if (readNames(words, { dialect, tables: [] })) return { sql: words };
  const own = jsonObjects(words).findLast((object) => "sql" in object || "clarify" in object);
  if (own) return { sql: null, ...own };
  const sql = extractSql(words, dialect);
  if (sql !== undefined && !sql.endsWith("?")) return { sql, choice: choiceIn(words) };
  return asksBack(words) ? { sql: null, clarify: words } : { sql: null };
}
