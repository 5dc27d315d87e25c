import { list } from "../../core/prose.js";
import type { Literal } from "../../sql/quoting.js";
import { type Edit, HIDDEN, hideQuoted, type Sentence, type Span, sentencesOf, trimmed } from "./sentences.js";

/** One value of a list. Its span is of the value alone, with its quotes. */
export interface Item extends Literal, Span {
  /** The marks around it, or two empty texts. */
  readonly quotes: readonly [string, string];
  /** Where its meaning ends, if it has one. */
  readonly last: number;
}

export interface ValueList {
  readonly at: Span;
  readonly items: readonly Item[];
  /** It says that it has all the values, as "One of" does. Any other is a list only if the data agrees. */
  readonly isClosed: boolean;
  /** What comes before it in its sentence. */
  readonly before: string;
  /** Each item has a line of its own. */
  readonly isBlock: boolean;
}

const LEAD =
  /\b(?:(?:can be |is |always )*(?:one of|either)(?: (?:the following|these)(?: \w+)?| \w+ \w+(?= \(|:))?|only ever (?:see|be|holds?|is)|(?:(?:possible|valid|allowed|accepted|permitted|stored|its|the) )?(?:values|codes)(?:, exactly as stored)?(?: are|(?=:))|can (?:only )?be)\b:?\s*\(?/i;
const SOLE = new RegExp(
  String.raw`(?:^|\b(?:it|this) is )(?:always|only ever|just) (?=['\x60]${HIDDEN}+['\x60](?: throughout)?(?:\.|$| -|,))`,
  "i",
);
const OPEN_ENDED =
  /\b(e\.g|eg|for (example|instance)|such as|like|includ\w+|etc|others?|and so on|and more|examples?|most(ly)?|but|often|sometimes|generally|normally|usually|typically|common(ly|est)?|mainly)\b|\.\.\.|…/i;
const SEPARATOR = /\s*[,;|]\s*(?:and\s+|or\s+)?|\s+(?:and|or|\/)\s+/g;
const QUOTED = new RegExp(`^['"‘“\`]${HIDDEN}*['"’”\`]`);
const NUMBER = /^-?\d+(?:\.\d+)?(?![\p{L}\p{N}_]|[-:/]\d)/u;
const BARE =
  /^[\p{L}\p{N}][\p{L}\p{N}_&+/-]*(?: [\p{L}\p{N}][\p{L}\p{N}_&+/-]*){0,2}?(?=\s*(?:[(=:|]|- |means\b|for\b|$))/u;
const BULLET = /^[ \t]*(?:[-*+•][ \t]|\|)[ \t]*/;

export function listsOf(text: string): ValueList[] {
  const plain = hideQuoted(text);
  return sentencesOf(text).flatMap((sentence) => listsIn(sentence, text, plain));
}

/** The list of values that starts in this sentence, if one does. */
export function listsIn(sentence: Sentence, text: string, plain = hideQuoted(text)): ValueList[] {
  const lead = LEAD.exec(sentence.plain);
  const from = (index: number): string => sentence.text.slice(0, index);
  if (lead && sentence.text.endsWith(":")) {
    const block = blockAfter(sentence, text, plain);
    return block ? [{ ...block, isClosed: true, before: from(lead.index), isBlock: true }] : [];
  }
  // Bullets or a table of codes need no words before them.
  const isLine = BULLET.test(sentence.text);
  const table =
    isLine &&
    !/(?:(?:^|\n)[ \t]*[-*+•|].*|:\s*)\n[ \t]*$/.test(text.slice(0, sentence.start)) &&
    blockAfter({ start: sentence.start, end: sentence.start }, text, plain);
  if (table) return [{ ...table, isClosed: false, before: "", isBlock: true }];
  if (isLine) return [];
  const sole = SOLE.exec(sentence.plain);
  if (sole) {
    const at = regionFrom(sentence, sole.index + sole[0].length);
    const item = itemAt(at, text, plain);
    if (item && !/\b(but|for now|so far|currently|except|unless)\b/i.test(sentence.plain))
      return [{ at, items: [{ ...item, last: item.end }], isClosed: true, before: from(sole.index), isBlock: false }];
  }
  const starts = lead
    ? [lead.index + lead[0].length]
    : [0, ...[...sentence.plain.matchAll(/:\s|\(|\b(?:is|are) /g)].map(({ index, 0: mark }) => index + mark.length)];
  for (const start of starts) {
    const at = regionFrom(sentence, start);
    const items = itemsIn(at, text, plain);
    const isOpen = OPEN_ENDED.test(
      `${sentence.plain.slice(0, start)} ${plain.slice(items.at(-1)?.start, sentence.end)}`,
    );
    const isClosed = lead !== null && !/^can be/i.test(lead[0].replace(/can be (?=one of|either)/i, ""));
    // Any sentence has words on both sides of an "and".
    const isProse =
      !lead &&
      items.every((item) => !item.quotes[0] && item.last === item.end) &&
      !/[,|/]| or /.test(plain.slice(at.start, at.end));
    if (items.length > 1 && !isOpen && !isProse)
      return [{ at, items, isClosed, before: from(lead?.index ?? start), isBlock: false }];
  }
  return [];
}

/** To the end of the sentence, or of the brackets that it starts in. */
function regionFrom({ plain, start, end }: Sentence, index: number): Span {
  let depth = 0;
  for (const { 0: bracket, index: at } of plain.slice(index).matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    if (depth < 0) return { start: start + index, end: start + index + at };
  }
  return { start: start + index, end: /[.!]$/.test(plain) ? end - 1 : end };
}

function itemsIn({ start, end }: Span, text: string, plain: string): Item[] {
  const region = plain.slice(start, end).replace(/\([^()]*\)/g, (gloss) => `(${"_".repeat(gloss.length - 2)})`);
  const cuts = [...region.matchAll(SEPARATOR)].map(({ index, 0: mark }) => [index, index + mark.length] as const);
  const parts = [...cuts, [region.length]].map(([stop = 0], i) =>
    trimmed(plain, { start: start + (cuts[i - 1]?.[1] ?? 0), end: start + stop }),
  );
  const [first, ...rest] = parts.map((part) => itemAt(part, text, plain));
  if (!first) return [];
  const isGlossed = first.last > first.end;
  const items = [first];
  for (const [i, item] of rest.entries()) {
    const isAlike = item && item.type === first.type && item.quotes[0] === first.quotes[0];
    if (isAlike && (!isGlossed || item.last > item.end || item.quotes[0] || item.type === "number")) items.push(item);
    // A meaning may have commas of its own.
    else if (isGlossed) items.push({ ...(items.pop() ?? first), last: parts[i + 1]?.end ?? end });
    else if (item && !first.quotes[0] && !item.quotes[0]) items.push(item);
    else if (!/^(null|empty|blank)$/i.test(item?.value ?? "")) break;
  }
  return items.filter(({ value, quotes }) => quotes[0] || !/^(null|empty|blank)$/i.test(value));
}

function itemAt({ start, end }: Span, text: string, plain: string): Item | undefined {
  const part = plain.slice(start, end);
  const [quoted, number] = [QUOTED.exec(part)?.[0], NUMBER.exec(part)?.[0]];
  const bold = /^\*\*([^*]+)\*\*/.exec(part);
  if (bold)
    return { type: "text", value: bold[1] ?? "", quotes: ["**", "**"], start, end: start + bold[0].length, last: end };
  const head = quoted ?? number ?? BARE.exec(part)?.[0];
  if (!head) return undefined;
  const written = text.slice(start, start + head.length);
  const inside = quoted ? written.replace(/^`'(.*)'`$/, "'$1'").slice(1, -1) : written;
  const quotes = quoted
    ? ([
        written.slice(0, written.indexOf(inside, 1)),
        written.slice(written.indexOf(inside, 1) + inside.length),
      ] as const)
    : (["", ""] as const);
  const value = quotes[0].endsWith("'") ? inside.replaceAll("''", "'") : inside;
  return { type: number ? "number" : "text", value, quotes, start, end: start + head.length, last: end };
}

/** The bullets or the Markdown table below a sentence. */
function blockAfter(sentence: Span, text: string, plain: string): Pick<ValueList, "at" | "items"> | undefined {
  const block = /^(?:\s*\n)?((?:[ \t]*[-*+•|].*(?:\n|$))+)/.exec(plain.slice(sentence.end));
  if (!block?.[1]) return undefined;
  const start = sentence.end + block[0].length - block[1].length;
  const lines = [...block[1].matchAll(/.+/g)];
  const rule = lines.findIndex(([line]) => /^[\s|:-]+$/.test(line));
  const items = lines.slice(rule + 1).flatMap(({ index, 0: line }) => {
    const bullet = BULLET.exec(line)?.[0].length ?? 0;
    return itemAt({ start: start + index + bullet, end: start + index + line.trimEnd().length }, text, plain) ?? [];
  });
  const last = items.at(-1);
  return last && items.length > 1 ? { at: { start: sentence.start, end: last.last }, items } : undefined;
}

/** A value, written as the list writes its own. */
export function writtenLike({ quotes: [open, close] }: Item, { value }: Literal): string {
  return `${open}${open.endsWith("'") ? value.replaceAll("'", "''") : value}${close}`;
}

/** Puts these words at the end of a list, and keeps its "or" before the last. */
export function extend({ items, isBlock }: ValueList, more: readonly string[], text: string): Edit[] {
  const [last, previous] = items.toReversed();
  if (!last || more.length === 0) return [];
  const end = { start: last.last, end: last.last };
  if (isBlock) {
    const bullet = text.slice(text.lastIndexOf("\n", last.start) + 1, last.start);
    const cells = " |".repeat(text.slice(last.end, last.last).split("|").length - 1);
    return [{ ...end, text: more.map((words) => `\n${bullet}${words}${cells}`).join("") }];
  }
  if (!previous) return [{ ...end, text: `${more.length > 1 ? ", " : " or "}${list(more, "or")}` }];
  const between = text.slice(previous.last, last.start);
  const plain = /\b(and|or)\b/.test(between) ? `${/[;|]/.exec(between)?.[0] ?? ","} ` : between;
  const added = more.map((words, i) => `${i === more.length - 1 ? between : plain}${words}`).join("");
  return [
    { start: previous.last, end: last.start, text: plain },
    { ...end, text: added },
  ];
}
