import type { Dialect } from "../core/schema.js";
import { is, tokenize } from "../sql/tokens.js";

const FENCE = /(`{3,}|~{3,})[ \t]*(?:([a-z]*sql[a-z]*|duckdb|postgres)\b|[\w+-]*(?=[ \t]*\r?\n))?(.*?)(?:\1|$)/gis;
const CTE = String.raw`with\s+(?:recursive\s+)?\S+?\s*(?:\([^()]*\)\s*)?as\s*(?:not\s+)?(?:materialized\s*)?\(`;
const COMMENTS = String.raw`(?:\s*(?:--[^\n]*\n|/\*.*?\*/))*`;
const WRITE = String.raw`insert\s+into|update\s+\S+\s+set|delete\s+from|(?:drop|create|alter)\s+(?:table|view)`;
const QUERY = String.raw`[\s(]*(?:select\b|${CTE}|${WRITE})`;
/** In order of trust: at a line's start or after a colon, then in capitals anywhere. */
const STARTS = [
  // "Select the rows that..." opens a sentence, not a query.
  new RegExp(String.raw`(?:^|(?<=:))${COMMENTS}(?!\s*select (?:the|an?|all|only|every|each) \w+ )${QUERY}`, "ims"),
  /\(*\b(?:WITH\s+\S+\s+AS\s*\(|SELECT\b)/,
];
const CONTINUES =
  /^\s*(?:[(),;]|--|\/\*|(?:select|from|where|group|order|having|limit|union|intersect|except|join|left|right|inner|cross|full|on|and|or|window|qualify|with)\b)/i;

/** The query in a reply that may wrap it in a fence or in prose. Undefined if there is none. */
export function extractSql(reply: string, dialect: Dialect): string | undefined {
  const blocks = [...reply.matchAll(FENCE)].map(([, , language, body = ""]) => ({ language, body: body.trim() }));
  const startsAsQuery = new RegExp(`^${COMMENTS}${QUERY}`, "is");
  // The last block: a model that corrects itself does so further down.
  const fenced =
    blocks.findLast(({ body }) => startsAsQuery.test(body)) ??
    blocks.findLast(({ language, body }) => language && body);
  if (fenced) return fenced.body;
  const inline = [...reply.matchAll(/`([^`]+)`/g)].findLast(
    ([, code = ""]) => startsAsQuery.test(code) && /\s/.test(code),
  );
  if (inline?.[1] && !startsAsQuery.test(reply)) return inline[1].trim();
  const start = STARTS.map((pattern) => reply.search(pattern)).find((index) => index >= 0);
  return start === undefined ? undefined : untilProse(reply.slice(start), dialect).trim();
}

/** Cuts where SQL ends and a sentence begins. A second statement stays, so that the guard sees and refuses it. */
function untilProse(text: string, dialect: Dialect): string {
  const tokens = tokenize(text, dialect);
  const end = tokens.find((token, i) => {
    const next = tokens[i + 1];
    if (!next || token.depth > 0) return false;
    const rest = text.slice(next.start);
    const between = text.slice(token.end, next.start);
    const sentence = /^(?:[*#]+\s*)?(?:\p{Lu}\p{Ll}+|I|A)(?:[:!]|[',]?\p{Ll}*\s+\p{Ll}+(?:\s|[.!]))/u.test(rest);
    if (is(token, ";")) return sentence || !/^[a-z]+\b/i.test(rest);
    const unfinished = is(token, ",", "select", "from", "where", "and", "or", "by", "on", "join", "all", "union");
    return between.includes("\n") && sentence && !unfinished && !CONTINUES.test(rest);
  });
  return end ? text.slice(0, end.end) : text;
}
