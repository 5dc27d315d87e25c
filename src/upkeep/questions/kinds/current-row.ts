import type { CurrentRowClaim } from "../../../claims/kinds/current-row.js";
import type { Asker } from "../desk.js";
import { UNWORDED } from "../lead.js";
import { askFigure, measuresOf } from "../phrasing.js";

export const currentRow: Asker<CurrentRowClaim> = {
  // A count would not show the fact, since an agent can count the keys without it.
  ask: (claim, desk) => [
    {
      word() {
        const { table, key, pick } = claim;
        const own = [...key, ...("filter" in pick ? pick.filter.columns : [pick.by])];
        const measure = measuresOf(desk, table).find(({ column }) => !own.includes(column));
        return measure ? askFigure(desk, claim, measure) : UNWORDED;
      },
    },
  ],

  keeps({ table: own, key, pick }, table, desk) {
    if (table !== own) return undefined;
    if ("filter" in pick) return pick.filter;
    const { quote } = desk;
    const [columns, by] = [key.map((column) => desk.name({ table, column })), desk.name({ table, column: pick.by })];
    // Inside the subquery the table's name is its own, so a test that the catalog gives needs no rewriting.
    const picked = `SELECT ${columns.join(", ")}, ${pick.last ? "MAX" : "MIN"}(${by}) FROM ${quote.table(table)}`;
    const among = pick.among ? ` WHERE ${pick.among}` : "";
    const sql = `(${columns.join(", ")}, ${by}) IN (${picked}${among} GROUP BY ${columns.join(", ")})`;
    return { sql: pick.among ? `(${pick.among}) AND ${sql}` : sql, columns: [pick.by] };
  },
};
