import { showValue } from "../../../core/values.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { OWN_MARK, type Warehouse } from "../../../warehouse/warehouse.js";
import { MAX_QUERIES, type SqlSource } from "./trusted-sql.js";

/** The statements that the server remembers. `note` says how to get those that it could keep and does not give. */
export async function serverHistory(
  warehouse: Warehouse,
  seconds: number,
): Promise<{ source?: SqlSource; note?: string }> {
  const { history } = DIALECTS[warehouse.dialect];
  if (!history) return {};
  const { name, queries, hidden, needs } = history;
  const unread = { note: `No queries were read from ${name}. To learn from it, ${needs}.` };
  for (const query of queries) {
    const result = await warehouse.query(`${query} LIMIT ${MAX_QUERIES}`, { seconds, rows: MAX_QUERIES });
    if (!result.ok && result.kind === "timeout") return { note: `Reading ${name} took more than ${seconds} s.` };
    if (!result.ok) continue;
    const rows = result.rows.map((row) => row.map((value) => (value === null ? "" : showValue(value))));
    if (rows.length === 0 || rows.some(([digest]) => digest === hidden)) return unread;
    const visit: SqlSource["visit"] = (take, skip) => {
      for (const [digest = "", example = "", isOwn] of rows)
        if (isOwn === "1" || example.startsWith(OWN_MARK) || /^SET STATEMENT `?max_statement_time/i.test(digest))
          skip("own");
        // An example that was cut short may still be a whole query, with its last tests gone.
        else take(example && !example.endsWith("...") ? example : digest);
    };
    return { source: { name, visit } };
  }
  return unread;
}
