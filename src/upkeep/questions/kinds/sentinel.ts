import type { SentinelClaim } from "../../../claims/kinds/sentinel.js";
import { sameColumn } from "../../../sql/atoms/term.js";
import type { Asker } from "../desk.js";
import { askFigure, worded } from "../phrasing.js";

export const sentinel: Asker<SentinelClaim> = {
  ask(claim, desk) {
    if (desk.family(claim) === "number") return [{ word: () => askFigure(desk, claim, claim, "AVG") }];
    const word = () => {
      const [things, label] = [desk.things(claim.table), desk.label(claim)];
      const sql = (own: typeof desk): string => own.count(claim.table, `${own.value(claim)} IS NULL`);
      return worded(
        things && label && `How many ${things} have no known ${label}?`,
        sql(desk),
        sql(desk.without(claim)),
      );
    };
    return claim.missing ? [{ word }] : [];
  },

  reads(claim, column, sql, desk) {
    if (!sameColumn(claim, column)) return undefined;
    const [name, markers] = [desk.name(claim), claim.markers.map(desk.quote.literal).join(", ")];
    return sql === name && claim.markers.length === 1
      ? `NULLIF(${name}, ${markers})`
      : `CASE WHEN ${name} IN (${markers}) THEN NULL ELSE ${sql} END`;
  },
};
