import type { Claim } from "../../claims/claim.js";
import type { Code, Rows } from "../../claims/rows.js";
import { hasValue } from "../../claims/text.js";
import { targetName } from "../../core/names.js";
import type { Draft } from "../../proposals/proposal.js";
import { showLiteral } from "../../sql/quoting.js";
import type { Guards } from "./guards.js";

/** Holds a draft's claims, and each value that it gives, against today's data. Completes a sentence with what is false. */
export async function whyFalse(
  { claims, wording }: Pick<Draft, "claims" | "wording">,
  guards: Guards,
): Promise<string | undefined> {
  for (const claim of claims) {
    const listed =
      claim.kind === "values" ? claim.stored.map((value) => ({ table: claim.table, column: claim.column, value })) : [];
    const given = [...listed, ...codesIn(claim)].filter(({ value }) => hasValue(wording?.text ?? "", value));
    const gone = await firstGone(given, guards);
    if (gone) return `no row has ${showLiteral(gone.value)} now.`;
    if (!(await guards.bearsOut(claim))) return "today's data does not bear it out.";
    if (!(await guards.fitsFigures(claim))) return "today's data does not fit the figures that it rests on.";
  }
  return undefined;
}

/** A query still runs with a code that has left the data, and a sentence that is taken from it would teach that code. */
export async function whyOutdated(claims: readonly Claim[], guards: Guards): Promise<string | undefined> {
  const gone = await firstGone(claims.flatMap(codesIn), guards);
  return (
    gone && `It comes from a query that names ${showLiteral(gone.value)}, which no row of ${targetName(gone)} has.`
  );
}

async function firstGone(codes: readonly Code[], guards: Guards): Promise<Code | undefined> {
  for (const code of codes) {
    const { table, column, value } = code;
    const needed = [{ values: [value], meaning: null }];
    if (!(await guards.bearsOut({ kind: "values", table, column, stored: [], distinct: 0, needed }))) return code;
  }
  return undefined;
}

/** Those that it took over from a query. */
export function codesIn(claim: Claim): Code[] {
  const inRows = ({ column, values }: Omit<Rows, "negated">): Code[] =>
    values.map((value) => ({ table: claim.table, column, value }));
  if (claim.kind === "sign") return claim.rows ? inRows(claim.rows) : [];
  if (claim.kind === "unit") return claim.exceptions.flatMap(({ rows }) => inRows(rows));
  if (claim.kind === "sentinel") return inRows({ column: claim.column, values: claim.markers });
  const own = "pick" in claim ? claim.pick : claim;
  const tests = claim.kind === "term" ? [claim.formula, ...claim.filters] : "filter" in own ? [own.filter] : [];
  return tests.flatMap((test) => test?.stored ?? []);
}
