import type { Rows } from "../core/values.js";
import type { ExpectedColumn, Pairing } from "./expected-column.js";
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
  // A hash table of the first row with each group and code. At a million rows, a Map takes several times as long.
  const bits = 33 - Math.clz32(expected.length);
  const firstRows = new Int32Array(2 ** bits).fill(-1);
  const slotOf = (group: number, code = 0): number => {
    let slot = Math.imul(Math.imul(group, 0x85ebca6b) + code, 0x9e3779b1) >>> (32 - bits);
    for (let row = firstRows[slot] ?? -1; row >= 0; row = firstRows[slot] ?? -1) {
      if (groups.expected[row] === group && expected[row] === code) break;
      slot = (slot + 1) % firstRows.length;
    }
    return slot;
  };
  // A group is numbered after one of its rows, and most columns leave it whole.
  const stays = (group: number, code: number | undefined): boolean =>
    expected[group] === code && groups.expected[group] === group;
  const left = groups.expected.map((group, row) => {
    if (stays(group, expected[row])) return group;
    const slot = slotOf(group, expected[row]);
    if (firstRows[slot] === -1) firstRows[slot] = row;
    return firstRows[slot] ?? row;
  });
  const right = groups.actual.map((group, row) =>
    stays(group, actual[row]) ? group : (firstRows[slotOf(group, actual[row])] ?? -1),
  );
  if (right.includes(-1)) return undefined;
  const [wanted, got] = [tally(left, left.length), tally(right, left.length)];
  const agree = wanted.every((count, id) => (asSets ? count === 0 || got[id] !== 0 : count === got[id]));
  return agree ? { expected: left, actual: right } : undefined;
}

function tally(ids: Int32Array, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (const id of ids) counts[id] = (counts[id] ?? 0) + 1;
  return counts;
}
