import { codeOf } from "../../core/errors.js";
import { tableName } from "../../core/names.js";
import { postgres } from "../../sql/dialects/postgres.js";
import { quoteText } from "../../sql/quoting.js";
import { type Ask, type Comment, type CommentScript, script } from "../comments.js";

const { quote } = postgres;
const UNTRANSLATABLE = "22P05";

const RELATIONS = `
  SELECT n.nspname, c.relname, NULLIF(n.nspname, current_schema()),
    CASE c.relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW' WHEN 'f' THEN 'FOREIGN TABLE' ELSE 'TABLE' END
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')`;

export async function commentScript(comments: readonly Comment[], ask: Ask): Promise<CommentScript> {
  const encoding = (await ask("SELECT current_setting('server_encoding')"))[0]?.[0];
  const relations = new Map(
    (await ask(RELATIONS)).map(([schema, table, other, kind]) => [
      tableName([...(other ? [other] : []), table ?? ""]),
      { kind, name: `${quote.name(schema ?? "")}.${quote.name(table ?? "")}` },
    ]),
  );
  const [statements, refused]: [string[], Map<Comment, string>] = [[], new Map()];
  for (const comment of comments) {
    const { table, column, text } = comment;
    const found = relations.get(table);
    if (!found) refused.set(comment, "The warehouse no longer has it.");
    else if (encoding !== "UTF8" && /\P{ASCII}/u.test(text) && !(await canHold(text, ask)))
      refused.set(comment, `It has a character that the database's encoding, ${encoding}, lacks.`);
    else {
      const what = column === null ? `${found.kind} ${found.name}` : `COLUMN ${found.name}.${quote.name(column)}`;
      statements.push(`COMMENT ON ${what} IS ${text ? literal(text) : "NULL"}`);
    }
  }
  return { sql: script(["SET client_encoding = 'UTF8'", "BEGIN"], statements, ["COMMIT"]), refused };
}

async function canHold(text: string, ask: Ask): Promise<boolean> {
  await ask("SAVEPOINT probe");
  const held = await ask(`SELECT ${literal(text)}`).catch((error: unknown) => {
    if (codeOf(error) !== UNTRANSLATABLE) throw error;
  });
  await ask("ROLLBACK TO probe");
  return held !== undefined;
}

/** A backslash in plain quotes means what `standard_conforming_strings` says. After an E, it means one thing. */
function literal(text: string): string {
  return /[\\\r]/.test(text) ? `E${quoteText(text.replaceAll("\\", "\\\\").replaceAll("\r", "\\r"))}` : quoteText(text);
}
