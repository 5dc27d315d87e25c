import { type Column, descend, isOperation, type Term } from "../../sql/atoms/term.js";
import type { Literal } from "../../sql/quoting.js";

export interface Format {
  readonly id:
    | "yyyymmdd"
    | "yyyymm"
    | "ordinal-day"
    | "unix-seconds"
    | "unix-milliseconds"
    | "since"
    | "iso-time"
    | "written-date"
    | "day-and-month"
    | "duration"
    | "digits"
    | "signed-number";
  /** Completes "Stored as …". */
  readonly name: string;
  readonly isTime: boolean;
  /** Every stored value fits it. */
  readonly pattern: RegExp;
}

const DAY = "(0[1-9]|[12]\\d|3[01])";
const MONTH = "(0[1-9]|1[0-2])";
const YEAR = "(19|20)\\d\\d";
const CLOCK = /[ T]\d\d?:\d\d.*$/;

/** In order: the first that fits. `needs` is a pattern for the column's name, where digits alone prove too little. */
const FORMATS: readonly (Format & { readonly only?: Literal["type"]; readonly needs?: RegExp })[] = [
  { id: "yyyymmdd", name: "a date in the form YYYYMMDD", isTime: true, pattern: new RegExp(`^${YEAR}${MONTH}${DAY}$`) },
  { id: "yyyymm", name: "a month in the form YYYYMM", isTime: true, pattern: new RegExp(`^${YEAR}${MONTH}$`) },
  {
    id: "ordinal-day",
    name: "a day in the form CYYDDD: the years since 1900, and then the day of the year",
    isTime: true,
    pattern: /^1\d\d([0-2]\d\d|3[0-5]\d|36[0-6])$/,
    needs: /date|(^|_)dt$/i,
  },
  {
    id: "ordinal-day",
    name: "a day in the form YYYYDDD: the year, and then the day of the year",
    isTime: true,
    pattern: new RegExp(`^${YEAR}([0-2]\\d\\d|3[0-5]\\d|36[0-6])$`),
    needs: /date|day|(^|_)dt$/i,
  },
  {
    id: "unix-seconds",
    name: "seconds since 1970 (Unix time)",
    isTime: true,
    pattern: /^[1-9]\d{8,9}$/,
    needs: /date|time|epoch|(_|\b)(at|on|ts)$|ed$/i,
  },
  {
    id: "unix-milliseconds",
    name: "milliseconds since 1970 (Unix time)",
    isTime: true,
    pattern: /^[1-9]\d{11,12}$/,
    needs: /date|time|epoch|(_|\b)(at|on|ts|ms)$|ed$/i,
  },
  {
    id: "iso-time",
    name: "text with a date and a time of day",
    isTime: true,
    pattern: /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d/,
  },
  {
    id: "written-date",
    name: "text with a date in the form YYYY/MM/DD",
    isTime: true,
    pattern: /^\d{4}\/\d\d?\/\d\d?\b/,
  },
  {
    id: "written-date",
    name: "text with a month in the form YYYY-MM",
    isTime: true,
    pattern: new RegExp(`^${YEAR}-${MONTH}$`),
  },
  {
    id: "written-date",
    name: "text with a date that spells out its month",
    isTime: true,
    pattern: /^(\d\d?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -][\d, ]+$/i,
  },
  { id: "duration", name: "text with a duration in the form M:SS", isTime: false, pattern: /^\d+(:\d\d)+(\.\d+)?$/ },
  { id: "digits", name: "digits in text", isTime: false, pattern: /^-?\d+(\.\d+)?$/, only: "text" },
  {
    id: "signed-number",
    name: "text with a number and its signs",
    isTime: false,
    pattern: /^[-+]?[A-Z]{0,2}[$€£¥]?\s?\d[\d,.]*\s?(%|\p{L}{1,3})?\+?$/u,
    only: "text",
  },
];

/** How a column writes its dates or numbers. Undefined for ISO dates and for anything that is neither. `sql` is how it is read. */
export function formatOf(column: string, values: readonly Literal[], sql: string): Format | undefined {
  const [, since] = /'(\d{4}-\d\d-\d\d)/.exec(sql) ?? [];
  const [unit] = /(milli)?second|minute|hour|day/i.exec(sql) ?? (/^DATE '|'::date/i.test(sql) ? ["day"] : []);
  if (since && unit)
    return { id: "since", name: `${unit.toLowerCase()}s since ${since}`, isTime: true, pattern: /^-?[\d.]+$/ };
  // Digits alone cannot tell one epoch from another, and a large constant in the reading says that it is not Unix's.
  if (since || /\b(?!10+\b)\d{8,}/.test(sql)) return undefined;
  const filled = values.filter(({ value }) => /\d/.test(value));
  if (filled.length === 0 || filled.length < values.length * 0.8) return undefined;
  const texts = filled.map(({ value }) => value.trim());
  return (
    dayAndMonth(texts) ??
    FORMATS.find(
      ({ pattern, only, needs }) =>
        (only ?? filled[0]?.type) === filled[0]?.type &&
        ((needs?.test(column) ?? true) || /epoch|unix|to_timestamp/i.test(sql)) &&
        texts.every((text) => pattern.test(text)),
    )
  );
}

/** Whether a term takes a number's digits apart, as for 130 that stands for an hour and a half. No factor does that. */
export function isPacked(term: Term, { key }: Column): boolean {
  return descend(term).some((part) => isOperation(part, "%", "mod") && part.args[0]?.key === key);
}

/** Which of day and month comes first is only said where a number over 12 shows it. */
function dayAndMonth(texts: readonly string[]): Format | undefined {
  const pattern = /^(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)\b/;
  const dates = texts.map((text) => pattern.exec(text.replace(CLOCK, "")));
  const [, , mark = "", , year = ""] = dates[0] ?? [];
  if (dates.includes(null)) return undefined;
  const [first, second] = [1, 3].map((part) => dates.some((date) => Number(date?.[part]) > 12));
  if (first && second) return undefined;
  const form = [...(first ? ["DD", "MM"] : ["MM", "DD"]), "Y".repeat(year.length)].join(mark);
  return {
    id: "day-and-month",
    name: `text with a date ${first || second ? `in the form ${form}` : "that ends in its year"}`,
    isTime: true,
    pattern,
  };
}
