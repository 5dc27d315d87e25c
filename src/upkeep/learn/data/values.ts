import { isCode, type Needed, type StoredValue, type ValuesClaim } from "../../../claims/kinds/values.js";
import { groupBy } from "../../../core/collections.js";
import { targetName } from "../../../core/names.js";
import { count, list } from "../../../core/prose.js";
import { showValue } from "../../../core/values.js";
import { words } from "../../../core/words.js";
import { isListable, toLiteral } from "../../../referee/evidence/probes.js";
import { abbreviates } from "../../../referee/language/names.js";
import { type Literal, showLiteral } from "../../../sql/quoting.js";
import type { Survey } from "../../survey.js";
import type { Candidate } from "../candidate.js";
import { isIsoDay } from "./days.js";
import { bySpelling, type ColumnProfile, type Profile, rowsRead } from "./profile.js";

const FEWEST_ROWS = 20;
/** The share of rows whose value no other row has estimates the chance that the next row brings a new one. */
const MOST_ALONE = 0.05;
const MOST_READ = 900;
/** With more, the column is typed in freely, and no list would help. */
const MOST_VARIANTS = 5;
const SHOWN = 8;
const FLAG = /^(y|n|t|f|m|yes|no|true|false|0|1|)$/i;
const FREE_TEXT = /^(notes?|comments?|remarks?|memo|text|txt|body|message|subject|description|desc|descr)$/;
/** Their codes are the same everywhere, so nobody is asked what they mean. */
const WELL_KNOWN = /^(sex|gender|province)$/;
/** Few people may have such a part, but a description is no place for their names. */
const PERSON =
  /^(by|user|usr|owner|assignee|author|approver|reviewer|manager|mgr|planner|buyer|rep|agent|operator|clerk|driver)$/;
const INITIAL_AND_SURNAME = /^(\p{Lu}\. ?)+\p{Lu}\p{Ll}/u;

/** The values of a text column that has few, and the spellings of one value in a column that has more. */
export async function findValues(survey: Survey, profile: Profile, own: ColumnProfile): Promise<Candidate | undefined> {
  const { table, column, common, filled, isListed } = own;
  const noun = words(column).findLast((word) => !/^(name|nm)$/.test(word)) ?? "";
  if (own.family !== "text" || common.length < 2 || FREE_TEXT.test(noun)) return undefined;
  if (PERSON.test(noun) || common.some(({ value }) => INITIAL_AND_SURNAME.test(value))) return undefined;
  // Such values identify things, and mean nothing that an owner could tell.
  if (/^(id|key|no|number)$/.test(noun) && common.every(({ value }) => /\d/.test(value))) return undefined;
  if (common.some((value) => value.type !== "text" || isIsoDay(value) || /^[[{]/.test(value.value))) return undefined;
  const alone = common.filter(({ rows }) => rows === 1).length;
  if (filled < Math.max(FEWEST_ROWS, own.distinct * 3) || (isListed && alone > filled * MOST_ALONE)) return undefined;
  const stored = isListed ? common : await respelt(survey, profile, own);
  const variants = variantsIn(stored);
  if (!isListed && (variants.length === 0 || variants.length > MOST_VARIANTS)) return undefined;

  const { extent } = profile;
  const isFlag = stored.every((value) => FLAG.test(value.value) || (WELL_KNOWN.test(noun) && isCode(value)));
  const shown = isListed ? stored : variants.flat();
  // Nobody need be asked what 'Y' means, so a flag is only a matter of spelling.
  const spelling: Needed[] = isFlag ? [{ values: stored.map(bare), meaning: null, misspelt: true }] : [];
  const same = variants.flatMap((group) => sameThing(group, stored) ?? []);
  // A sample may lack a value, and a claim whose values are as many as `distinct` says that there are no others.
  const distinct = Math.max(own.distinct, stored.length) + (extent.isSample ? 1 : 0);
  const needed = [...spelling, ...same];
  if (needed.length === 0 && distinct > shown.length) {
    if (shown.every(isCode)) return undefined;
    needed.push({ values: shown.slice(0, SHOWN).map(bare), meaning: null, misspelt: true });
  }
  const claim: ValuesClaim = { kind: "values", table, column, stored: shown, distinct, needed };
  const tally = (values: readonly StoredValue[]): string[] =>
    values.map((value) => `${showLiteral(value)} (${value.rows.toLocaleString("en-US")})`);
  const top = `${tally(common.slice(0, SHOWN)).join(", ")}${stored.length > SHOWN ? ", …" : "."}`;
  return {
    claim,
    evidence: [
      `${targetName(own)} has ${count(stored.length, "distinct value")} in ${rowsRead(extent)}: ${top}`,
      ...variants.map((group) => `${list(tally(group))} differ only in case, spaces or punctuation.`),
      ...(extent.isSample ? ["Rows outside the sample may have other values."] : []),
    ],
    strength: variants.length > 0 ? 0.85 : isFlag ? 0.25 : surprise(column, stored),
  };
}

function bare({ type, value }: Literal): Literal {
  return { type, value };
}

/** All the values of a column in which counts show that some differ only in case or padding. */
async function respelt(survey: Survey, { extent }: Profile, own: ColumnProfile): Promise<StoredValue[]> {
  if (own.folded === own.distinct || own.distinct > MOST_READ) return [];
  const name = `t.${survey.quote.name(own.column)}`;
  const sql = `SELECT ${name}, COUNT(*) FROM ${extent.from} t GROUP BY ${bySpelling(survey, own)} ORDER BY 2 DESC, 1`;
  const rows = await survey.values([own], sql);
  return ("problem" in rows ? [] : rows).flatMap(([value = null, n = null]) => {
    const literal = toLiteral(value);
    return literal && isListable(literal) ? { ...literal, rows: Number(showValue(n)) } : [];
  });
}

/** Only words are compared, since 'A+' and 'A-', 'mW' and 'MW' or '1.5' and '15' are not one value. */
function variantsIn(stored: readonly StoredValue[]): StoredValue[][] {
  const worded = stored.filter(({ value }) => /\p{L}{3}/u.test(value));
  const fold = ({ value }: Literal): string =>
    value
      .trim()
      .toLowerCase()
      .replace(/(?<=\p{L})([\s._-]+(?=\p{L})|\.$)/gu, "");
  return [...groupBy(worded, fold).values()].filter((group) => group.length > 1);
}

/** Nothing is said where a further value may be the same thing too, as 'Saint Ives' beside 'St Ives' and 'St. Ives'. */
function sameThing(group: readonly StoredValue[], stored: readonly StoredValue[]): Needed | undefined {
  const name = group[0]?.value.trim() ?? "";
  const own = words(name);
  const isAlike = (other: readonly string[]): boolean =>
    other.length === own.length &&
    other.every((word, i) => abbreviates(word, own[i] ?? "", true) || abbreviates(own[i] ?? "", word, true));
  const hasMore = stored.some((other) => !group.includes(other) && isAlike(words(other.value)));
  return hasMore ? undefined : { values: group.map(bare), meaning: "the same thing" };
}

/** How likely a query is to spell a value wrongly, for want of the list. */
function surprise(column: string, stored: readonly StoredValue[]): number {
  const texts = stored.map(({ value }) => value).filter((value) => value.trim() !== "");
  const all = (pattern: RegExp): boolean => texts.every((text) => pattern.test(text));
  if (/country|ctry/i.test(column)) return all(/^[A-Z]{2}$/) || all(/^\p{Lu}\p{Ll}/u) ? 0.35 : 0.55;
  // What a code means is a question for the owner. Currencies are written in the same way everywhere.
  if (stored.every(isCode)) return 0.1;
  // Names are written as a question would write them.
  if (all(/^\p{Lu}[\p{Ll}\s'-][\p{L}\s'&-]*$/u))
    return /status|state|type|kind|category|class/i.test(column) ? 0.35 : 0.2;
  if (all(/^\p{Ll}+$/u)) return 0.4;
  const styles = [/^\P{Ll}*$/u, /^\P{Lu}*$/u, /^\p{Lu}/u];
  return styles.some(all) ? 0.5 : 0.6;
}
