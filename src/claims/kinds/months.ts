import type { Target } from "../../core/names.js";
import { addToDay } from "../../sql/atoms/periods.js";
import type { ClaimKind } from "../kind.js";
import { hasNumber } from "../text.js";

/** Months that do not start on the first. It is a term of the glossary. */
export interface MonthsClaim extends Target {
  readonly kind: "months";
  readonly term: string;
  /** The first day of one such month, and the calendar month that it is named for, as `2025-06`. */
  readonly start: string;
  readonly month: string;
}

export const months: ClaimKind<MonthsClaim> = {
  lack: ({ term }) => `the glossary does not say when the ${term.toLowerCase()} starts`,

  say({ term, start, month }) {
    const end = addToDay(start, 1, -1);
    const named = start.startsWith(month) ? "starts" : "ends";
    return `Runs from day ${dayOf(start)} of one month to day ${dayOf(end)} of the next, and is named for the month in which it ${named}: ${term.toLowerCase()} ${month} is ${start} to ${end}.`;
  },

  isStated: ({ start }, passage) =>
    new RegExp(`\\b${dayOf(start)}(st|nd|rd|th)\\b`).test(passage) || hasNumber(passage, dayOf(start)),
  merge: (a, b) => (dayOf(a.start) === dayOf(b.start) ? a : undefined),
  reasoning:
    "The expected query takes these days for the month that the question names. Check that every month is cut so.",
  confidence: 0.8,
};

function dayOf(day: string): number {
  return Number(day.slice(8));
}
