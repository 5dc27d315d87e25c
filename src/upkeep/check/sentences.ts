/** Places in the whole text of a description or a definition. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Sentence extends Span {
  readonly text: string;
  /** The same, letter for letter, but with {@link HIDDEN} for what is inside quotes and backticks. */
  readonly plain: string;
}

export const HIDDEN = "\uE000";

const QUOTED =
  /```[\s\S]+?```|``.+?``|`[^`\n]*`|(?<![\p{L}\p{N}])(?:'(?:[^'\n]|'')*'|‘[^’\n]*’|"[^"\n]*"|“[^”\n]*”)(?![\p{L}\p{N}])/gu;
/** A line that is only wrapped goes on in lower case, or with a value. */
const END =
  /(?<!\b(?:e\.g|i\.e|vs|approx|incl|excl|cf))[.!?](?=\s|$)|\n(?![ \t]*(?:[\p{Ll}'`(]|\d+(?![.)]\s|\s*[=:-])))/gu;

export function hideQuoted(text: string): string {
  return text.replace(QUOTED, (own) => `${own[0]}${HIDDEN.repeat(own.length - 2)}${own.at(-1)}`);
}

export function sentencesOf(text: string): Sentence[] {
  const plain = hideQuoted(text);
  const ends = [...[...plain.matchAll(END)].map(({ index }) => index + 1), text.length];
  return ends.flatMap((stop, i) => {
    const { start, end } = trimmed(text, { start: ends[i - 1] ?? 0, end: stop });
    const sentence = { start, end, text: text.slice(start, end), plain: plain.slice(start, end) };
    return /[\p{L}\p{N}]/u.test(sentence.text) ? sentence : [];
  });
}

export function trimmed(text: string, { start, end }: Span): Span {
  const part = text.slice(start, end);
  const from = end - part.trimStart().length;
  return { start: from, end: from + part.trim().length };
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Words in the place of others. */
export interface Edit extends Span {
  readonly text: string;
}

/** That part of the text, with these edits made. Of two that overlap, the first is made. */
export function edited(text: string, part: Span, edits: readonly Edit[]): string {
  let [result, at] = ["", part.start];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < at) continue;
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at, part.end);
}
