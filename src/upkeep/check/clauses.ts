import { findNamed, tablePath } from "../../core/names.js";
import { capitalise } from "../../core/prose.js";
import type { ColumnSchema, TableSchema } from "../../core/schema.js";
import { stems } from "../../core/words.js";
import type { Edit, Sentence, Span } from "./sentences.js";
import type { Passage } from "./statement.js";

// A false alarm costs more than a miss. So words count only as a whole clause, about a known column, with no "but".

export const NUMBER = String.raw`[-−]?[$€£]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?!\d|[.,]\d)%?`;

/** The one condition that changes nothing, since no check looks at NULL unless it is about NULL. */
export const WHERE_SET =
  /\b(?:when|where|if) (?:it is )?(?:set|present|given|known|filled(?: in)?|not (?:null|empty))\b(?=[.,;)]|$),?/i;

const ENDS = String.raw`(?=\s*(?:[.;:,()!—]|\b(?:and|so)\b|- |$))`;
const OPENS =
  /(?:^|[;:,(—–]|\s-|\band|\bso)\s*(?:(?:it|it's|this|they|(?:this|the|each|every|all) (?:column|field|values?)|values)\s+)?(?:(?:is|are)\s+)?(?:always\s+)?$/i;
const NAMED =
  /(?:^|[;:(]|(?<!\w_\w+`?|`),(?: and)?)\s*(?:the\s+)?`?(?:(\w+)\.)?(\w+)`?(?: column)?\s+(?:is|are)\s+(?:always\s+)?(?:[\w -]+ and\s+)?$/i;
const CONDITION =
  /(?:^|;)\s*(?:for|if|when|where|unless|until|since|before|after|within|in|on|among|once|from|as of|with|together|per|usually|typically|normally|formerly|previously)\b[^;]*$/i;
const EXCEPTION =
  /^[^.;]*\b(?:but|except|unless|only|if|when|where|while|until|since|before|after|within|among|per|usually|mostly|typically|normally|in (?:theory|principle|practice)|otherwise|apart from|other than|together|combined|for (?:some|most)|or)\b|^[^.;]*[.;]\s*(?:but|except|however|unless|though|although)\b/i;

export interface Clause {
  readonly at: Span;
  readonly said: string;
  /** The pattern's groups. */
  readonly parts: readonly (string | undefined)[];
  /** What it is said of. */
  readonly column: ColumnSchema;
  /** Other words in its place, with a capital if it had one. */
  reworded(text: string): Edit;
}

export function clausePattern(...forms: readonly string[]): RegExp {
  return new RegExp(String.raw`(?<![\p{L}\p{N}_.])(?:${forms.join("|")})${ENDS}`, "giu");
}

/** Where the sentence says this of the passage's own column, or of one that it names. */
export function clausesOf(sentence: Sentence, passage: Passage, pattern: RegExp): Clause[] {
  return matchesOf(sentence, passage, pattern).flatMap(({ before, ...match }) => {
    const column = subjectAfter(before, passage);
    return column ? { ...match, column } : [];
  });
}

/** Where the sentence has these words, and no condition or exception goes with them. */
export function matchesOf(
  sentence: Sentence,
  { text }: Passage,
  pattern: RegExp,
): (Omit<Clause, "column"> & { readonly before: string })[] {
  const blanked = (own: string): string => own.replace(WHERE_SET, ({ length }) => " ".repeat(length));
  const plain = blanked(sentence.plain);
  return [...plain.matchAll(pattern)].flatMap((match) => {
    const [[whole, ...parts], index] = [match, match.index];
    const at = { start: sentence.start + index, end: sentence.start + index + whole.length };
    const after = plain.slice(index + whole.length) + text.slice(sentence.end, sentence.end + 20);
    if (CONDITION.test(plain.slice(0, index)) || EXCEPTION.test(after)) return [];
    const reworded = (words: string): Edit => ({
      ...at,
      text: /^\p{Lu}/u.test(whole) && index === 0 ? capitalise(words) : words,
    });
    return { at, said: text.slice(at.start, at.end), parts, reworded, before: blanked(sentence.text).slice(0, index) };
  });
}

export function subjectAfter(before: string, { table, column, term }: Passage): ColumnSchema | undefined {
  if (term) return undefined;
  const [, of, name] = NAMED.exec(before) ?? [];
  const named = name && (!of || isTable(of, table)) ? findNamed(table.columns, name) : undefined;
  if (named) return named;
  const others = (before.match(/\b\w+[._]\w[\w.]*/g) ?? []).filter((own) => !own.endsWith(column?.name ?? ""));
  return OPENS.test(before) && !others.some((own) => /\p{L}{2}/u.test(own)) ? column : undefined;
}

function isTable(name: string, table: TableSchema): boolean {
  return tablePath(table.name).at(-1)?.toLowerCase() === name.toLowerCase();
}

/** Whether the words name what one row of the table is, as "customer" does for `dim_customers`. */
export function namesRows(thing: string, table: TableSchema): boolean {
  const [own, said] = [stems(tablePath(table.name).at(-1) ?? ""), stems(thing)];
  return (
    /^(rows?|records?|entr(y|ies))$/i.test(thing) || (said.length > 0 && own.slice(-said.length).join() === said.join())
  );
}

export function numberOf(written: string): number {
  return Number(written.replace("−", "-").replace(/[^-\d.]/g, ""));
}

/** The numbers that the passage has elsewhere. It knows of those, whatever this clause says: "-1 means unknown". */
export function numbersBeside({ text }: Passage, at: Span): number[] {
  const rest = `${text.slice(0, at.start)} ${text.slice(at.end)}`;
  return (rest.match(new RegExp(String.raw`(?<![\p{L}\p{N}_.])${NUMBER}`, "gu")) ?? [])
    .map(numberOf)
    .filter(Number.isFinite);
}
