import { unique } from "../../../core/collections.js";
import type { Column, Source } from "../../../sql/atoms/term.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import type { Study } from "./study.js";

/** Those that count or list a table's rows. A query that only looks a row up by its key needs no rule about them. */
export async function countingRowsOf(
  { probes }: Study,
  queries: readonly TrustedQuery[],
  table: string,
): Promise<TrustedQuery[]> {
  async function isLookedUp({ joins, conditions }: TrustedQuery, source: Source): Promise<boolean> {
    const equated = conditions.filter(
      ({ subject, test }) => test.kind === "in" || (subject.kind === "operation" && subject.name === "="),
    );
    const keys: (readonly Column[])[] = [
      ...joins.map(({ pairs }) => pairs.flatMap(({ columns }) => columns)),
      ...equated.map(({ columns }) => columns),
    ];
    for (const key of keys) {
      const own = unique(key.flatMap((column) => (column.source === source ? column.column : []))).sort();
      const counts = own.length > 0 ? await probes.repeats(table, own) : undefined;
      if (counts && counts.rows === counts.distinct) return true;
    }
    return false;
  }
  const found: TrustedQuery[] = [];
  for (const query of queries)
    for (const source of query.tables)
      if (source.table === table && !(await isLookedUp(query, source))) found.push(query);
  return unique(found);
}
