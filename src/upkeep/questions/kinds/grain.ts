import type { GrainClaim } from "../../../claims/kinds/grain.js";
import type { Asker } from "../desk.js";
import { plural } from "../naming.js";
import { worded } from "../phrasing.js";

export const grain: Asker<GrainClaim> = {
  ask: ({ table, key: [column, another] }, desk) =>
    column === undefined || another !== undefined
      ? []
      : [
          {
            word() {
              const label = desk.label({ table, column })?.replace(/ (?:number|id|key)$/i, "");
              const things = desk.things(table);
              const question = label && things && `For how many ${plural(label)} are there ${things}?`;
              const sql = desk.select(`COUNT(DISTINCT ${desk.name({ table, column })})`, table);
              return worded(question, sql, desk.count(table));
            },
          },
        ],

  // A bare count of its rows could mean the rows or the things that they repeat.
  isBroken: ({ table }, { outermost, once, picks, outputs }) =>
    outermost.some((source) => source.table === table) &&
    once.length + picks.length === 0 &&
    outputs.some(({ term }) => term.kind === "operation" && term.name === "count" && !term.distinct),
};
