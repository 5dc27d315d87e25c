import type { SavedQuery } from "../../catalog/contents.js";
import { isCode } from "../../claims/kinds/values.js";
import { hasName } from "../../claims/text.js";
import { oneLine } from "../../core/prose.js";
import { words } from "../../core/words.js";
import { isSqlText } from "../../suites/sql-text.js";
import type { Lead } from "./lead.js";
import { inSentence, isPlural } from "./naming.js";

const ASKS = /^(?:what|which|who|when|where|how|list|show|give|find|count|is|are|do|does|did)\b/i;

export function fromSavedQueries(saved: readonly SavedQuery[]): Lead[] {
  return saved.map(({ table, name, description, sql }) => ({
    key: `saved ${name || description || sql}`,
    source: "saved-query",
    sort: "saved-query",
    table,
    from: name && !isSqlText(name) ? `the saved query "${name}"` : `a saved query on ${table}`,
    says: isSqlText(description) ? "" : description,
    word() {
      const question = questionIn(name, description, sql);
      return question ? { question, sql: sql.trim().replace(/\s*;$/, "") } : { reason: "untitled" };
    },
  }));
}

/** A text that asks already, or else the one that says most, since a title is seldom enough to have one reading. */
function questionIn(name: string, description: string, sql: string): string | undefined {
  const title = /\s/.test(name.trim()) ? name : words(name).join(" ");
  const texts = [description, title].map(oneLine).filter((text) => /\p{L}{2}/u.test(text) && !givesAway(text, sql));
  const [text] = [...texts.filter((own) => own.endsWith("?")), ...texts.filter((own) => own.length <= 200)];
  if (!text || /^(?:untitled|unnamed|new|test|tmp|temp|query|copy)(?: query)?[\s\d]*$/i.test(text)) return undefined;
  if (text.endsWith("?") || ASKS.test(text) || /[.!?] /.test(text)) return text;
  const noun = text
    .replace(/\.$/, "")
    .replace(/^(?:(?:this query )?(?:returns|shows|lists|gives|calculates|gets) )?(?:the )?/i, "");
  const isTitle = !/(?:^| )\p{Ll}{4}/u.test(noun);
  return `What ${isPlural(noun) ? "are" : "is"} the ${isTitle ? inSentence(noun) : noun.replace(/^\S+/, inSentence)}?`;
}

/** Whether a text says how to answer: in SQL, or with a column or a code of the query. */
function givesAway(text: string, sql: string): boolean {
  const names = sql.match(/\b\w+_\w+\b/g) ?? [];
  const codes = [...sql.matchAll(/'([\p{L}][\w]*)'/gu)].flatMap(([, value = ""]) =>
    isCode({ type: "text", value }) ? [`'${value}'`, `(${value})`] : [],
  );
  return (
    isSqlText(text) ||
    /[`=]|<>|\b(?:divided?|multipl(?:y|ied)) by \d/i.test(text) ||
    names.some((name) => hasName(text, name)) ||
    codes.some((code) => text.includes(code))
  );
}
