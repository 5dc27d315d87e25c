import { groupBy } from "../core/collections.js";
import { toNumber } from "./cells.js";
import type { Pairing } from "./expected-column.js";

/** The search for a pairing is cubic, so more rows than this that only their numbers tell apart are paired by sorting. */
const MAX_SEARCHED = 500;

/** For each row of the expected and of the actual result, the group of rows that it cannot yet be told from. */
export interface Groups {
  readonly expected: Int32Array;
  readonly actual: Int32Array;
}

/** Whether each expected row has an actual row of its own, in its group, whose numbers are all within tolerance. */
export function pairRows(pairings: readonly Pairing[], groups: Groups): boolean {
  const columns = pairings.filter(({ cells }) => cells.loose);
  if (columns.length === 0) return true;
  const byGroup = (side: "expected" | "actual"): Map<unknown, number[][]> => {
    // What is no finite number has matched exactly already.
    const numbers = (row: number): number[] =>
      columns.map((column) => toNumber(column[side](row)) ?? 0).map((n) => (Number.isFinite(n) ? n : 0));
    const ids = groups[side];
    return new Map([...groupBy(ids.keys(), (row) => ids[row])].map(([id, members]) => [id, members.map(numbers)]));
  };
  const got = byGroup("actual");
  const near = (want: readonly number[], have: readonly number[] = []): boolean =>
    columns.every(({ cells }, i) => cells.near(want[i] ?? 0, have[i] ?? 0));
  return [...byGroup("expected")].every(([id, wanted]) => {
    const others = got.get(id) ?? [];
    const pairedBySorting = columns.some((_, i) => {
      for (const rows of [wanted, others]) rows.sort((a, b) => (a[i] ?? 0) - (b[i] ?? 0));
      return wanted.every((row, place) => near(row, others[place]));
    });
    return pairedBySorting || (columns.length > 1 && wanted.length <= MAX_SEARCHED && pairsAll(wanted, others, near));
  });
}

/** Bipartite matching, by augmenting paths. */
function pairsAll<T>(left: readonly T[], right: readonly T[], fits: (a: T, b: T) => boolean): boolean {
  const partners = new Map<T, T>();
  const place = (item: T, seen: Set<T>): boolean =>
    right.some((other) => {
      if (seen.has(other) || !fits(item, other)) return false;
      seen.add(other);
      const partner = partners.get(other);
      if (partner !== undefined && !place(partner, seen)) return false;
      partners.set(other, item);
      return true;
    });
  return left.every((item) => place(item, new Set()));
}
