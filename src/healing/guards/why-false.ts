import type { Claim } from "../../claims/claim.js";
import type { Filter } from "../../claims/rows.js";
import { hasValue } from "../../claims/text.js";
import type { Draft } from "../../proposals/proposal.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import type { Guards } from "./guards.js";

/** A test of one column against whole values. A bound or a pattern need not be stored. */
const MATCHES_VALUES = /^\S+ (?:=|<>|!=|(?:NOT )?IN) /i;

/** Holds a draft's claims, and each value that it gives, against today's data. Completes a sentence with what is false. */
export async function whyFalse(
  { claims, wording }: Pick<Draft, "claims" | "wording">,
  guards: Guards,
): Promise<string | undefined> {
  for (const claim of claims) {
    for (const { column, value } of valuesIn(claim).filter((own) => hasValue(wording?.text ?? "", own.value))) {
      const needed = [{ values: [value], meaning: null }];
      if (!(await guards.bearsOut({ kind: "values", table: claim.table, column, stored: [], distinct: 0, needed })))
        return `no row has ${showLiteral(value)} now.`;
    }
    if (!(await guards.bearsOut(claim))) return "today's data does not bear it out.";
    if (!(await guards.fitsFigures(claim))) return "today's data does not fit the figures that it rests on.";
  }
  return undefined;
}

function valuesIn(claim: Claim): { column: string; value: Literal }[] {
  if (claim.kind === "values") return claim.stored.map((value) => ({ column: claim.column, value }));
  const filters: readonly Filter[] = claim.kind === "term" ? claim.filters : "filter" in claim ? [claim.filter] : [];
  return filters.flatMap(({ sql, columns: [column, another], values }) =>
    column && !another && MATCHES_VALUES.test(sql)
      ? values.flatMap((value) => (value.type === "text" ? { column, value } : []))
      : [],
  );
}
