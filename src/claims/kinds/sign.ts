import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { showLiteral } from "../../sql/quoting.js";
import { sentences } from "../form.js";
import { type ClaimKind, countWhere } from "../kind.js";
import { type Rows, rowsSql, sayRows } from "../rows.js";
import { code, has, hasName, hasValue } from "../text.js";

/** Amounts are stored with another sign than they count with. With `rows`, its column is the one that picks those. */
export interface SignClaim extends ColumnRef {
  readonly kind: "sign";
  readonly amounts: readonly string[];
  /** The rows that are stored positive and count against the others. Null where it is all rows. */
  readonly rows: Rows | null;
  /** Where it is all rows: those that the evidence is about, and what they are called. */
  readonly within: { readonly sql: string; readonly phrase: string | null } | null;
  /** What an owner says that those rows are, and the others. */
  readonly are?: { readonly these: string | undefined; readonly others: string | undefined };
}

const SIGN = /\b(subtract|deduct|minus|negat|signed?\b|positive|reverse)|< ?0/i;

export const sign: ClaimKind<SignClaim> = {
  lack: ({ table, amounts }) =>
    `nothing says which sign ${list(amounts.map((column) => targetName({ table, column })))} is stored with`,

  say({ table, column, amounts, rows, within }) {
    if (rows)
      return `Rows where ${sayRows(rows)} store ${list(amounts)} as positive, but count against the other rows: subtract them in every total.`;
    const sum = code(`-SUM(${targetName({ table, column })})`);
    if (!within)
      return `Stored with the opposite sign to the one that is reported, so most values are negative: reverse it, as in ${sum}.`;
    if (within.phrase)
      return `For "${within.phrase}", take only the rows where ${code(within.sql)} and reverse their sign, as in ${sum}.`;
    // That negative rows are negative tells nobody anything.
    return hasName(within.sql, column)
      ? undefined
      : `Rows where ${code(within.sql)} are stored negative and reported positive: for those rows, use ${sum}.`;
  },

  ask({ rows, within, are, ...claim }) {
    if (are) return undefined;
    const form = (these: string, others: string) => ({
      boxes: [
        { id: "these", label: these },
        { id: "others", label: others },
      ],
    });
    if (within && !within.phrase && hasName(within.sql, claim.column))
      return {
        question: `What does a negative ${targetName(claim)} stand for, and what a positive one?`,
        form: form("A negative value stands for", "A positive value stands for"),
      };
    return rows?.values.every(({ value }) => value.length <= 3) && !rows.negated
      ? {
          question: `What are the rows with ${list(rows.values.map(showLiteral), "or")} in ${targetName(claim)}, and what are the others?`,
          form: form(`Rows where ${sayRows(rows)} are`, "The other rows are"),
        }
      : undefined;
  },

  answered(claim, answers) {
    const [these, others] = [answers.get("these"), answers.get("others")];
    const { rows } = claim;
    const [first, second] = rows
      ? [`Rows where ${sayRows(rows)} are`, `Rows where ${sayRows({ ...rows, negated: true })} are`]
      : ["A negative value stands for", "A positive value stands for"];
    return {
      claim: { ...claim, are: { these, others } },
      text: sentences(these && `${first} ${these}.`, others && `${second} ${others}.`),
    };
  },

  alsoAt: ({ table, amounts }) => amounts.map((column) => ({ table, column })),
  isStated: ({ rows }, passage) =>
    SIGN.test(passage) &&
    (!rows || hasName(passage, rows.column) || rows.values.some((value) => hasValue(passage, value))),

  merge(a, b) {
    const isSame =
      a.rows?.negated !== b.rows?.negated ||
      a.rows?.values.every((value) => has(b.rows?.values ?? [], value)) !== false;
    return isSame ? { ...(a.rows?.negated ? b : a), amounts: unique([...a.amounts, ...b.amounts]).sort() } : undefined;
  },

  check({ table, column, amounts, rows }, quote) {
    const amount = quote.column(table, amounts[0] ?? column);
    return countWhere(table, rows ? `${rowsSql(table, rows, quote)} AND ${amount} > 0` : `${amount} < 0`, quote);
  },

  /** Where it is said of all rows, its sentence says that most are negative. */
  recheck: ({ table, column, rows, within }, quote) =>
    rows || within
      ? []
      : [
          `SELECT CASE WHEN SUM(CASE WHEN ${quote.column(table, column)} < 0 THEN 1 WHEN ${quote.column(table, column)} > 0 THEN -1 END) <= 0 THEN 0 ELSE 1 END FROM ${quote.table(table)}`,
        ],

  refuted: { evidence: "Those rows are no longer stored with that sign.", misleads: true },
  reasoning: "The expected query reverses the sign of these rows, and the warehouse shows how they are stored.",
  confidence: 0.85,
};
