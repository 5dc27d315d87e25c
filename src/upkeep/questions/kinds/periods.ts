import type { CalendarClaim } from "../../../claims/kinds/calendar.js";
import type { MonthsClaim } from "../../../claims/kinds/months.js";
import type { WeeksClaim } from "../../../claims/kinds/weeks.js";
import { capitalise } from "../../../core/prose.js";
import { MONTHS } from "../../../core/words.js";
import { addToDay } from "../../../sql/atoms/periods.js";
import type { Asker, Desk, Span } from "../desk.js";
import { UNWORDED } from "../lead.js";
import { eventOf, inSentence } from "../naming.js";
import { countedIn, onlyDateOf, worded } from "../phrasing.js";

// The business's own years, months and weeks, each against the calendar's.

export const calendar: Asker<CalendarClaim> = {
  ask: ({ table, term, start, year }, desk) =>
    ask(desk, table, { name: `${inSentence(term)} ${year}`, start, end: addToDay(start, 12) }, `${year}-01-01`, 12, 0),
};

export const months: Asker<MonthsClaim> = {
  ask({ table, term, start, month }, desk) {
    const name = `the ${inSentence(term)} of ${capitalise(MONTHS[Number(month.slice(5)) - 1] ?? "")} ${month.slice(0, 4)}`;
    return ask(desk, table, { name, start, end: addToDay(start, 1) }, `${month}-01`, 1, 0);
  },
};

export const weeks: Asker<WeeksClaim> = {
  ask: ({ table, term, starts }, desk) =>
    starts.slice(-1).flatMap(({ year, start }) => {
      const span = {
        name: `${inSentence(term)} 2 of ${year}`,
        start: addToDay(start, 0, 7),
        end: addToDay(start, 0, 14),
      };
      return ask(desk, table, span, `${year.slice(0, 4)}-01-08`, 0, 7);
    }),
};

function ask(desk: Desk, table: string, span: Span, usual: string, ...length: [months: number, days: number]) {
  const word = () => {
    const date = onlyDateOf(desk, table) ?? desk.columns(table, "time").find(({ column }) => eventOf(column));
    if (!date) return UNWORDED;
    const sql = (own: Omit<Span, "name">): string => desk.count(table, desk.during(date, own));
    return worded(
      countedIn(desk, date, `in ${span.name}`),
      sql(span),
      sql({ start: usual, end: addToDay(usual, ...length) }),
    );
  };
  return [{ word }];
}
