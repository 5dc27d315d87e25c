/**
 * No pattern here, or given to these, may repeat without a bound. The engine can keep a place on its stack for each
 * repetition, and some millions overflow it. So a token's end is searched for, and its body is never matched.
 */

/** Where the token that begins at `start` ends, or undefined if none of its kind begins there. One left open ends with the SQL. */
export type Reader = (sql: string, start: number) => number | undefined;

export type TokenKind = "word" | "quoted" | "string" | "number" | "symbol";
export type TokenRule = readonly [TokenKind | "skip", Reader];

/** What a sticky pattern matches. */
function matching(pattern: RegExp): Reader {
  return (sql, start) => {
    pattern.lastIndex = start;
    return pattern.test(sql) ? pattern.lastIndex : undefined;
  };
}

function search(sql: string, from: number, pattern: RegExp): number {
  pattern.lastIndex = from;
  return pattern.exec(sql)?.index ?? sql.length;
}

/** From a sticky `opening` until just before the next match of a global `stop`. */
export function until(opening: RegExp, stop: RegExp): Reader {
  const opens = matching(opening);
  return (sql, start) => {
    const from = opens(sql, start);
    return from === undefined ? undefined : search(sql, from, stop);
  };
}

/** From a sticky `opening` through its closing quote. The global `marks` match that, and each escape of two characters. */
export function quoted(opening: RegExp, marks: RegExp): Reader {
  const opens = matching(opening);
  return (sql, start) => {
    const from = opens(sql, start);
    if (from === undefined) return undefined;
    marks.lastIndex = from;
    for (let mark = marks.exec(sql); mark; mark = marks.exec(sql)) if (mark[0].length === 1) return marks.lastIndex;
    return sql.length;
  };
}

const whole = until(/\d/y, /\D/g);
const fraction = until(/\./y, /\D/g);
const exponent = until(/e[+-]?\d/iy, /\D/g);
const opensNumber = matching(/\.?\d/y);

const number: Reader = (sql, start) =>
  opensNumber(sql, start) === undefined
    ? undefined
    : [whole, fraction, exponent].reduce((end, part) => part(sql, end) ?? end, start);

const dollarTag = until(/\$(?!\d)/y, /[^\w\P{ASCII}]/gu);

/** `$tag$ … $tag$`, whose tag may be empty. */
const dollarQuoted: Reader = (sql, start) => {
  const tagEnd = dollarTag(sql, start);
  if (tagEnd === undefined || sql[tagEnd] !== "$") return undefined;
  const tag = sql.slice(start, tagEnd + 1);
  const closing = sql.indexOf(tag, tagEnd + 1);
  return closing < 0 ? sql.length : closing + tag.length;
};

const toLineEnd: Reader = until(/--/y, /[\n\r]/g);
export const backslashString: Reader = quoted(/'/y, /\\.|''?/gs);

const opensEscapes = matching(/e'/iy);
const spaces = until(/\s/y, /\S/g);

/** `E'…'` goes on in a string that follows a line break, and keeps its escapes there. */
const escaped: Reader = (sql, start) => {
  if (opensEscapes(sql, start) === undefined) return undefined;
  let end = start + 1;
  for (let next: number | undefined = end; next !== undefined; next = continuation(sql, end))
    end = backslashString(sql, next) ?? sql.length;
  return end;
};

/** Where a quote opens after nothing but a line break, spaces and comments. */
function continuation(sql: string, end: number): number | undefined {
  const first = search(sql, end, /[^ \t\f]/g);
  let at = toLineEnd(sql, first) ?? first;
  if (sql[at] !== "\n" && sql[at] !== "\r") return undefined;
  for (let next: number | undefined = at; next !== undefined; next = spaces(sql, at) ?? toLineEnd(sql, at)) at = next;
  return sql[at] === "'" ? at : undefined;
}

export const lineComment: TokenRule = ["skip", toLineEnd];
export const escapeString: TokenRule = ["string", escaped];
export const dollarString: TokenRule = ["string", dollarQuoted];
/** To a server, any character outside ASCII can be part of a name. */
export const serverWord: TokenRule = ["word", until(/[A-Za-z_\P{ASCII}]/uy, /[^\w$\P{ASCII}]/gu)];
export const backticks: TokenRule = ["quoted", quoted(/`/y, /``?/g)];

export const COMMON_RULES: readonly TokenRule[] = [
  ["skip", until(/[\s\uFEFF\u200B-\u200D\u2060]/y, /[^\s\uFEFF\u200B-\u200D\u2060]/g)],
  ["string", quoted(/'/y, /''?/g)],
  ["quoted", quoted(/"/y, /""?/g)],
  ["number", number],
  ["word", until(/[\p{L}_]/uy, /[^\p{L}\p{M}\p{N}_$]/gu)],
  ["symbol", matching(/./suy)],
];
