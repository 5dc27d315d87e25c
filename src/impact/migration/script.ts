import { countBefore } from "../../core/collections.js";
import { oneLine, shorten } from "../../core/prose.js";
import type { MigrationRules } from "../../sql/dialects/migration-rules.js";
import { is, split, type Token, tokenize } from "../../sql/tokens.js";
import type { Statement, Unread } from "../operation.js";
import { NotUnderstood } from "./cursor.js";

export interface Script {
  /** The text that the tokens point into. */
  readonly source: string;
  readonly statements: readonly { readonly statement: Statement; readonly tokens: readonly Token[] }[];
  readonly unread: readonly Unread[];
  readonly notes: readonly string[];
}

/** As dbmate, goose and sql-migrate write it: alone on its line, but for the tool's own options. */
const marker = (way: string): string =>
  String.raw`^[ \t\uFEFF]*--[ \t]*(?:migrate:|\+goose |\+migrate )${way}(?:[ \t]+(?:\w+:\w+|notransaction))*[ \t]*$`;
const WAY_BACK = new RegExp(`${marker("down")}[^]*?(?=${marker("up")}|(?![^]))`, "gim");
/** pg_dump puts these around its output. They are for psql, and have no semicolon. */
const RESTRICT = /^\\(?:un)?restrict \w+$/gm;
/** Put after the script. It is no token if a quote or a comment was left open, which would hide all that follows. */
const SENTINEL = "\n;end_of_script";

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

export function splitScript(script: string, rules: MigrationRules): Script {
  const text = script.replace(WAY_BACK, blank).replace(RESTRICT, blank);
  const source = rules.slashComments ? text.replace(/^(\s*)\/\//gm, "$1--") : text;
  const all = tokenize(source + SENTINEL, rules.readAs);
  const whole = all.at(-1)?.end === source.length + SENTINEL.length && is(all.at(-1), "end_of_script");
  // A bracket that is never closed must not swallow the statements after it.
  const parts = split(whole ? all.slice(0, -1) : all, ";", Infinity);
  const breaks = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const lineAt = (start: number): number => 1 + countBefore(breaks, (at) => at < start);
  const place = (start = 0, end?: number): Statement => ({
    line: lineAt(start),
    sql: shorten(oneLine(text.slice(start, end)), 300),
  });
  const reason = "A quote or a comment is never closed, so the rest of the script was not read.";
  return {
    source,
    statements: parts.map((tokens) => ({ statement: place(tokens[0]?.start, tokens.at(-1)?.end), tokens })),
    unread: whole ? [] : [{ ...place(parts.at(-1)?.[0]?.start), reason }],
    notes: [...script.matchAll(WAY_BACK)].map(
      ({ index }) => `The way back, from line ${lineAt(index)} on, was not reviewed.`,
    ),
  };
}

/** Refuses a statement that may do more than its first words say. */
export function checkWhole(tokens: readonly Token[]): void {
  const open = tokens.reduce((depth, token) => depth + Number(is(token, "(")) - Number(is(token, ")")), 0);
  if (open !== 0 || tokens[0]?.depth !== 0)
    throw new NotUnderstood("Its brackets, or those of an earlier statement, do not match.");
  if (tokens.some((token) => is(token, "/*!", "{")))
    throw new NotUnderstood("It has a template, or a comment that the server runs.");
  const writes = (token: Token, i: number): boolean =>
    token.depth > 0 &&
    is(tokens[i - 1], "(", ")") &&
    ((is(token, "update") && !is(tokens[i + 1], ",", ")")) ||
      (is(token, "delete", "insert", "merge") && is(tokens[i + 1], "from", "into")));
  if (tokens.some(writes)) throw new NotUnderstood("A query inside it changes rows.");
}
