import { rowsSql, sayRows } from "../../../claims/rows.js";
import { targetName } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import { factorsOf, scalesOf } from "../../../referee/evidence/scaling.js";
import { spelledOut } from "../../../referee/rules/undocumented-sign.js";
import { areStored, byColumn, candidate, habitsOf, isContested, type Lesson } from "./study.js";

/** Queries subtract some rows, such as credit notes, whose amounts are stored positive. */
export const signs: Lesson = (study, table, queries) => {
  const { probes, quote } = study;
  const scales = queries.flatMap((query) =>
    scalesOf(study, query).flatMap((scale) =>
      scale.beside.length === 0 && !scale.cancels
        ? { query, column: scale.column, rows: factorsOf(scale, "sign")?.exceptions[0]?.rows }
        : [],
    ),
  );
  return byColumn(table, scales, async (seen) => {
    const signed = [];
    for (const one of seen) if (one.rows) signed.push({ ...one, rows: await spelledOut(study, table, one.rows) });
    const habits = habitsOf(signed, ({ rows }) => sayRows(rows));
    const [best] = habits;
    if (!best) return undefined;
    const [{ column, rows }] = best.seen;
    const teller = { table, column: rows.column };
    // This year less last year subtracts rows too.
    if (rows.values.some(({ value }) => /^(19|20)\d\d/.test(value)) || !(await areStored(study, teller, rows.values)))
      return undefined;
    const test = rowsSql(table, rows, { ...quote, column: () => probes.name(teller) });
    const [above, below] = [
      await probes.share(table, `${test} AND ${probes.name(column)} > 0`),
      await probes.share(table, `${test} AND ${probes.name(column)} < 0`),
    ];
    if (!above?.matching || below?.matching !== 0) return undefined;
    const unsigned = seen.filter(
      ({ query }) => !query.uses.some((use) => use.column.table === table && use.column.column === rows.column),
    );
    return candidate(
      { kind: "sign", ...teller, amounts: [column.column], rows, within: null },
      {
        does: `subtracts ${targetName(column)} where ${sayRows(rows)}`,
        follow: best.queries,
        against: [...signed, ...unsigned].map(({ query }) => query),
        evidence: [
          `It is positive in ${count(above.matching, "such row")}${above.isSample ? " of a sample" : ""}, and negative in none.`,
        ],
        isDoubtful: isContested(habits) || unsigned.length > 1 + best.queries.length,
        strength: 0.9,
      },
    );
  });
};
