import { UNIT_NAMES } from "../../core/units.js";
import { isFunctionWord, MONTHS, stems } from "../../core/words.js";
import { spell, tag, type Word } from "./tagging.js";

/** Words of a question that belong together, such as "failed delivery attempts" or "returned to the sender". */
export interface Phrase {
  readonly words: readonly Word[];
  /** Those that no name or description in the catalog, and no value in the query, accounts for. */
  readonly open: readonly Word[];
  /** `thing`: a noun with what describes it. `state`: a verb, or an adjective by itself. */
  readonly kind: "thing" | "state";
  /** It is what the question counts, or asks the amount of. */
  readonly role: "counted" | "measured" | undefined;
  /** It says what the result is grouped by, or whose things are meant, or is a verb that only brings in a period. */
  readonly incidental: boolean;
  readonly negated: boolean;
}

/** Words of time, of arithmetic and of everyday speech, which no glossary defines. */
const EVERYDAY = new Set(
  stems(`percent percentage ratio proportion share difference time year month day week date quarter hour minute second row
    record id calendar annual yearly monthly daily weekly today now current present right whole overall new actually
    really still just ever end put add together split break go come run use handle include figure amount money kind type sort
    thing people person one whatever going according common often usual US give take know want like see tell need exist
    happen belong Monday Tuesday Wednesday Thursday Friday Saturday Sunday result list value best worst far leave please thank headcount tally breakdown`),
);
const INSTRUCTION = /(?<=[.?!]\s+)(give|show|return|list|report|round|sort|order)\b.*?(?:[.?!](?=\s|$)|$)/gis;
const NOMINAL = ["NOUN", "PROPN"];
const NEGATION = /^(not|n't|no|non|never|except|excluding|without|other|non-.*)$/i;

/** Without the sentences that only say how to lay out the answer. */
export function withoutLayout(question: string): string {
  return question.replace(INSTRUCTION, "");
}

export function isEveryday({ text, keys, pos }: Word): boolean {
  const lower = text.toLowerCase();
  if (pos === "PROPN" && /^\p{Lu}/u.test(text) && !MONTHS.includes(lower) && !/^(US|FY\d*|[QH]\d|\w+day)$/.test(text))
    return false;
  const isPlain = isFunctionWord(lower) || UNIT_NAMES.has(lower) || MONTHS.includes(lower) || /\d/.test(text);
  return isPlain || keys.every((key) => EVERYDAY.has(key) || (keys.length > 1 && isFunctionWord(key)));
}

export function phrasesOf(question: string, isKnown: (word: Word) => boolean): Phrase[] {
  const all = tag(uncapitalised(withoutLayout(question))).map(inSentence);
  const isOpen = (word: Word): boolean =>
    [...NOMINAL, "ADJ", "VERB"].includes(word.pos) && !isEveryday(word) && !isKnown(word);
  const spans = joinSpans(spansOf(all), all, isOpen);
  const opening = all.findIndex(({ text }) => /^(how|what|which)$/i.test(text));
  const asked = spans.find(
    ({ from, to, kind }) =>
      from > opening &&
      kind === "thing" &&
      all.slice(from, to).some((word) => !isEveryday(word)) &&
      !isGrouping(all, from),
  );
  const isCounted =
    asked &&
    /\b(how many|number of|count of|(percentage|share|proportion|fraction) of)\b/i.test(
      spell(all.slice(0, asked.from + 1)),
    );
  const inUnits = /\bhow many (\w+)/i.exec(question)?.[1]?.toLowerCase() ?? "";
  return spans.map((span): Phrase => {
    const { from, to, kind } = span;
    const own = all.slice(from, to);
    const dated =
      kind === "state" &&
      /^(in|during|from|between|since|before|after|on|for) (each |the )?(\w+ )?(\d|FY|year|month|quarter)/.test(
        spell(all.slice(to, to + 5)),
      );
    return {
      words: own,
      open: own.filter(isOpen),
      kind,
      role: span === asked ? (isCounted && !UNIT_NAMES.has(inUnits) ? "counted" : "measured") : undefined,
      incidental:
        dated ||
        (kind === "thing" &&
          (isGrouping(all, from) || (own.length === 1 && /^(our|we)$/i.test(all[from - 1]?.text ?? "")))),
      negated: all.slice(Math.max(0, from - 3), from + 1).some(({ text }) => NEGATION.test(text)),
    };
  });
}

/** A capital at a sentence's start makes no name, unless the next word has one too. */
function uncapitalised(text: string): string {
  return text.replace(/(?<=^|[.?!]\s+)\p{Lu}(?=\p{Ll}+(?:\s+\P{Lu}|-))/gu, (letter) => letter.toLowerCase());
}

/** A plural between "how many" and its verb is a noun. */
function inSentence(word: Word, i: number, all: readonly Word[]): Word {
  const isCounted =
    word.pos === "VERB" &&
    /s$/.test(word.text) &&
    /\bmany( \w+[^s]){0,2}$/i.test(spell(all.slice(Math.max(0, i - 4), i)));
  return isCounted ? { ...word, pos: "NOUN" } : word;
}

interface Span {
  readonly from: number;
  readonly to: number;
  readonly kind: Phrase["kind"];
}

function isGrouping(all: readonly Word[], from: number): boolean {
  return /\b(each|every|per|by|which)( \w+)?( of)?$/i.test(
    spell(all.slice(Math.max(0, from - 3), from)).replace(/\b(each|every|per|by|which) \w+$/i, "x"),
  );
}

function spansOf(all: readonly Word[]): Span[] {
  const isNoun = (word: Word | undefined): boolean =>
    word !== undefined && NOMINAL.includes(word.pos) && !/^(\d|(right|now|today|present)$)/.test(word.text);
  // A participle describes the noun after it only where no subject stands before it.
  const describes = (i: number): boolean => {
    const [before, word] = [all[i - 1], all[i]];
    if (!word || isFunctionWord(word.text.toLowerCase())) return false;
    const isParticiple =
      word.pos === "VERB" &&
      word.inflected &&
      !isNoun(before) &&
      !["AUX"].includes(before?.pos ?? "") &&
      !/^(we|they|you|that|who|which)$/i.test(before?.text ?? "");
    return (word.pos === "ADJ" || isParticiple) && (isNoun(all[i + 1]) || describes(i + 1));
  };
  const spans: Span[] = [];
  for (let from = 0, to = 0; from < all.length; from = Math.max(to, from + 1)) {
    for (to = from; describes(to); ) to++;
    while (isNoun(all[to])) to++;
    if (to > from) spans.push({ from, to, kind: "thing" });
    else if (["VERB", "ADJ"].includes(all[from]?.pos ?? "")) spans.push({ from, to: from + 1, kind: "state" });
  }
  return spans;
}

/** Makes one of "Germany and Ireland", and of "lost to a competitor". */
function joinSpans(spans: readonly Span[], all: readonly Word[], isOpen: (word: Word) => boolean): Span[] {
  const done: Span[] = [];
  for (const next of spans) {
    const last = done.at(-1);
    const [between, ends] = [spell(all.slice(last?.to, next.from)), [all[(last?.to ?? 0) - 1], all[next.from]]];
    const isList = /^(,|,? ?(and|or))$/.test(between) && ends.every((word) => word?.pos === "PROPN");
    const isComplement =
      last?.kind === "state" && next.kind === "thing" && /^(to|from|against|as|for)( an?| the)?$/.test(between);
    if (last && (isList || isComplement) && ends.every((word) => word && isOpen(word)))
      done.splice(-1, 1, { ...last, to: next.to });
    else done.push(next);
  }
  return done;
}

/** The words that say something new: "emergency", of "emergency maintenance tickets". */
export function coreOf({ words, open }: Phrase): readonly Word[] {
  const last = words.findLastIndex((word) => open.includes(word));
  const first = words.findIndex((word) => open.includes(word) || (word.pos === "NOUN" && isEveryday(word)));
  return last < 0 ? [] : words.slice(first, last + 1);
}

/** As a glossary would list it: without "total" or "current" in front. */
export function wholeOf({ words }: Phrase): string {
  return spell(
    words.slice(
      words.findIndex((word) => !isEveryday(word) || (word.pos === "NOUN" && !isFunctionWord(word.text.toLowerCase()))),
    ),
  );
}
