import type { Dialect } from "../core/schema.js";
import { is, tokenize } from "../sql/tokens.js";

// A model that loops repeats one piece for pages, so no pattern here may go back over what it has read.
const OPENING = /(`{3,}|~{3,})[ \t]*(?:([a-z]{0,20}sql[a-z]{0,20}|duckdb|postgres)\b|[\w+-]*(?=[ \t]{0,80}\r?\n))?/gi;
const SPACE_AND_COMMENTS = /(?:\s+|--[^\n]*|\/\*.*?(?:\*\/|$))*/sy;
const CTE = String.raw`with\s+(?:recursive\s+)?\S{1,200}?\s*(?:\([^()]*\)\s*)?as\s*(?:not\s+)?(?:materialized\s*)?\(`;
const WRITE = String.raw`insert\s+into|update\s+\S+\s+set|delete\s+from|(?:drop|create|alter)\s+(?:table|view)`;
const QUERY = new RegExp(String.raw`^[\s(]{0,200}(?:select\b|${CTE}|${WRITE})`, "i");
/** "Select the rows that..." opens a sentence, not a query. */
const SENTENCE = /^select (?:the|an?|all|only|every|each) \w+ /i;
const IN_CAPITALS = /\({0,20}\b(?:WITH\s+\S+\s+AS\s*\(|SELECT\b)/;
/** The words before a query that is offered beside the answer. */
const OFFER =
  /\b(?:if you(?:'d| would| also| only| just)* (?:want|need|prefer|like|rather|meant?)|alternative(?:ly)?|optionally|you (?:can|could) also)\b|^\W{0,9}or\b/i;
/** How far on a pattern may look, in characters. */
const WINDOW = 2000;
const CONTINUES =
  /^\s*(?:[(),;]|--|\/\*|(?:select|from|where|group|order|having|limit|union|intersect|except|join|left|right|inner|cross|full|on|and|or|window|qualify|with)\b)/i;

/** The query in a reply that may wrap it in a fence or in prose. Undefined if there is none. */
export function extractSql(reply: string, dialect: Dialect): string | undefined {
  const blocks = fencedBlocks(reply);
  const fenced = answerAmong(queriesAmong(blocks)) ?? blocks.findLast(({ language, body }) => language && body);
  if (fenced) return fenced.body;
  const inline = [...reply.matchAll(/`([^`]+)`/g)].findLast(([, code = ""]) => startsAsQuery(code) && /\s/.test(code));
  if (inline?.[1] && !startsAsQuery(reply)) return inline[1].trim();
  const start = openingQuery(reply) ?? IN_CAPITALS.exec(reply)?.index;
  return start === undefined ? undefined : untilProse(reply.slice(start), dialect).trim();
}

export const CHOICE = /^The reply had \d+ queries, and number \d+ was taken as its answer\.$/;

/** Says which was taken, where a reply has several queries in fences. */
export function choiceIn(reply: string): string | undefined {
  const queries = queriesAmong(fencedBlocks(reply));
  const taken = answerAmong(queries);
  if (!taken || queries.every(({ body }) => body === taken.body)) return undefined;
  return `The reply had ${queries.length} queries, and number ${queries.indexOf(taken) + 1} was taken as its answer.`;
}

interface Block {
  readonly language: string | undefined;
  readonly body: string;
  /** The last line of prose before it. */
  readonly lead: string;
}

function queriesAmong(blocks: readonly Block[]): Block[] {
  return blocks.filter(({ body }) => startsAsQuery(body));
}

/** The last, since a model that corrects itself does so further down, but not one that it only offers as well. */
function answerAmong(queries: readonly Block[]): Block | undefined {
  return queries.findLast(({ lead }) => !OFFER.test(lead)) ?? queries[0];
}

/** A fence that is never closed runs to the end. */
function fencedBlocks(reply: string): Block[] {
  const blocks = [];
  let from = 0;
  const openings = new RegExp(OPENING);
  for (let found = openings.exec(reply); found; found = openings.exec(reply)) {
    const [, marks = "", language] = found;
    const closing = reply.indexOf(marks, openings.lastIndex);
    const end = closing < 0 ? reply.length : closing;
    const prose = reply.slice(Math.max(from, found.index - WINDOW), found.index).trim();
    const lead = prose.slice(prose.lastIndexOf("\n") + 1);
    blocks.push({ language, body: reply.slice(openings.lastIndex, end).trim(), lead });
    from = end + marks.length;
    openings.lastIndex = from;
  }
  return blocks;
}

function afterComments(text: string, from: number): number {
  SPACE_AND_COMMENTS.lastIndex = from;
  return from + (SPACE_AND_COMMENTS.exec(text)?.[0].length ?? 0);
}

function startsAsQuery(text: string): boolean {
  const start = afterComments(text, 0);
  return QUERY.test(text.slice(start, start + WINDOW));
}

/** Where a query begins, with its comments, at a line's start or after a colon. That is surer than a word in capitals. */
function openingQuery(reply: string): number | undefined {
  const breaks = /[:\n\r]/g;
  for (let from = 0; ; from = breaks.lastIndex) {
    const start = afterComments(reply, from);
    const text = reply.slice(start, start + WINDOW);
    if (QUERY.test(text) && !SENTENCE.test(text)) return from;
    breaks.lastIndex = start;
    if (!breaks.test(reply)) return undefined;
  }
}

/** Cuts where SQL ends and a sentence begins. A second statement stays, so that the guard sees and refuses it. */
function untilProse(text: string, dialect: Dialect): string {
  const tokens = tokenize(text, dialect);
  const end = tokens.find((token, i) => {
    const next = tokens[i + 1];
    if (!next || token.depth > 0) return false;
    const rest = text.slice(next.start, next.start + WINDOW);
    const between = text.slice(token.end, next.start);
    const sentence =
      /^(?:[*#]{1,6}\s*)?(?:\p{Lu}\p{Ll}{1,40}|I|A)(?:[:!]|[',]?\p{Ll}{0,40}\s+\p{Ll}+(?:\s|[.!]))/u.test(rest);
    if (is(token, ";")) return sentence || !/^[a-z]+\b/i.test(rest);
    const unfinished = is(token, ",", "select", "from", "where", "and", "or", "by", "on", "join", "all", "union");
    return between.includes("\n") && sentence && !unfinished && !CONTINUES.test(rest);
  });
  return end ? text.slice(0, end.end) : text;
}
