import { targetName } from "../../core/names.js";
import { appendSentence, capitalise, list } from "../../core/prose.js";
import { SMALLER_UNITS, UNIT_NAMES } from "../../core/units.js";
import { mentions, words } from "../../core/words.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type ClaimKind, countWhere } from "../kind.js";
import { type Rows, rowsSql, sayRows } from "../rows.js";
import { code, hasNumber, hasValue, withoutCode } from "../text.js";

/** How a stored number becomes the one that people report. */
export interface UnitClaim extends ColumnRef {
  readonly kind: "unit";
  /** What it is multiplied by, but for the exceptions. */
  readonly factor: number;
  readonly exceptions: readonly { readonly rows: Rows; readonly factor: number }[];
  /** What is added first. */
  readonly offset: number;
  /** The unit that this gives. */
  readonly reportedIn: string | null;
  /** Set where it is given for a batch: the things that make one, of which the factor gives one's share. */
  readonly per?: string | undefined;
  /** The least and the greatest number that were stored when it was found. */
  readonly range?: readonly [number, number] | undefined;
  /** Set for a rate: the amount that it converts, and whether that is divided by it. */
  readonly converts?: { readonly column: string; readonly divides: boolean } | undefined;
}

const PARTS: Readonly<Record<number, string>> = {
  10: "tenths",
  100: "hundredths",
  1000: "thousandths",
  1000000: "millionths",
};
const WHOLES: Readonly<Record<number, string>> = { 100: "hundreds", 1000: "thousands", 1000000: "millions" };
const OTHER_NAMES: Readonly<Record<number, RegExp>> = {
  2: /\b(hal(f|ve)|double|twice)/i,
  100: /\b(cents?|pence|pennies|minor units?|smallest unit|basis points?|bps|fraction|percent(age)?)\b/i,
};

/** The unit that a column's own name gives, as `span_secs` does. */
export function namesUnit(column: string): boolean {
  const short = /^(secs?|ms|millis|mins?|hrs?|kg|g|km|cm|mm|kb|mb|gb|bps|pct|kwh|wh|l|ml|lbs?|ft)$/;
  const all = words(column);
  return all.some((word) => UNIT_NAMES.has(word)) || short.test(all.at(-1) ?? "");
}

export const unit: ClaimKind<UnitClaim> = {
  lack: (claim) => `the description of ${targetName(claim)} does not give its unit`,

  say(claim) {
    const { column, factor, exceptions, offset, reportedIn, converts, per } = claim;
    if (per) return `Given for ${round(1 / factor)} ${per}: ${action(factor)} for one.`;
    const goal = reportedIn ? `for ${reportedIn}` : "for the reported figure";
    if (converts) {
      const [right, wrong, sign] = converts.divides ? ["Divide", "multiply", "/"] : ["Multiply", "divide", "*"];
      return `${right} by this rate ${goal}, as in ${code(`${converts.column} ${sign} ${targetName(claim)}`)}: do not ${wrong} by it.`;
    }
    if (offset !== 0) {
      const step = `${offset < 0 ? "subtract" : "add"} ${Math.abs(offset)}${factor === 1 ? "" : ` and then ${action(factor)}`}`;
      return `Stored on another scale than it is reported on: ${step} ${goal}, as in ${code(unitSql(claim, column))}.`;
    }
    if (exceptions.length === 0) return `Stored ${storedAs(factor, reportedIn)}: ${action(factor)} ${goal}.`;
    const each = exceptions.map(({ rows, factor: own }) => `where ${sayRows(rows)}, ${action(own)}`);
    const by = list([...new Set(exceptions.map(({ rows }) => rows.column))]);
    return `Its unit depends on ${by}. ${capitalise(goal)}: ${each.join("; ")}; in all other rows, ${action(factor)}.`;
  },

  isStated({ factor, exceptions, offset, reportedIn, converts }, given) {
    // A formula that scales the column among others is about its own result.
    const passage = offset === 0 ? withoutCode(given) : given;
    if (converts) return /\b(divid|multipl)|\bper\b/i.test(passage);
    const gives = (own: number): boolean => {
      const size = round(Math.max(own, 1 / own));
      const names = [PARTS[size], WHOLES[size], SMALLER_UNITS.get(reportedIn ?? "")?.[size]];
      const isNamed = names.some((name) => name && mentions(passage, name)) || OTHER_NAMES[size]?.test(passage);
      const isOtherUnit = words(passage).some((word) => UNIT_NAMES.has(word) && word !== reportedIn?.toLowerCase());
      return own === 1 || hasNumber(passage, size) || hasNumber(passage, round(own)) || isNamed || isOtherUnit;
    };
    const isMoved = /\b(minus|subtract|plus|add|higher|lower|more|less|offset|from \d+ to \d+)\b|[a-z] ?[-+] ?\d/i;
    return (
      gives(factor) &&
      (offset === 0 || isMoved.test(passage)) &&
      exceptions.every((own) => gives(own.factor) && own.rows.values.some((value) => hasValue(passage, value))) &&
      (factor !== 1 ||
        offset !== 0 ||
        exceptions.length > 0 ||
        (reportedIn !== null && !wrongAdvice(passage) && mentions(passage, reportedIn)))
    );
  },

  correct({ factor, exceptions, offset, reportedIn, converts }, current) {
    if (exceptions.length > 0 || offset !== 0 || converts || reportedIn === null) return undefined;
    const smaller = SMALLER_UNITS.get(reportedIn) ?? {};
    if (factor === 1) {
      const said = Object.values(smaller).find((name) => current.includes(name));
      return said && current.replace(wrongAdvice(current) ?? "", "").replace(said, reportedIn);
    }
    const [stored, said] = [smaller[round(1 / factor)], new RegExp(`\\b(in) ${reportedIn}\\b`, "i")];
    if (!stored || !said.test(current) || mentions(current, stored) || /\b(divide|multiply)/i.test(current))
      return undefined;
    return appendSentence(current.replace(said, `$1 ${stored}`), `${capitalise(action(factor))} for ${reportedIn}.`);
  },

  merge(a, b) {
    // Two questions may ask in two units, and then their factors differ.
    if (a.reportedIn !== b.reportedIn) return a.reportedIn === null ? b : a;
    return round(a.factor) === round(b.factor) && a.offset === b.offset
      ? b.exceptions.length > a.exceptions.length
        ? b
        : a
      : undefined;
  },

  check: ({ table, exceptions: [first] }, quote) =>
    first && countWhere(table, rowsSql(table, first.rows, quote), quote),

  /** New rows may widen the range. It is contradicted where the column now looks converted already. */
  recheck({ table, column, range, factor, offset, exceptions, converts }, quote) {
    if (!range || converts || exceptions.length > 0 || (factor === 1 && offset === 0)) return [];
    const name = quote.column(table, column);
    const [min, max] = [`MIN(${name})`, `MAX(${name})`];
    const distance = (ends: readonly number[]): string => `ABS(${min} - (${ends[0]})) + ABS(${max} - (${ends[1]}))`;
    const midway = Math.max(...range.map(Math.abs)) * Math.sqrt(Math.abs(factor));
    const isConverted =
      offset === 0
        ? `MAX(ABS(${name})) ${Math.abs(factor) < 1 ? "<" : ">"} ${midway}`
        : `(${min} < ${range[0]} OR ${max} > ${range[1]}) AND ${distance(range.map((end) => (end + offset) * factor))} <= ${distance(range)}`;
    return [`SELECT CASE WHEN ${isConverted} THEN 0 ELSE 1 END FROM ${quote.table(table)}`];
  },

  tableWide: true,
  refuted: {
    evidence:
      "The stored numbers no longer fit this: they look converted already, or the rows that it singles out are gone.",
    misleads: true,
  },
  reasoning: "The expected query scales this column so, and the question does not ask for that.",
  confidence: 0.9,
};

/** What a description says that a column is to be multiplied by. */
export function factorIn(description: string): { readonly operator: "/" | "*"; readonly by: string } | undefined {
  const advice = mentions(description, "cents") ? `${description} divide by 100` : description;
  const [, divide, by] = /\b(?:(divide)|multiply) by (\d+)/i.exec(advice) ?? [];
  return by ? { operator: divide ? "/" : "*", by } : undefined;
}

/** The unit that a description says a column is stored in. */
export function storedUnitIn(description: string): string {
  return /\bin (\w+)/i.exec(description)?.[1] ?? "cents";
}

function unitSql({ factor, offset }: UnitClaim, column: string): string {
  const moved = `${column} ${offset < 0 ? "-" : "+"} ${Math.abs(offset)}`;
  return factor === 1 ? moved : `(${moved}) * ${round(factor)}`;
}

function wrongAdvice(text: string): string | undefined {
  return /[:;,.]?\s*divide by \d+[^.]*/i.exec(text)?.[0];
}

function round(number: number): number {
  return Number(number.toPrecision(10));
}

function action(factor: number): string {
  if (factor === 1) return "use it as it is";
  const divisor = round(1 / factor);
  return factor < 1 && String(divisor).length <= String(round(factor)).length + 2
    ? `divide by ${divisor}`
    : `multiply by ${round(factor)}`;
}

function storedAs(factor: number, reportedIn: string | null): string {
  const divisor = round(1 / factor);
  const [named, part, whole] = [SMALLER_UNITS.get(reportedIn ?? "")?.[divisor], PARTS[divisor], WHOLES[factor]];
  if (named) return `in ${named}`;
  if (reportedIn === "percent" && factor === 100) return "as a fraction";
  if (part)
    return `in ${part}${reportedIn ? ` of ${/^(e|ac|ou|in|ho)/.test(reportedIn) && !/^eu/.test(reportedIn) ? "an" : "a"} ${reportedIn.replace(/s$/, "")}` : ""}`;
  return whole ? `in ${whole}${reportedIn ? ` of ${reportedIn}` : ""}` : "in another unit than it is reported in";
}
