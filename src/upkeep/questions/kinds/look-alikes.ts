import type { HolderClaim } from "../../../claims/kinds/holder.js";
import type { SupersededClaim } from "../../../claims/kinds/superseded.js";
import { rowsSql } from "../../../claims/rows.js";
import { contentStems, mentions, stems } from "../../../core/words.js";
import type { Asker } from "../desk.js";
import { UNWORDED } from "../lead.js";
import { inUnit, onlyDateOf, worded } from "../phrasing.js";

// Of two columns or tables that look alike, people read one.

export const holder: Asker<HolderClaim> = {
  ask: ({ table, column, examples, notIn }, desk) =>
    examples.slice(0, 1).map((example) => ({
      word() {
        const sql = (own: string): string =>
          desk.count(table, rowsSql(table, { column: own, values: [example], negated: false }, desk.quote));
        const things = desk.things(table);
        // Its column's name would give the fact away.
        return worded(things && `How many ${things} are there for "${example.value}"?`, sql(column), sql(notIn));
      },
    })),
};

export const superseded: Asker<SupersededClaim> = {
  ask: ({ table, insteadOf, phrases, stopped, always }, desk) => [
    {
      async word() {
        const [date, old] = [onlyDateOf(desk, table), onlyDateOf(desk, insteadOf)];
        const month = date && old && (await desk.lastMonth(date));
        for (const phrase of phrases) {
          const names = ({ column }: { column: string }): boolean =>
            contentStems(phrase).every((word) => stems(column).includes(word));
          const [own, other] = [table, insteadOf].map((name) => desk.columns(name, "number").find(names));
          if (!own || !other || !month) continue;
          const sql = (measure: typeof own, day: typeof own): string =>
            desk.select(`SUM(${desk.value(measure)})`, measure.table, { where: [desk.during(day, month)] });
          return worded(
            `What was the total ${phrase} in ${month.name}${inUnit(desk, own)}?`,
            sql(own, date),
            sql(other, old),
          );
        }
        const things = desk.things(table);
        if (!things || !(stopped || always)) return UNWORDED;
        return worded(`How many ${things} are there?`, desk.count(table), desk.count(insteadOf));
      },
    },
  ],

  isBroken: ({ insteadOf, phrases, stopped, always }, { tables }, question) =>
    tables.some(({ table }) => table === insteadOf) &&
    (stopped !== null || always === true || phrases.some((phrase) => mentions(question, phrase))),
};
