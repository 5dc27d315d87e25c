import { unique } from "../../core/collections.js";
import { FieldError } from "../../core/errors.js";
import type { Target } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { ClaimKind } from "../kind.js";

/** Weeks that are numbered from a day of the business's own. It is a term of the glossary. */
export interface WeeksClaim extends Target {
  readonly kind: "weeks";
  readonly term: string;
  /** The first day of week 1, for each year that is known. */
  readonly starts: readonly { readonly year: string; readonly start: string }[];
}

export const weeks: ClaimKind<WeeksClaim> = {
  lack: ({ term }) => `the glossary does not say when ${term.toLowerCase()} 1 starts`,

  say: (claim) => `Weeks have seven days each. ${sayStarts(claim)}`,

  ask({ term, starts }) {
    const years = starts.map(({ year }) => year).sort();
    const others = [moveYear(years[0] ?? "", -1), moveYear(years.at(-1) ?? "", 1)];
    const boxes = others.map((year) => ({ id: year, label: `Its first day in ${year}`, isDay: true }) as const);
    return { question: `On which day does ${term.toLowerCase()} 1 start in other years?`, form: { boxes } };
  },

  answered(asked, answers) {
    for (const [year, start] of answers)
      if (Math.abs(Number.parseInt(start, 10) - Number.parseInt(year, 10)) > 1)
        throw new FieldError(year, `${start} is too far from ${year} to be its first day.`);
    const claim = { ...asked, starts: [...answers].map(([year, start]) => ({ year, start })) };
    return { claim, text: sayStarts(claim) };
  },

  isStated: ({ starts }, passage) =>
    starts.every(({ start }) => passage.includes(start) || passage.includes(weekday(start))),

  merge(a, b) {
    const starts = unique([...a.starts, ...b.starts], ({ start }) => start);
    return unique(starts, ({ year }) => year).length === starts.length ? { ...a, starts } : undefined;
  },

  reasoning: "The expected query takes these days for the weeks that the question names.",
  confidence: 0.85,
};

function sayStarts({ starts }: WeeksClaim): string {
  return `Week 1 starts on ${list(starts.map(({ year, start }) => `${weekday(start)} ${start} in ${year}`))}.`;
}

/** A year may be written as 2025/26. */
function moveYear(year: string, by: number): string {
  return year.replace(/\d+/g, (digits) => String(10_000 + Number(digits) + by).slice(-digits.length));
}

function weekday(day: string): string {
  return new Date(day).toLocaleDateString("en-US", { weekday: "long", timeZone: "UTC" });
}
