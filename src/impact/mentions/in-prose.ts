import { findNamed, findTable, tablePath } from "../../core/names.js";
import type { Span } from "../../sql/syntax/tree.js";
import type { Mention, Sought } from "./mention.js";

const WORD = String.raw`[\p{L}\p{N}_]+`;
const QUOTE = '["`]?';
const DOT = String.raw`(?:\.|"\."|"\.|\."|${"`"}\.${"`"})`;
const PATH = `${WORD}(?:${DOT}${WORD})*`;
const QUALIFIER = new RegExp(`(?:${WORD}${DOT})+$`, "u");
const MEMBER = new RegExp(`^${DOT}(${WORD}|\\*)`, "u");
const FIRST_IN_BRACKETS = new RegExp(`^\\(${QUOTE}(${WORD})`, "u");
/** `table(a, name`, or `table's name`. */
const OWNER_BEFORE = new RegExp(`(${PATH})${QUOTE}(?: ?\\([\\p{L}\\p{N}_", \`]*|['’]s? ${QUOTE})$`, "u");
/** `name in table`. */
const OWNER_AFTER = new RegExp(
  `^${QUOTE}(?: column| field)? \\(?(?:in|of|on|from) (?:the )?(?:table )?(${QUOTE})(${PATH})`,
  "iu",
);
/** How far from a name its sentence is read. */
const NEAR = 200;

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

const wholeWord = (word: string): string => `(?<![\\p{L}\\p{N}_])${escaped(word)}(?![\\p{L}\\p{N}_])`;
const partsOf = (path: string): string[] => path.split(/["`.]+/).filter((part) => part !== "");

/**
 * A qualified name counts anywhere. A bare one counts only where it is plainly code, in backticks or with an underscore,
 * and where no other table could be meant. `loose` says that the text as a whole is about no other.
 */
export function mentionsInProse(text: string, code: readonly Span[], sought: Sought, loose: boolean): Mention[] {
  const { word, column } = sought;
  return [...text.matchAll(new RegExp(wholeWord(word), "giu"))].flatMap(({ index: start, 0: { length } }) => {
    const end = start + length;
    const [before, after] = [text.slice(Math.max(0, start - NEAR), start), text.slice(end, end + NEAR)];
    const span = code.find((one) => one.start <= start && end <= one.end);
    const inString = span ? text.slice(span.start, start).split("'").length % 2 === 0 : before.endsWith("'");
    const isCode = !inString && (span !== undefined || word.includes("_"));
    const place = { before, after, isCode, qualifier: partsOf(QUALIFIER.exec(before)?.[0] ?? "") };
    const certain = column === null ? isTheTable(place, sought) : isTheColumn(place, sought, loose);
    return certain === undefined ? [] : { start, end, certain, editable: certain, column: MEMBER.exec(after)?.[1] };
  });
}

interface Place {
  readonly before: string;
  readonly after: string;
  readonly isCode: boolean;
  readonly qualifier: readonly string[];
}

function isTheTable({ after, isCode, qualifier }: Place, { table, word, isTable }: Sought): true | undefined {
  if (!isTable([...qualifier, word])) return undefined;
  const isColumn = (name: string | undefined): boolean => name === "*" || !!findNamed(table.columns, name ?? "");
  const member = MEMBER.exec(after)?.[1];
  // What follows the dot may be a file's extension, or a table in a schema of this name.
  if (member !== undefined) return isColumn(member) || undefined;
  return isCode || qualifier.length > 0 || isColumn(FIRST_IN_BRACKETS.exec(after)?.[1]) || undefined;
}

/** False where it may be, and undefined where it is not. */
function isTheColumn({ before, after, isCode, qualifier }: Place, sought: Sought, loose: boolean): boolean | undefined {
  const { table, others, word, isTable } = sought;
  if (qualifier.length > 0) return isTable(qualifier) || undefined;
  const first = OWNER_BEFORE.exec(before)?.[1] ?? "";
  if (isTable(partsOf(first)) && (isCode || before.endsWith("("))) return true;
  if (!isCode || MEMBER.test(after)) return undefined;
  const [, quote, second = ""] = OWNER_AFTER.exec(after) ?? [];
  const isOther = (name: string): boolean => name !== "" && findTable(others, partsOf(name).join(".")) !== undefined;
  if (isOther(first)) return undefined;
  if (isTable(partsOf(second))) return true;
  const looksLikeTable = (quote || /[._]/.test(second)) && !findNamed(table.columns, partsOf(second).at(-1) ?? "");
  if (isOther(second) || looksLikeTable || !loose) return undefined;
  const sentence = `${before.split(/[.;!?]\s|\n/).at(-1)} ${after.split(/[.;!?]\s|\n/)[0]}`;
  // A table that is named with its own column is not the owner of this one.
  const isNamed = (name: string): boolean => new RegExp(`${wholeWord(name)}(?!${DOT}\\S|\\()`, "iu").test(sentence);
  return !others.some((other) => findNamed(other.columns, word) && isNamed(tablePath(other.name).at(-1) ?? ""));
}
