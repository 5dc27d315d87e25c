import { count } from "../../../core/prose.js";
import type { Survey } from "../../survey.js";
import type { Candidate } from "../candidate.js";
import type { ColumnProfile, Profile } from "./profile.js";

export type Pair = readonly [child: ColumnProfile, parent: ColumnProfile];

/** Columns of one table that may find their rows in another. */
export interface Link {
  readonly child: Profile;
  readonly parent: Profile;
  readonly pairs: readonly Pair[];
}

export interface FoundJoin extends Candidate {
  /** The child's columns in it. */
  readonly on: readonly string[];
}

/** How many of the child's different keys, and of the rows that have one, the parent has too. */
export interface Inclusion {
  readonly keys: number;
  readonly keysFound: number;
  readonly rows: number;
  readonly rowsFound: number;
}

/** By counts alone, so the columns may be personal. The parent is read whole, since a sample of it would lack most keys. */
export async function inclusionOf(survey: Survey, { child, parent, pairs }: Link): Promise<Inclusion | undefined> {
  const keys = (side: 0 | 1, from: string): string => {
    const names = pairs.map((pair) => `t.${survey.quote.name(pair[side].column)}`);
    const filled = names.map((name) => `${name} IS NOT NULL`).join(" AND ");
    return `(SELECT ${names.map((name, i) => `${name} AS k${i}`).join(", ")}, COUNT(*) AS n FROM ${from} t WHERE ${filled} GROUP BY ${names.join(", ")})`;
  };
  const on = pairs.map((_, i) => `p.k${i} = c.k${i}`).join(" AND ");
  const joined = `${keys(0, child.extent.from)} c LEFT JOIN ${keys(1, survey.quote.table(parent.table.name))} p ON ${on}`;
  const counts = await survey.counts(
    `SELECT COUNT(*), COUNT(p.n), SUM(c.n), SUM(CASE WHEN p.n > 0 THEN c.n ELSE 0 END) FROM ${joined}`,
  );
  if ("problem" in counts) return undefined;
  const [all = 0, keysFound = 0, rows = 0, rowsFound = 0] = counts;
  return all > 0 ? { keys: all, keysFound, rows, rowsFound } : undefined;
}

/** Real data has a few orphans, and often one marker for "none". */
export function isIncluded({ keys, keysFound, rows, rowsFound }: Inclusion): boolean {
  return (keysFound >= keys * 0.98 && rowsFound >= rows * 0.98) || (keys >= 20 && keysFound === keys - 1);
}

export function sayInclusion({ child, parent }: Link, { keys, rows, rowsFound }: Inclusion): string {
  const share = rowsFound === rows ? "All" : `${rowsFound.toLocaleString("en-US")} of the`;
  const where = `${child.extent.isSample ? "a sample of " : ""}${child.table.name}`;
  return `${share} ${count(rows, "row")} with a value in ${where} find a row in ${parent.table.name}. They have ${count(keys, "different value")}.`;
}

export function conditionOf({ quote }: Survey, { pairs }: Link): string {
  return pairs.map((pair) => pair.map(({ table, column }) => quote.column(table, column)).join(" = ")).join(" AND ");
}
