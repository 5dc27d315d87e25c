import type { Rows } from "../core/values.js";
import { CellCodes } from "../judge/cells.js";
import { compare, type Expectation } from "../judge/compare.js";
import { withSortKeys } from "../sql/outline.js";
import type { Warehouse } from "../warehouse/warehouse.js";

/** How many rows past a LIMIT are looked at for ties. */
const BEYOND = 1000;
const MAX_ROW_PAIRS = 20_000;

export interface Ties {
  /** For each expected row, a number that it shares with the rows that it ties with. */
  readonly groups: readonly number[];
  /** Where LIMIT cuts through a tie: every row that could have been returned, and whether it must be. */
  readonly candidates: readonly { readonly row: Rows["rows"][number]; readonly certain: boolean }[];
}

/** Where the expected query's ORDER BY leaves the order open. Undefined if that cannot be found out. */
export async function findTies(sql: string, expected: Rows, warehouse: Warehouse): Promise<Ties | undefined> {
  const keyed = withSortKeys(sql, warehouse.dialect);
  if (!keyed || !Number.isInteger(keyed.offset)) return undefined;
  const [start, end] = [keyed.offset, keyed.offset + expected.rows.length];
  const all = await warehouse.query(keyed.sql, { rows: end + BEYOND });
  // Under DISTINCT, a sort key that was not a result column can add rows.
  if (!all.ok || all.rows.length < end || (!keyed.limited && all.rows.length > end)) return undefined;

  const width = expected.columns.length;
  const keys = all.columns
    .slice(width)
    .map((_, i) => new CellCodes(all.rows.map((row) => row[width + i] ?? null)).codes);
  let group = 0;
  const groups = all.rows.map((_, i) => (keys.every((codes) => codes[i] === codes[i - 1]) ? group : ++group));
  const within = groups.slice(start, end);
  const cut = [groups[start - 1], groups[end]].filter((outside) => outside === within[0] || outside === within.at(-1));
  const returned = new Set(cut.length > 0 ? within : []);
  const candidates = all.rows.flatMap((row, i) =>
    returned.has(groups[i] ?? -1) ? { row: row.slice(0, width), certain: !cut.includes(groups[i]) } : [],
  );
  return { groups: within, candidates };
}

/** Whether the actual rows are another way to cut the tie. */
export function picksAmongTies({ candidates }: Ties, expectation: Expectation, actual: Rows): boolean {
  const { result } = expectation;
  if (actual.rows.length !== result.rows.length || actual.rows.length * candidates.length > MAX_ROW_PAIRS) return false;
  const left = [...candidates].sort((a, b) => Number(b.certain) - Number(a.certain));
  const allFound = actual.rows.every((own) => {
    const index = left.findIndex(
      ({ row }) => compare({ ...expectation, result: { ...result, rows: [row] } }, { ...actual, rows: [own] }).matches,
    );
    return index >= 0 && left.splice(index, 1);
  });
  return allFound && !left.some(({ certain }) => certain);
}
