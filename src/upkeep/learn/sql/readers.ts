import { isOwnKey } from "../../../core/schema.js";
import type { Source } from "../../../sql/atoms/term.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import type { Study } from "./study.js";

/** Whether a query counts or lists a table's rows. One that only looks a row up by its key needs no rule about them. */
export function countsRowsOf({ schema }: Study, { tables, joins, conditions }: TrustedQuery, table: string): boolean {
  const isLookedUp = (source: Source): boolean =>
    [
      ...joins.flatMap(({ pairs }) => pairs.flatMap(({ columns }) => columns)),
      ...conditions.flatMap(({ subject, test, columns }) =>
        test.kind === "in" || (subject.kind === "operation" && /^(=|in)$/.test(subject.name)) ? columns : [],
      ),
    ].some((column) => column.source === source && isOwnKey(schema, column));
  return tables.some((source) => source.table === table && !isLookedUp(source));
}
