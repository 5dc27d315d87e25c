import { MAX_CODES, type StoredValue } from "../../../claims/kinds/values.js";
import { unique } from "../../../core/collections.js";
import { targetName } from "../../../core/names.js";
import { list } from "../../../core/prose.js";
import { words } from "../../../core/words.js";
import { isFarDate } from "../../../referee/experiments/lacked.js";
import { type Literal, showLiteral } from "../../../sql/quoting.js";
import type { Candidate } from "../candidate.js";
import { daysBetween, isIsoDay } from "./days.js";
import { isIdentifier } from "./key-names.js";
import { type ColumnProfile, type Profile, rowsRead } from "./profile.js";

/** Fewer rows than this are a slip or an outlier. */
const FEWEST_ROWS = 3;
/** With fewer other values, the column may hold codes, of which 99 is one. */
const FEWEST_OTHERS = 8;
const NINES = /^-?(99+0*|99+[78]|9+\.99+|99+\.9|(2099|2999|9999)1231|2147483647)$/;
/** 'NA' and 'None' are left out, since they are a country and an answer too. */
const NOTHING = /^(\s*|-+|\?+|#?n\/a|null|\(null\)|\\N|nan|undefined)$/i;
const MAY_FALL =
  /^(qty|quantity|delta|change|diff|difference|offset|adj|adjustment|balance|net|variance|temp|temperature|score|floor|level)$/;
const MONEY = /^(price|amount|amt|cost|fee|total|rate|charge|value|limit|mrr|arr|revenue|cents|usd)$/;
const FAR_YEARS = 15;

interface Spike {
  readonly markers: readonly StoredValue[];
  /** Why they are taken for markers, as a sentence. */
  readonly apart: string;
  readonly strength: number;
}

export function meansNothing({ type, value }: Literal): boolean {
  return type === "text" && NOTHING.test(value);
}

/** A usual marker that many rows have, and that stands apart from the column's other values. */
export function findSentinel({ table, extent }: Profile, own: ColumnProfile): Candidate | undefined {
  const ends = [...own.lowest, ...own.highest];
  if (ends.length === 0) return undefined;
  const isMeasure = ends.every(({ type }) => type === "number") && !isIdentifier(table, own.column);
  const spike = ends.every(isIsoDay) ? farDays(own) : isMeasure ? farNumbers(own) : blanks(own);
  if (!spike || spike.markers.length === 0) return undefined;
  const markers = spike.markers.map(({ type, value }) => ({ type, value }));
  const each = spike.markers.map((marker) => `${showLiteral(marker)} in ${marker.rows.toLocaleString("en-US")}`);
  return {
    claim: { kind: "sentinel", table: own.table, column: own.column, markers, missing: markers.every(meansNothing) },
    evidence: [`${targetName(own)} is ${list(each)} of ${rowsRead(extent)}.`, spike.apart],
    strength: spike.strength,
  };
}

function farDays({ lowest, highest }: ColumnProfile): Spike | undefined {
  const [first, last] = [lowest, highest].map((end) => end.find((day) => !isFarDate(day)));
  if (!first || !last) return undefined;
  const beyond = (end: readonly StoredValue[], real: StoredValue): StoredValue[] => {
    const far = end.slice(0, end.indexOf(real));
    // Old dates that are real come in numbers, and a marker is the first or last day of a year.
    const isMarker = ({ value }: StoredValue): boolean =>
      /^\d{4}-(01-01|12-3[01])/.test(value) && Math.abs(daysBetween(value, real.value)) > FAR_YEARS * 365;
    return far.length <= 2 && far.every(isMarker) ? far.filter(({ rows }) => rows >= FEWEST_ROWS) : [];
  };
  return {
    markers: [...beyond(lowest, first), ...beyond(highest, last)],
    apart: `Its usual values there run from ${first.value.slice(0, 10)} to ${last.value.slice(0, 10)}.`,
    strength: 0.8,
  };
}

function farNumbers({ column, lowest, highest, distinct }: ColumnProfile): Spike | undefined {
  const isNamed = (pattern: RegExp): boolean => words(column).some((word) => pattern.test(word));
  // Of 99 and 999 only the second may be a marker, but 998 and 999 come together.
  const top = Number(highest[0]?.value);
  const above = leading(highest, ({ value }) => NINES.test(value) && Number(value) > top * 0.98);
  const below = leading(lowest, ({ value }) => value === "-1" || (Number(value) < 0 && NINES.test(value)));
  const [low, high] = [lowest[below.length], highest[above.length]];
  if (!low || !high || distinct - above.length - below.length < FEWEST_OTHERS) return undefined;
  const [least, most] = [Number(low.value), Number(high.value)];
  const standsOut = ({ rows }: StoredValue, near: readonly StoredValue[], times: number): boolean =>
    rows >= FEWEST_ROWS && rows * near.length >= times * near.reduce((sum, other) => sum + other.rows, 0);
  const [nearTop, nearBottom] = [highest.slice(above.length).slice(0, 4), lowest.slice(below.length).slice(0, 4)];
  const isHigh = (marker: StoredValue): boolean => {
    const ratio = (Number(marker.value) - Math.min(least, 0)) / (most - Math.min(least, 0));
    if (/1231$/.test(marker.value) && /^(19|20)\d{6}$/.test(high.value))
      return marker.rows >= FEWEST_ROWS && Number(marker.value) - most > FAR_YEARS * 10_000;
    // A price of 999 is as likely to be real as one of 499.
    if (isNamed(MONEY) || nearTop.every(({ value }) => value.endsWith("9")))
      return ratio >= 20 && standsOut(marker, nearTop, 0);
    return (ratio >= 1.5 && standsOut(marker, nearTop, 3)) || (ratio >= 4 && standsOut(marker, nearTop, 0));
  };
  const highs = above.filter(isHigh).reverse();
  const isLow = (marker: StoredValue): boolean => {
    if (marker.value !== "-1")
      return (
        -Number(marker.value) >= 4 * Math.max(-least, most / 4) && standsOut(marker, nearBottom, 1) && !isNamed(MONEY)
      );
    // A count that can go below zero thins out there, and a marker does not. Beside another marker, it need not stand out.
    const times = highs.length > 0 ? 0 : least > 1 ? 1 : 2;
    return least >= 0 && !isNamed(MAY_FALL) && distinct > MAX_CODES && standsOut(marker, nearBottom, times);
  };
  const markers = [...below.filter(isLow), ...highs];
  const [from, to] = [lowest, highest].map((end) => end.find((value) => !markers.includes(value))?.value);
  return { markers, apart: `Its other values there run from ${from} to ${to}.`, strength: 0.85 };
}

/** Among a few codes, a blank is often a code too, so there the list of values shows it. */
function blanks({ common, lowest, distinct, filled }: ColumnProfile): Spike | undefined {
  if (distinct <= MAX_CODES) return undefined;
  const markers = unique([...common, ...lowest], showLiteral).filter(
    (value) => meansNothing(value) && value.rows >= Math.max(FEWEST_ROWS, filled / 200),
  );
  return { markers, apart: "A test for NULL does not find those rows.", strength: 0.6 };
}

function leading(values: readonly StoredValue[], test: (value: StoredValue) => boolean): StoredValue[] {
  const end = values.findIndex((value) => !test(value));
  return values.slice(0, end < 0 ? undefined : end);
}
