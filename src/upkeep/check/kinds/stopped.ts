import { typeFamily } from "../../../core/schema.js";
import { addToDay } from "../../../sql/atoms/periods.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { matchesOf } from "../clauses.js";
import { countIf, probed, rowsOf, type StatementKind } from "../statement.js";

const SAYS = /(?:([\w.]+) )?has (?:had )?no (?:new )?rows (?:after|since) (\d{4}-\d\d-\d\d)/gi;

/** A table has stopped. Some of its times may lie later, such as a due date, so one that has stopped is enough. */
export const stopped: StatementKind = (sentence, passage) =>
  matchesOf(sentence, passage, SAYS).flatMap(({ at, parts: [name, day = ""] }) => {
    const { survey } = passage;
    const isOwn = !passage.column && !passage.term && /^(it|table|and|)$/i.test(name ?? "");
    const table = isOwn ? passage.table : survey.table(name ?? "");
    const times = table?.columns.filter(({ type }) => typeFamily(type) === "time" && !/^time\b/i.test(type)) ?? [];
    if (!table || times.length === 0 || Number.isNaN(Date.parse(day))) return [];
    const { moment } = DIALECTS[survey.dialect].time;
    const later = times.map((column) =>
      countIf(`${moment(probed(passage, column), false)} >= '${addToDay(day, 0, 1)}'`),
    );
    return {
      at,
      table: table.name,
      async hold({ from }) {
        const counted = await survey.counts(`SELECT COUNT(*), ${later.join(", ")} FROM ${from} t`);
        if ("problem" in counted) return counted;
        const [all = 0, ...after] = counted;
        const fewest = Math.min(...after);
        const evidence = [
          `In ${table.name}, ${times[after.indexOf(fewest)]?.name} is after ${day} in ${rowsOf(fewest, all)}.`,
        ];
        return fewest === 0 ? "true" : { evidence, found: "goes on", edits: [], inDoubt: true };
      },
    };
  });
