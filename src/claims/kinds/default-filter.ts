import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { type ClaimKind, countWhere } from "../kind.js";
import type { Filter } from "../rows.js";
import { code, hasName, hasValue, sqlIn } from "../text.js";

/** People count only some of a table's rows, without being asked. */
export interface DefaultFilterClaim extends ColumnRef {
  readonly kind: "default-filter";
  readonly filter: Filter;
  /** The stored values whose rows it leaves out, where they are few. */
  readonly leftOut: readonly Literal[];
  /** Where the rows are versions of one figure: the columns that they share. */
  readonly per: readonly string[];
  /** The tables whose rows were left out with those that they join. */
  readonly through: readonly string[];
}

const ADVICE =
  /\b(default|always|unless|exclud|ignor|filter|only|alone|keep|omit|drop|restrict|never count|not count|le(aves?|aving|ft)\b.{0,40}\bout\b)/i;

export const defaultFilter: ClaimKind<DefaultFilterClaim> = {
  lack: (claim) => `nothing says that ${targetName(claim)} marks rows to leave out`,

  say({ table, column, filter, leftOut, per, through }) {
    const grain = per.length > 0 ? `${table} has several rows per ${list(per)}, which ${column} tells apart. ` : "";
    const unnamed = per.length > 0 ? [] : leftOut.filter((value) => !hasValue(filter.sql, value));
    const dropped = unnamed.length > 0 ? `, which leaves out ${list(leftOut.map(showLiteral))}` : "";
    const joined =
      through.length > 0 ? ` The same goes for rows of ${list(through)}, through their join to ${table}.` : "";
    return `${grain}By default, count only rows where ${code(filter.sql)}${dropped}.${joined}`;
  },

  isStated: ({ filter, leftOut, per }, passage) =>
    (ADVICE.test(passage) || (per.length > 0 && filter.columns.every((column) => hasName(passage, column)))) &&
    (filter.values.every(({ value }) => /^[01]$/.test(value)) ||
      [...filter.values, ...leftOut].some((value) => hasValue(passage, value))),

  merge(a, b) {
    const leavesOut = ({ leftOut }: DefaultFilterClaim): string => leftOut.map(showLiteral).sort().join();
    if (a.filter.key !== b.filter.key && leavesOut(a) !== leavesOut(b)) return undefined;
    // A test that names what is left out still holds once there is a new value.
    const rank = ({ filter }: DefaultFilterClaim): number =>
      filter.sql.length - (/<>|!=|\bNOT IN\b/i.test(filter.sql) ? 1000 : 0);
    return { ...(rank(b) < rank(a) ? b : a), through: unique([...a.through, ...b.through]).sort() };
  },

  check: ({ table, filter }, quote) => countWhere(table, `CASE WHEN ${filter.sql} THEN 1 ELSE 0 END = 0`, quote),
  recheck: ({ table, filter }, quote) => [countWhere(table, filter.sql, quote)],
  refuted: { evidence: "The test now leaves out no row or every row, so what it looks for may have changed." },
  reasoning: "Expected queries leave the other rows out without being asked, so it is taken for a standing rule.",
  confidence: 0.8,
};

/** The condition that a description says always applies. */
export function defaultFilterIn(description: string): string | undefined {
  return sqlIn(/\b(?:by default|always)\b.*/is.exec(description)?.[0] ?? "")[0];
}
