import type { Dialect } from "../core/schema.js";
import type { Lexis } from "./dialects/dialect.js";
import { DIALECTS } from "./dialects/index.js";
import { COMMON_RULES, lineComment, type TokenKind } from "./token-readers.js";

/** Any text has tokens, so what must work on all SQL reads these and needs no syntax tree. */
export interface Token {
  readonly kind: TokenKind;
  /** A word in lower case; a quoted name or a string without its quotes. */
  readonly value: string;
  readonly start: number;
  readonly end: number;
  /** How many brackets are open around it. A bracket counts as outside itself. */
  readonly depth: number;
}

const STANDARD: Lexis = { rules: [lineComment] };

/** With no dialect, as standard SQL. */
export function tokenize(sql: string, dialect?: Dialect): Token[] {
  const tokens: Token[] = [];
  visitTokens(sql, dialect, (token) => tokens.push(token));
  return tokens;
}

/** Gives one token at a time, since those of a long script would not fit in memory. */
export function visitTokens(sql: string, dialect: Dialect | undefined, visit: (token: Token) => void): void {
  const { rules: own, nestedComments = false, runsComments } = dialect ? DIALECTS[dialect].tokens : STANDARD;
  const rules = [...own, ...COMMON_RULES];
  let depth = 0;
  for (let start = 0; start < sql.length; ) {
    if (sql.startsWith("/*", start)) {
      const end = commentEnd(sql, start, nestedComments);
      const runs = runsComments && /^\/\*m?!/i.test(sql.slice(start, start + 4));
      if (runs) visit({ kind: "symbol", value: "/*!", start, end, depth });
      start = end;
      continue;
    }
    for (const [kind, read] of rules) {
      const end = read(sql, start);
      if (end === undefined) continue;
      const text = sql.slice(start, end);
      if (kind === "symbol" && ")]}".includes(text)) depth--;
      if (kind !== "skip") visit({ kind, value: tokenValue(kind, text), start, end, depth });
      if (kind === "symbol" && "([{".includes(text)) depth++;
      start = end;
      break;
    }
  }
}

function commentEnd(sql: string, start: number, nests: boolean): number {
  const marks = nests ? /\/\*|\*\//g : /\*\//g;
  marks.lastIndex = start + 2;
  for (let open = 1; open > 0; ) {
    const mark = marks.exec(sql);
    if (!mark) return sql.length;
    open += mark[0] === "/*" ? 1 : -1;
  }
  return marks.lastIndex;
}

function tokenValue(kind: Token["kind"], text: string): string {
  if (kind === "word") return text.toLowerCase();
  if (kind !== "string" && kind !== "quoted") return text;
  const quote = text.charAt(0);
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

/** Whether the token is one of these keywords or symbols. Text in quotes never is. */
export function is(token: Token | undefined, ...values: readonly string[]): boolean {
  return (token?.kind === "word" || token?.kind === "symbol") && values.includes(token.value);
}

/** The table, column or function that the token may name, in lower case. */
export function nameOf(token: Token | undefined): string | undefined {
  return token?.kind === "word" || token?.kind === "quoted" ? token.value.toLowerCase() : undefined;
}

/** Splits at a symbol that stands at the given depth, dropping empty parts. */
export function split(tokens: readonly Token[], symbol: string, depth = 0): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.depth <= depth && is(token, symbol)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}
