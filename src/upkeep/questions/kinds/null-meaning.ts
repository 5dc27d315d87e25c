import type { NullMeaningClaim } from "../../../claims/kinds/null-meaning.js";
import { sameColumn } from "../../../sql/atoms/term.js";
import type { Asker } from "../desk.js";
import { askFigure, countedAs, worded } from "../phrasing.js";

export const nullMeaning: Asker<NullMeaningClaim> = {
  ask(claim, desk) {
    const { table, means } = claim;
    if ("sql" in means) return desk.family(claim) === "number" ? [{ word: () => askFigure(desk, claim, claim) }] : [];
    const { phrase } = means;
    const sql = (): string => desk.count(table, `${desk.name(claim)} IS NULL`);
    return phrase
      ? [{ word: () => worded(countedAs(desk, claim, phrase, "unlabelled"), sql(), desk.count(table)) }]
      : [];
  },

  reads({ means, ...claim }, column, sql) {
    if (!sameColumn(claim, column) || !("sql" in means)) return undefined;
    return means.within ? `CASE WHEN ${means.within} THEN ${means.sql} ELSE ${sql} END` : means.sql;
  },
};
