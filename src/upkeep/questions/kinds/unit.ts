import type { UnitClaim } from "../../../claims/kinds/unit.js";
import { rowsSql } from "../../../claims/rows.js";
import { sameColumn } from "../../../sql/atoms/term.js";
import type { Asker } from "../desk.js";
import { askFigure } from "../phrasing.js";

export const unit: Asker<UnitClaim> = {
  // A rate needs a join that the claim does not give, and a figure for a batch reads two ways.
  ask: (claim, desk) => (claim.converts || claim.per ? [] : [{ word: () => askFigure(desk, claim, claim) }]),

  reads(claim, column, sql, { quote }) {
    const { table, factor, exceptions, offset, converts } = claim;
    if (converts || !sameColumn(claim, column)) return undefined;
    const moved = offset === 0 ? sql : `(${sql} ${offset < 0 ? "-" : "+"} ${Math.abs(offset)})`;
    const cases = exceptions.map((own) => `WHEN ${rowsSql(table, own.rows, quote)} THEN ${scaled(moved, own.factor)}`);
    return cases.length > 0 ? `CASE ${cases.join(" ")} ELSE ${scaled(moved, factor)} END` : scaled(moved, factor);
  },
};

/** The point keeps an engine from dividing whole numbers. */
function scaled(sql: string, factor: number): string {
  const divisor = Number((1 / factor).toPrecision(10));
  if (factor === 1) return sql;
  return Number.isInteger(divisor) ? `${sql} / ${divisor}.0` : `${sql} * ${Number(factor.toPrecision(10))}`;
}
