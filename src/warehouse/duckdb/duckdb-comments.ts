import { sameName, tablePath } from "../../core/names.js";
import { duckdb } from "../../sql/dialects/duckdb.js";
import { quoteText } from "../../sql/quoting.js";
import { type Ask, type Comment, type CommentScript, script } from "../comments.js";

const { quote } = duckdb;

export async function commentScript(comments: readonly Comment[], ask: Ask): Promise<CommentScript> {
  const database = (await ask("SELECT current_database()"))[0]?.[0] ?? "";
  const statements = comments.map(({ table, column, kind, text }) => {
    const [schema = "", own] = tablePath(table);
    // A schema that is named like its file is ambiguous by itself.
    const name = `${own && sameName(schema, database) ? `${quote.name(database)}.` : ""}${quote.table(table)}`;
    const what = column === null ? `${kind.toUpperCase()} ${name}` : `COLUMN ${name}.${quote.name(column)}`;
    return `COMMENT ON ${what} IS ${text ? quoteText(text) : "NULL"}`;
  });
  return { sql: script(["BEGIN"], statements, ["COMMIT"]), refused: new Map() };
}
