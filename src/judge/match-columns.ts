import type { Rows } from "../core/values.js";
import type { ExpectedColumn, Pairing } from "./expected-column.js";
import { FirstRows, mix } from "./first-rows.js";
import { type Groups, pairRows } from "./pair-rows.js";

/** An expected result, with each column's values numbered. */
export interface Coded {
  readonly result: Rows;
  readonly columns: readonly ExpectedColumn[];
}

/**
 * Whether some choice of the actual result's columns, in some order, gives the expected rows. Rows start in
 * `groups` and are split further by one column at a time, so a wrong choice fails at once.
 * With `asSets`, how often a row occurs makes no difference.
 */
export function matchColumns({ columns: expected }: Coded, actual: Rows, groups: Groups, asSets = false): boolean {
  const used = new Set<number>();
  const search = (chosen: readonly Pairing[], sofar: Groups): boolean => {
    const column = expected[chosen.length];
    if (!column) return asSets || pairRows(chosen, sofar);
    const tried: Pairing[] = [];
    const leadsOn = (pairing: Pairing, index: number): boolean => {
      const { cells } = pairing;
      const codes = pairing.complete();
      const repeats = (other: Pairing): boolean =>
        !cells.loose && other.cells === cells && other.complete()?.every((code, row) => code === codes?.[row]) === true;
      if (!codes || tried.some(repeats)) return false;
      tried.push(pairing);
      const refined = refine(sofar, cells.codes, codes, asSets);
      used.add(index);
      const found = refined !== undefined && search([...chosen, pairing], refined);
      used.delete(index);
      return found;
    };
    return actual.columns.some((_, shift) => {
      // Columns usually come in the expected order, so start there.
      const index = (chosen.length + shift) % actual.columns.length;
      return !used.has(index) && column.against(actual, index).some((pairing) => leadsOn(pairing, index));
    });
  };
  return search([], groups);
}

/** Splits the groups by one more column. Undefined if the two sides then differ. */
function refine(groups: Groups, expected: Int32Array, actual: Int32Array, asSets: boolean): Groups | undefined {
  const firstRows = new FirstRows(expected.length);
  const firstWith = (group: number, code = 0, own = -1): number =>
    firstRows.find(mix(mix(0, group), code), (row) => groups.expected[row] === group && expected[row] === code, own);
  // A group is numbered after one of its rows, and most columns leave it whole.
  const stays = (group: number, code: number | undefined): boolean =>
    expected[group] === code && groups.expected[group] === group;
  const left = groups.expected.map((group, row) =>
    stays(group, expected[row]) ? group : firstWith(group, expected[row], row),
  );
  const right = groups.actual.map((group, row) => (stays(group, actual[row]) ? group : firstWith(group, actual[row])));
  if (right.includes(-1)) return undefined;
  const [wanted, got] = [tally(left, left.length), tally(right, left.length)];
  const agree = wanted.every((count, id) => (asSets ? count === 0 || got[id] !== 0 : count === got[id]));
  if (!agree) return undefined;
  // Once a column has told all rows apart, the rest split nothing, and need no copies.
  const isSplit = left.some((id, row) => id !== groups.expected[row]);
  return isSplit ? { expected: left, actual: right } : groups;
}

function tally(ids: Int32Array, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (const id of ids) counts[id] = (counts[id] ?? 0) + 1;
  return counts;
}
