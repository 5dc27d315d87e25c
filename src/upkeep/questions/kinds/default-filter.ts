import type { DefaultFilterClaim } from "../../../claims/kinds/default-filter.js";
import { allOf } from "../../../claims/rows.js";
import type { Asker } from "../desk.js";
import { UNWORDED } from "../lead.js";
import { askFigure, measuresOf, worded } from "../phrasing.js";
import { linkOf } from "./join.js";

export const defaultFilter: Asker<DefaultFilterClaim> = {
  ask: (claim, desk) =>
    [claim.table, ...claim.through].map((table) => ({
      about: table,
      word() {
        const things = desk.things(table);
        const measure = measuresOf(desk, table).find(({ column }) => !claim.filter.columns.includes(column));
        // Nobody counts the versions of a figure.
        if (claim.per.length > 0) return measure ? askFigure(desk, claim, measure) : UNWORDED;
        return worded(things && `How many ${things} are there?`, desk.count(table), desk.without(claim).count(table));
      },
    })),

  keeps({ table: own, filter, through }, table, desk) {
    if (table === own) return filter;
    if (!through.includes(table)) return undefined;
    const link = linkOf(desk, table, own);
    const sql = link && `EXISTS (SELECT 1 FROM ${desk.quote.table(own)} WHERE ${allOf([{ sql: link }, filter])})`;
    return { sql, columns: [], via: own };
  },
};
