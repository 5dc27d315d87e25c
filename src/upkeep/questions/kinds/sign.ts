import type { SignClaim } from "../../../claims/kinds/sign.js";
import { rowsSql } from "../../../claims/rows.js";
import type { Asker } from "../desk.js";
import { askFigure, inUnit, worded } from "../phrasing.js";

export const sign: Asker<SignClaim> = {
  ask(claim, desk) {
    const { table, amounts, within } = claim;
    const amount = { table, column: amounts[0] ?? claim.column };
    if (!within) return [{ word: () => askFigure(desk, claim, amount, "SUM") }];
    const sql = (minus: string): string =>
      desk.select(`${minus}SUM(${desk.value(amount)})`, table, { where: [within.sql] });
    const [things, label] = [desk.things(table), desk.label(amount)];
    const question =
      things &&
      label &&
      `What is the total ${label} of the ${things} that count as "${within.phrase}"${inUnit(desk, amount)}?`;
    return within.phrase ? [{ word: () => worded(question, sql("-"), sql("")) }] : [];
  },

  reads({ table, amounts, rows, within }, column, sql, { quote }) {
    if (column.table !== table || !amounts.includes(column.column) || within) return undefined;
    return rows ? `CASE WHEN ${rowsSql(table, rows, quote)} THEN -1 ELSE 1 END * ${sql}` : `-1 * ${sql}`;
  },
};
