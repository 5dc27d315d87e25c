import type { Target } from "../../core/names.js";
import { capitalise, list } from "../../core/prose.js";
import { MONTHS } from "../../core/words.js";
import { addToDay } from "../../sql/atoms/periods.js";
import type { ClaimKind } from "../kind.js";

/** A year that does not start in January. It is a term of the glossary. */
export interface CalendarClaim extends Target {
  readonly kind: "calendar";
  readonly term: string;
  /** The first day of one such year, and the number that it goes by. */
  readonly start: string;
  readonly year: number;
}

export const calendar: ClaimKind<CalendarClaim> = {
  lack: ({ term }) => `the glossary does not say when the ${term.toLowerCase()} starts`,

  say({ term, start, year }) {
    const end = addToDay(start, 12, -1);
    const named = start.startsWith(String(year)) ? "starts" : "ends";
    const quarters = start.endsWith("-01")
      ? ` Its quarters start in ${list([0, 3, 6, 9].map((step) => monthOf(addToDay(start, step))))}.`
      : "";
    // The end of February moves, so the rule gives only its month.
    const last = end.slice(5, 7) === "02" && start.endsWith("-01") ? "the end of February" : dayOf(end);
    return `Runs from ${dayOf(start)} to ${last}, and is named for the year in which it ${named}: ${term.toLowerCase()} ${year} is ${start} to ${end}.${quarters}`;
  },

  isStated: ({ start }, passage) =>
    new RegExp(`\\b${monthOf(start).slice(0, 3)}(${monthOf(start).slice(3)})?\\b|${start.slice(5)}`).test(passage),
  merge: (a, b) => (addToDay(a.start, 12 * (b.year - a.year)) === b.start ? a : undefined),
  reasoning: "The expected query takes these days for the year that the question names.",
  confidence: 0.9,
};

function monthOf(day: string): string {
  return capitalise(MONTHS[Number(day.slice(5, 7)) - 1] ?? "");
}

function dayOf(day: string): string {
  return `${Number(day.slice(8))} ${monthOf(day)}`;
}
