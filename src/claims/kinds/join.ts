import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { bareName, type ColumnRef } from "../../sql/atoms/term.js";
import type { ClaimKind } from "../kind.js";
import { code, hasName } from "../text.js";

/** How a table's rows find theirs in another, where no key says so. */
export interface JoinClaim extends ColumnRef {
  readonly kind: "join";
  readonly to: ColumnRef;
  /** All of it: each pair of columns, with any cast and any bounds in time. */
  readonly condition: string;
  /** Each column in the condition. */
  readonly columns: readonly string[];
  /** Columns that look right for it, and give other rows. */
  readonly notOn: readonly string[];
  /** Each row finds one at most. */
  readonly isUnique: boolean;
}

export const join: ClaimKind<JoinClaim> = {
  lack: (claim) => `nothing in the catalog says how ${claim.table} joins ${claim.to.table}`,
  pointsTo: ({ to }) => to,

  say({ to, condition, notOn, isUnique }) {
    const isComposite = / AND /.test(condition);
    const whole = isComposite ? " Every part is needed." : "";
    const warning = notOn.length > 0 ? ` Do not join on ${list(notOn, "or")}.` : "";
    return `${!isUnique ? `Matches ${targetName(to)}, which repeats` : isComposite ? `Leads to ${to.table}` : `Refers to ${targetName(to)}`}: join on ${code(condition)}.${whole}${warning}`;
  },

  // The passage is about one of the two columns, so it need not name that one.
  isStated: ({ table, column, to, columns }, passage) =>
    [to.table, table].some((other) => hasName(passage, bareName(other)) || /\bjoin/i.test(passage)) &&
    [column, to.column].some(
      (own) =>
        columns.every((other) => other === own || hasName(passage, other)) &&
        columns.some((other) => hasName(passage, other)),
    ),

  merge: (a, b) => (b.columns.length > a.columns.length ? b : a),
  check: ({ table, to, condition }, quote) =>
    `SELECT COUNT(*) FROM (SELECT 1 AS one FROM ${quote.table(table)} JOIN ${quote.table(to.table)} ON ${condition} LIMIT 1) joined`,
  /** Only a plain reference promises that its values are found. */
  recheck({ table, column, to, condition, isUnique }, quote) {
    const joined = `SELECT COUNT(*) FROM ${quote.table(table)} JOIN ${quote.table(to.table)} ON ${condition}`;
    const all = `SELECT COUNT(${quote.column(table, column)}) FROM ${quote.table(table)}`;
    return isUnique && !/ AND /.test(condition)
      ? [`SELECT CASE WHEN (${joined}) * 10 < (${all}) THEN 0 ELSE 1 END`]
      : [];
  },
  refuted: { evidence: "Fewer than one row in ten finds another by that join now." },
  reasoning: "No key declares this join. The expected query uses it, and its values match in the warehouse.",
  confidence: 0.9,
};

/** The column that a description says this one refers to. */
export function referenceIn(description: string): ColumnRef | undefined {
  const [, table, column] = /\b(?:refers to|references) ([\w.]+)\.(\w+)/i.exec(description) ?? [];
  return table && column ? { table, column } : undefined;
}
