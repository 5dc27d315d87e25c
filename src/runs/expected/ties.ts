import { columnOf, mapColumn } from "../../core/rows/packed-rows.js";
import type { Rows, Value } from "../../core/values.js";
import { CellCodes } from "../../judge/cells.js";
import { compare, type Expectation } from "../../judge/compare.js";
import { readerOf } from "../../judge/values/readings.js";
import { withSortKeys } from "../../sql/result-shape.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import { findOwnFold } from "./collation.js";

/** How many rows past a LIMIT are looked at for ties. */
const BEYOND = 1000;
const MAX_ROW_PAIRS = 20_000;

/** How a query's ORDER BY places its rows. */
export interface Ordering {
  /** For each sort key, its values from the first row to some way past the LIMIT. */
  readonly keys: readonly (readonly Value[])[];
  /** The query says where NULL goes under its first key. */
  readonly placesNull: boolean;
  /** For each row of the result, a number that it shares with the rows that it ties with. */
  readonly groups: readonly number[];
  /** Where LIMIT cuts through a tie: every row that could have been returned, and whether it must be. */
  readonly candidates: readonly { readonly row: Rows["rows"][number]; readonly certain: boolean }[];
}

/** Rows that a suite gives have no sort key, so any column that only rises or only falls may be it. */
export function givenTies({ columns, rows }: Rows): Ordering["groups"] | undefined {
  const steps = columns
    .map((_, column) => rows.map((row, i) => (i === 0 ? 0 : step(rows[i - 1]?.[column] ?? null, row[column] ?? null))))
    .filter((own) => own.includes(1) !== own.includes(-1));
  let group = 0;
  return steps.length > 0 ? rows.map((_, i) => (steps.every((own) => own[i] === 0) ? group : ++group)) : undefined;
}

function step(from: Value, to: Value): number {
  const [a = "", b = ""] = [from, to].map((value) => String(typeof value === "object" ? (value?.text ?? "") : value));
  const gap = Number(b) - Number(a);
  return Math.sign(Number.isNaN(gap) ? b.localeCompare(a, "en") : gap);
}

/** Undefined for a query with neither ORDER BY nor LIMIT, and where it cannot be found out. */
export async function findOrdering(sql: string, result: Rows, warehouse: Warehouse): Promise<Ordering | undefined> {
  const keyed = withSortKeys(sql, warehouse.dialect);
  if (!keyed || !Number.isInteger(keyed.offset) || result.rows.length === 0) return undefined;
  const [start, end] = [keyed.offset, keyed.offset + result.rows.length];
  const all = await warehouse.query(keyed.sql, { rows: end + BEYOND });
  // Under DISTINCT, a sort key that was not a result column can add rows.
  if (!all.ok || all.rows.length < end || (!keyed.limited && all.rows.length > end)) return undefined;

  const width = result.columns.length;
  const keys = all.columns.slice(width).map((_, i) => {
    const column = columnOf(all.rows, width + i);
    return Array.from({ length: column.length }, (_, row) => column.at(row) ?? null);
  });
  const coded: Int32Array[] = [];
  for (const [i, values] of keys.entries()) {
    const read = readerOf(all.types?.[width + i] ?? null);
    const fold = await findOwnFold([all, width + i], warehouse);
    coded.push(
      new CellCodes(mapColumn(values, (value) => (fold && typeof value === "string" ? fold(value) : read(value))))
        .codes,
    );
  }
  let group = 0;
  const groups = Array.from({ length: all.rows.length }, (_, i) =>
    coded.every((codes) => codes[i] === codes[i - 1]) ? group : ++group,
  );
  const within = groups.slice(start, end);
  const cut = [groups[start - 1], groups[end]].filter((outside) => outside === within[0] || outside === within.at(-1));
  const returned = new Set(cut.length > 0 ? within : []);
  const candidates = groups.flatMap((own, i) =>
    returned.has(own) ? { row: all.rows[i]?.slice(0, width) ?? [], certain: !cut.includes(own) } : [],
  );
  return { keys, placesNull: keyed.placesNull, groups: within, candidates };
}

/** Whether the actual rows are another way to cut the tie, or all of it. */
export function picksAmongTies({ candidates }: Ordering, expectation: Expectation, actual: Rows): boolean {
  const matches = (wanted: Rows["rows"], rows: Rows["rows"]): boolean =>
    compare(
      { ...expectation, ordered: false, result: { ...expectation.result, rows: wanted } },
      { ...actual, rows },
    ) === "same";
  if (candidates.length === 0) return false;
  if (actual.rows.length !== expectation.result.rows.length)
    return matches(
      candidates.map(({ row }) => row),
      actual.rows,
    );
  if (actual.rows.length * candidates.length > MAX_ROW_PAIRS) return false;
  const left = [...candidates].sort((a, b) => Number(b.certain) - Number(a.certain));
  const allFound = actual.rows.every((own) => {
    const index = left.findIndex(({ row }) => matches([row], [own]));
    return index >= 0 && left.splice(index, 1);
  });
  return allFound && !left.some(({ certain }) => certain);
}
