import { allOf, type Rows, rowsSql, sayRows } from "../../claims/rows.js";
import { has } from "../../claims/text.js";
import { targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import type { Scale } from "../../sql/atoms/scales.js";
import { descend, isOperation } from "../../sql/atoms/term.js";
import { signingAt } from "../arithmetic-at.js";
import { filterOf, refOf } from "../case.js";
import { agentScale, choosing, factorsOf, scalesOf } from "../evidence/scaling.js";
import { inQuestion } from "../language/constants.js";
import { wholeOf } from "../language/phrases.js";
import { conditionsAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** Amounts count with another sign than they are stored with: in some rows, such as credit notes, or in all. */
export const undocumentedSign: Rule = {
  id: "undocumented-sign",
  async find(failure) {
    const suspects: Suspect[] = [];
    for (const scale of failure.expected ? scalesOf(failure, failure.expected) : []) {
      const suspect = scale.beside.length === 0 && !scale.cancels ? await reversed(failure, scale) : undefined;
      if (suspect) suspects.push(suspect);
    }
    return suspects;
  },
};

/** "All but 'D'" is said as the one value that is left. */
export async function spelledOut(
  { probes }: { readonly probes: Pick<Case["probes"], "values"> },
  table: string,
  rows: Rows,
): Promise<Rows> {
  const all = rows.negated ? await probes.values({ table, column: rows.column }) : undefined;
  const [only, more] = (all?.stored ?? []).filter((value) => !has(rows.values, value));
  return only && !more ? { ...rows, values: [{ type: only.type, value: only.value }], negated: false } : rows;
}

async function reversed(failure: Case, scale: Scale): Promise<Suspect | undefined> {
  const { expected, question, probes, privacy, lab, quote } = failure;
  const { table, column } = scale.column;
  const [wanted, own] = [factorsOf(scale, "sign"), factorsOf(agentScale(failure, scale), "sign")];
  const written = wanted?.exceptions[0]?.rows;
  const rows = written && (await spelledOut(failure, table, written));
  const isAbsolute = (one: Scale | undefined): boolean =>
    descend(one?.root ?? scale.column).some((term) => isOperation(term, "abs"));
  const isReversed = (wanted?.factor === -1 && scale.offset === 0) || isAbsolute(scale);
  const hasIt = rows
    ? JSON.stringify(wanted) === JSON.stringify(own)
    : own?.factor === -1 || isAbsolute(agentScale(failure, scale));
  if (!expected || !wanted || hasIt || !(rows || isReversed)) return undefined;
  const amount = quote.column(table, column);
  if (rows) {
    // "The difference between 2024 and 2025" subtracts rows too.
    const isAsked = rows.values.some((value) => inQuestion(question, value)) && !/\bnet\b/i.test(question);
    const test = rowsSql(table, rows, quote);
    const [positive, negative] = [
      await probes.share(table, `${test} AND ${amount} > 0`),
      await probes.share(table, `${test} AND ${amount} < 0`),
    ];
    if (isAsked || privacy.withholds(table, rows.column) || !positive?.matching || negative?.matching) return undefined;
    const overlays = [
      { table, column: { name: column, as: (sql: string) => `CASE WHEN ${test} THEN -${sql} ELSE ${sql} END` } },
    ];
    if (await lab.isRight(expected, [{ overlays }])) return undefined;
    return {
      finding: { kind: "sign", table, column: rows.column, amounts: [column], rows, within: null },
      evidence: [
        `The expected query subtracts ${targetName(scale.column)} where ${sayRows(rows)}. It is positive in ${count(positive.matching, "such row")}, and negative in none.`,
      ],
      basis: "data",
      repair: repair({ overlays }, "those rows subtracted"),
      conditions: choosing(failure, table, wanted),
      at: [
        ...signingAt(expected, scale),
        ...conditionsAt(choosing(failure, table, wanted).filter(({ place }) => place !== "rows")),
      ],
    };
  }
  // All that is known is about the rows that the expected query reads.
  const kinds = expected.conditions.filter(
    ({ column: other, test, place }) =>
      other?.table === table && place !== "branch" && (other.column === column || test.kind === "in"),
  );
  const bySign = kinds.filter((condition) => condition.column?.column === column);
  const share = await probes.share(table, `${amount} < 0`);
  const isAll = share !== undefined && share.matching * 2 > share.rows && bySign.length === 0;
  const filters = (bySign.length > 0 ? bySign : kinds).flatMap((condition) => filterOf(failure, condition) ?? []);
  if (!share?.matching || (!isAll && filters.length === 0)) return undefined;
  const phrase =
    failure.phrases.find(({ open, role }) => open.length > 0 && role !== undefined) ??
    failure.phrases.find(({ open, kind }) => open.length > 0 && kind === "state");
  const flipped = { table, column: { name: column, as: (sql: string) => `-${sql}` } };
  return {
    finding: {
      kind: "sign",
      ...refOf(scale.column),
      amounts: [column],
      rows: null,
      within: isAll ? null : { sql: allOf(filters), phrase: bySign.length > 0 && phrase ? wholeOf(phrase) : null },
    },
    evidence: [
      `The expected query reverses the sign of ${targetName(scale.column)}, which is negative in ${share.matching.toLocaleString("en-US")} of ${count(share.rows, "row")}.`,
    ],
    basis: "data",
    repair: repair({ overlays: [flipped] }, "its sign reversed"),
    conditions: bySign,
    at: [...signingAt(expected, scale), ...conditionsAt(bySign)],
  };
}
