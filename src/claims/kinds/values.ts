import { groupBy, unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { contentStems, mentions, plainText, words } from "../../core/words.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import type { FormRow } from "../form.js";
import { type ClaimKind, countWhere } from "../kind.js";
import { listedValues, withoutWarnings } from "../listed-values.js";
import { rowsSql } from "../rows.js";
import { has, hasValue, literally, sameValue } from "../text.js";

/** With more distinct values than this, a column holds names or measures, and no codes. */
export const MAX_CODES = 30;
/** A longer list makes a description unreadable, so it gives their form and some examples instead. */
const MAX_LIST_LENGTH = 900;
const EXAMPLES = 5;
/** Columns whose codes of two or three letters everybody can look up. */
const STANDARD = /country|ctry|currency|ccy|lang|state|airport/i;

export interface StoredValue extends Literal {
  readonly rows: number;
  /** The first and last day of its rows. */
  readonly days?: readonly [string, string] | undefined;
}

/** Values that a question needed together. */
export interface Needed {
  readonly values: readonly Literal[];
  /** What people call them. Null where the evidence does not say, or they speak for themselves. */
  readonly meaning: string | null;
  /** What the agent wrote for one of them, where that is only another spelling, or a value that no row has. */
  readonly guessed?: Literal | undefined;
  readonly misspelt?: boolean | undefined;
}

/** A column's values, as they are spelt, and what some of them mean. */
export interface ValuesClaim extends ColumnRef {
  readonly kind: "values";
  /** The commonest first. */
  readonly stored: readonly StoredValue[];
  readonly distinct: number;
  readonly needed: readonly Needed[];
}

/** A value that tells a reader nothing, such as 7, 'B' or 'R3'. */
export function isCode({ type, value }: Literal): boolean {
  return type === "number" || !/\p{Ll}{3}|\p{L}{5}|\p{Lo}/u.test(value);
}

export const values: ClaimKind<ValuesClaim> = {
  lack: (claim) =>
    `the description of ${targetName(claim)} does not ${claim.needed.some(wantsMeaning) ? "say what its values mean" : "give its values"}`,

  say(claim, current) {
    const { stored, needed } = claim;
    const meanings = needed.filter((own) => own.meaning !== null && !explains(current, own)).map(sayMeaning);
    // A bare list of codes tells nobody anything, unless all that went wrong was how one is spelt.
    const isBare = meanings.length === 0 && stored.every(isCode) && !needed.some(({ misspelt }) => misspelt);
    const isWorthless =
      isBare &&
      !STANDARD.test(claim.column) &&
      stored.some(({ type, value }) => type === "number" || !/\p{L}{3}/u.test(value));
    return [isWorthless ? [] : sayStored(claim, current), ...meanings].flat().join(" ") || undefined;
  },

  ask(claim, current) {
    const { stored, distinct, needed } = claim;
    const known = needed.flatMap((own) => (own.meaning === null || isJoint(own) ? [] : own.values));
    // Where one stored word stands for another name, as a code name does, so may the others.
    const hasOtherNames = needed.some(
      ({ meaning, values: own }) => /^\p{Lu}/u.test(meaning ?? "") && !own.some(({ value }) => value === meaning),
    );
    const all = distinct <= MAX_CODES ? stored : stored.filter((value) => needed.some((own) => has(own.values, value)));
    const glosses = withoutMeanings(current);
    const open = sorted(all).filter(
      (value) =>
        (hasOtherNames || all.every(isCode) || (isCode(value) && known.some(isCode) && !STANDARD.test(claim.column))) &&
        !has(known, value) &&
        !explains(glosses, { values: [value], meaning: null }),
    );
    const isStandard =
      STANDARD.test(claim.column) &&
      [2, 3].some((length) => all.every(({ value }) => value.length === length && /^[A-Z]+$/i.test(value)));
    if (open.length === 0 || isStandard || (needed.length > 0 && needed.every(({ misspelt }) => misspelt)))
      return undefined;
    const seen = ({ rows, days, ...value }: StoredValue): string =>
      `${showLiteral(value)} is in ${count(rows, "row")}${days ? `, from ${days[0]} to ${days[1]}` : ""}.`;
    const question = askMeanings(claim, open.map(showLiteral));
    const rows = sorted(all).flatMap((value): FormRow | [] => {
      const row = { id: value.value, label: showLiteral(value), count: value.rows, days: value.days };
      if (open.includes(value)) return row;
      const meaning = meaningOf(value, needed, current);
      return meaning ? { ...row, known: meaning } : [];
    });
    return { question, evidence: open.map(seen), form: { list: { headings: ["Code", "What it means"], rows } } };
  },

  answered(claim, answers) {
    const given = sorted(claim.stored).flatMap(({ type, value }): Needed | [] => {
      const meaning = answers.get(value);
      return meaning ? { values: [{ type, value }], meaning } : [];
    });
    // Values that share a meaning share a sentence, unless that would read as several things.
    const told = [...groupBy(given, ({ meaning }) => meaning).values()].flatMap((same) => {
      const together = { ...same[0], values: same.flatMap((own) => own.values) };
      return isJoint(together) ? same : [together];
    });
    const kept = claim.needed.filter((own) => !own.values.every(({ value }) => answers.has(value)));
    return {
      claim: { ...claim, needed: told },
      text: told.map(sayMeaning).join(" "),
      rest: { ...claim, needed: [...kept, ...told] },
    };
  },

  isStated({ needed, stored }, passage) {
    if (needed.length === 0) return stored.every((value) => hasValue(passage, value));
    return needed.every((own) =>
      wantsMeaning(own) ? explains(passage, own) : own.values.every((value) => hasValue(passage, value)),
    );
  },

  correct({ stored, distinct, needed }, current) {
    const listed = listedValues(withoutWarnings(current));
    const truthOf = (said: Literal): Literal | undefined => {
      if (has(stored, said)) return undefined;
      const [only, more] = needed.find(({ guessed }) => guessed && sameValue(guessed, said))?.values ?? [];
      const respelt = stored.find(({ value }) => plainText(value) === plainText(said.value));
      return respelt ?? (only && !more && !has(listed, only) && stored.length === distinct ? only : undefined);
    };
    // A value that no row has today may be valid all the same, so only one that misled the agent starts a correction.
    if (!needed.some(({ guessed }) => guessed && has(listed, guessed) && truthOf(guessed))) return undefined;
    return listed.reduce((text, said) => {
      const [truth, pattern] = [truthOf(said), literally(said.value)];
      // A value may be an ordinary word too, so where it stands in quotes, only that place is changed.
      const inQuotes = new RegExp(`(?<=['"‘])${pattern}(?=['"’])`, "gu");
      const place = inQuotes.test(text)
        ? inQuotes
        : new RegExp(`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, "gu");
      return truth ? text.replace(place, () => truth.value) : text;
    }, current);
  },

  merge(a, b) {
    const groups = groupBy([...a.needed, ...b.needed], (own) => sorted(own.values).map(showLiteral).join());
    const needed = [...groups.values()].map((same): Needed => {
      const meanings = unique(
        same.flatMap(({ meaning }) => meaning?.split(" or ") ?? []),
        (text) => contentStems(text).join(),
      );
      return { ...same[0], meaning: meanings.join(" or ") || null };
    });
    const named = needed.flatMap(({ meaning }) => (meaning === null ? [] : contentStems(meaning).join()));
    return new Set(named).size < named.length ? undefined : { ...a, needed };
  },

  check: ({ table, column, needed }, quote) =>
    needed[0] && countWhere(table, rowsSql(table, { column, values: needed[0].values, negated: false }, quote), quote),

  slots: ({ column, needed }) =>
    needed.filter(wantsMeaning).map((own) => ({
      about: `what ${list(own.values.map(showLiteral))} in ${column} stands for`,
      name: own.meaning,
    })),

  named(claim, names) {
    const open = claim.needed.filter(wantsMeaning);
    const needed = claim.needed.map((own) =>
      open.includes(own) ? { ...own, meaning: names[open.indexOf(own)] ?? null } : own,
    );
    return { ...claim, needed };
  },

  completed(claim, text) {
    const told = listedValues(text).filter((own) => own.meaning !== "" && has(claim.stored, own));
    const kept = claim.needed.filter((own) => own.values.every((value) => hasValue(text, value) && !has(told, value)));
    return { ...claim, needed: [...kept, ...told.map(({ meaning, ...value }) => ({ values: [value], meaning }))] };
  },

  reasoning:
    "The values come from the warehouse. What one means comes from a question and its expected query, so check it.",
  confidence: 0.9,
};

export function askMeanings(column: ColumnRef, labels: readonly string[]): string {
  return `What ${labels.length > 1 ? "do" : "does"} ${list(labels)} mean in ${targetName(column)}?`;
}

/** What a draft's text says that a value means. `needed` is of that draft's own claim. */
export function meaningIn(text: string, value: Literal, needed: readonly Needed[]): string | undefined {
  const said = needed.filter((own) => explains(text, own));
  return meaningOf(value, said, text)?.meaning;
}

function wantsMeaning({ values: own, meaning, misspelt }: Needed): boolean {
  return meaning !== null || (!misspelt && own.every(isCode));
}

/** Several values for several things, as for "Germany and Ireland". Which is which is not known. */
function isJoint({ values: own, meaning }: Needed): boolean {
  return own.length > 1 && / and /.test(meaning ?? "");
}

function sorted<T extends Literal>(all: readonly T[]): T[] {
  return all.toSorted((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }));
}

/** Whether the text gives each value with some meaning, and not just in a list. */
function explains(text: string, { values: own, meaning }: Needed): boolean {
  const listed = listedValues(text).filter((item) => item.meaning !== "");
  const isGlossed = (value: Literal): boolean => {
    const written = value.type === "number" ? literally(value.value) : `['"]?${literally(value.value)}['"]?`;
    const gloss = `(?<![\\p{L}\\p{N}_.])${written} (?!(and|or|to|in|together)\\b)\\(?\\p{L}{2}|\\p{L}{3}:? \\(?(=|is|are|at|for)? ?${written}\\)`;
    return has(listed, value) || new RegExp(gloss, "u").test(text);
  };
  const isNamed =
    meaning !== null &&
    (mentions(text, meaning) || contentStems(meaning).some((stem) => contentStems(text).includes(stem)));
  return own.every((value) => hasValue(text, value) && (isNamed || isGlossed(value)));
}

/** A code that stands inside another's meaning, as 1 does in "2 means within 1 day", is not explained by that. */
function withoutMeanings(text: string): string {
  return text.replace(/\b(means?) (?:(?! (?:and|or) |\S+ means? )[^.;,\n])+/g, "$1 that ");
}

function meaningOf(value: Literal, needed: readonly Needed[], current: string): FormRow["known"] {
  const written = listedValues(current).find((own) => own.meaning !== "" && sameValue(own, value));
  const inCatalog = explains(current, { values: [value], meaning: null });
  const drafted = needed.find((own) => own.meaning !== null && !isJoint(own) && has(own.values, value));
  const meaning = written?.meaning ?? drafted?.meaning ?? (inCatalog ? "See the description" : undefined);
  return meaning === undefined ? undefined : { meaning, inCatalog };
}

function sayMeaning(needed: Needed): string {
  const { values: own, meaning } = needed;
  const verb = isJoint(needed)
    ? "together stand for"
    : own.length === 1
      ? "means"
      : own.length === 2
        ? "both mean"
        : "all mean";
  return `${list(sorted(own).map(showLiteral))} ${verb} ${meaning}.`;
}

export function sayStored({ stored, distinct, needed }: ValuesClaim, current: string): string[] {
  const listed = listedValues(current);
  const all = sorted(stored).map(showLiteral).join(", ");
  const isText = stored.some(({ type }) => type === "text");
  if (stored.length === distinct && all.length <= MAX_LIST_LENGTH && (isText || distinct <= MAX_CODES))
    return stored.every((value) => has(listed, value))
      ? []
      : [`Possible values${isText ? ", exactly as stored" : ""}: ${all}.`];
  const wanted = needed.flatMap((own) => own.values);
  if (!isText || wanted.every((value) => has(listed, value))) return [];
  const examples = unique([...wanted, ...stored.filter(({ value }) => /\p{L}/u.test(value))], ({ value }) => value);
  const shown = examples.slice(0, Math.max(EXAMPLES, wanted.length)).map(showLiteral);
  return [`Values ${letterCase(stored)}must be matched exactly, such as ${list(shown)}.`];
}

function letterCase(stored: readonly Literal[]): string {
  const all = stored.map(({ value }) => value).filter((value) => words(value).some((word) => /\p{L}/u.test(word)));
  const nearlyAll = (pattern: RegExp): boolean =>
    all.length > 0 && all.filter((value) => pattern.test(value)).length >= all.length * 0.9;
  if (nearlyAll(/^\P{Ll}*$/u)) return "are in upper case and ";
  if (nearlyAll(/^\P{Lu}*$/u)) return "are in lower case and ";
  return nearlyAll(/^\p{Lu}/u) ? "are capitalised and " : "";
}
