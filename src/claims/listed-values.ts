import type { Literal } from "../sql/quoting.js";
import { withoutCode } from "./text.js";

export interface ListedValue extends Literal {
  /** What the text says that it stands for, or the empty string. */
  readonly meaning: string;
}

const QUOTED = String.raw`(?<![\p{L}\p{N}])(?:'((?:[^']|'')*)'|‘([^’]*)’|(?<!\b[Ff]or |" or |\bkeys? |", |" and )"([^"]*)")(?![\p{L}\p{N}])`;
const MEANS = String.raw`\s*(?:=>?|:|->| - |\bmeans\b|\bstands for\b|\bindicates\b)\s*`;
const MEANING = String.raw`((?:(?!\s(?:and|or)\s\w+${MEANS})(?:[^,;.'"()\n]|(?<=\p{L})'(?=\p{L})))+)`;
const CODE = String.raw`(?<![\p{L}\p{N}.])(?:(-?\d+)|([A-Z][A-Z0-9_]{0,4}))`;
const LISTED = new RegExp(
  String.raw`${QUOTED}(?:${MEANS}${MEANING}|\s*\(([^()]+)\))?|${CODE}(?:${MEANS}${MEANING}|\s\(([^()]+)\))`,
  "gu",
);
const BARE_LIST = /\b(?:values(?: are)?:?|one of:?)\s+([^.'"=:()]+,[^.'"=:()]+)(?:\.|$)/i;
const ONE = String.raw`'(?:[^']|'')*'|-?\d+`;
const SEVERAL = new RegExp(`((?:(?:${ONE})(?:, | and | or ))+(?:${ONE})) (?:both |all )?mean ([^,;.()\\n]+)`, "g");

/**
 * The values that a description lists, in the ways that people write them: `'Blue', 'Red'`, `'A' = active`,
 * `1: open; 2: closed`, `'N' (new)`, `5 and 6 mean won`, `One of: small, large`. SQL in backticks lists nothing.
 */
export function listedValues(description: string): ListedValue[] {
  const text = withoutCode(description).replace(SEVERAL, (_, values: string, meaning: string) =>
    (values.match(new RegExp(ONE, "g")) ?? []).map((value) => `${value} means ${meaning}`).join("; "),
  );
  const found = [...text.matchAll(LISTED)].map((match): ListedValue => {
    const [, single, curly, double, said, bracketed, number, code, codeSaid, codeBracketed] = match;
    const meaning = (said ?? bracketed ?? codeSaid ?? codeBracketed ?? "").replace(/\s(and|or)\s*$/, "").trim();
    const value = number ?? single?.replaceAll("''", "'") ?? curly ?? double ?? code ?? "";
    return { type: number === undefined ? "text" : "number", value, meaning };
  });
  const bare = (BARE_LIST.exec(text)?.[1]?.split(/,\s*(?:and |or )?|\s(?:and|or)\s/) ?? []).map((value) =>
    value.trim(),
  );
  return [
    ...found,
    ...bare.map((value): ListedValue => ({ type: /^-?\d+$/.test(value) ? "number" : "text", value, meaning: "" })),
  ];
}

/** A warning, as in "'Open', not 'open'", lists nothing. */
export function withoutWarnings(text: string): string {
  return text.replace(
    /\b(not|never|than|instead of|no row has) '[^']*'|'[^']*' (is|was) (not|never|no longer)\b/gi,
    "",
  );
}
