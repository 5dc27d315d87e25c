import { joinNeighbours } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { isDeclared } from "../../sql/atoms/joins.js";
import { type ColumnRef, sameColumn } from "../../sql/atoms/term.js";
import { familyOf } from "../case.js";
import type { Case } from "../rule.js";

const TABLES_SEARCHED = 5;
const COLUMNS_SEARCHED = 40;

/** The one other column that holds a text, in the table where it was sought or in a table that it joins. */
export async function findHome(failure: Case, sought: ColumnRef, text: string): Promise<ColumnRef | undefined> {
  const { agent, catalog, schema, probes } = failure;
  const near = [
    sought.table,
    ...agent.tables.map(({ table }) => table),
    ...(joinNeighbours(schema).get(sought.table) ?? []),
  ];
  for (const table of unique(near).slice(0, TABLES_SEARCHED)) {
    const columns = (findNamed(schema, table)?.columns ?? [])
      .map(({ name: column }) => ({ table, column }))
      .filter(
        (ref) =>
          familyOf(failure, ref) === "text" && !sameColumn(ref, sought) && !isDeclared(catalog.tables, ref, sought),
      )
      .map((ref) => ref.column);
    const [column, another] = await probes.holding(table, columns.slice(0, COLUMNS_SEARCHED), text);
    if (column !== undefined) return another === undefined ? { table, column } : undefined;
  }
  return undefined;
}
