import type { Literal } from "../sql/quote.js";

export interface ListedValue extends Literal {
  /** What the text says that it stands for, or the empty string. */
  readonly meaning: string;
}

const QUOTED = String.raw`(?<![\p{L}\p{N}])(?:'((?:[^']|'')*)'|‘([^’]*)’|(?<!\bfor |" or )"([^"]*)")(?![\p{L}\p{N}])`;
const MEANS = String.raw`\s*(?:=>?|:|->| - |\bmeans\b|\bstands for\b|\bindicates\b)\s*`;
const MEANING = String.raw`((?:(?!\s(?:and|or)\s\w+${MEANS})[^,;.'"()\n])+)`;
const CODE = String.raw`(?<![\p{L}\p{N}.])(?:(-?\d+)|([A-Z][A-Z0-9_]{0,4}))`;
const LISTED = new RegExp(
  String.raw`${QUOTED}(?:${MEANS}${MEANING}|\s*\(([^()]+)\))?|${CODE}(?:${MEANS}${MEANING}|\s\(([^()]+)\))`,
  "gu",
);
const BARE_LIST = /\b(?:values(?: are)?:?|one of:?)\s+([^.'"=:()]+,[^.'"=:()]+)(?:\.|$)/i;

/**
 * The values that a description lists, in the ways that people write them: `'Blue', 'Red'`, `'A' = active`,
 * `1: open; 2: closed`, `'N' (new)`, `One of: small, large`. Text in backticks is SQL and lists nothing.
 */
export function listedValues(description: string): ListedValue[] {
  const text = description.replace(/`[^`]*`/g, " ");
  const found = [...text.matchAll(LISTED)].map((match): ListedValue => {
    const [, single, curly, double, said, bracketed, number, code, codeSaid, codeBracketed] = match;
    const meaning = (said ?? bracketed ?? codeSaid ?? codeBracketed ?? "").replace(/\s(and|or)\s*$/, "").trim();
    const value = number ?? single?.replaceAll("''", "'") ?? curly ?? double ?? code ?? "";
    return { type: number === undefined ? "text" : "number", value, meaning };
  });
  const bare = BARE_LIST.exec(text)?.[1]?.split(/,\s*(?:and |or )?|\s(?:and|or)\s/) ?? [];
  return [...found, ...bare.map((value): ListedValue => ({ type: "text", value: value.trim(), meaning: "" }))];
}
