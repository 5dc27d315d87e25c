import { countBefore } from "../../core/collections.js";
import type { Matches } from "./table-index.js";

/** How many of the best matches are weighed with their neighbours, for each one that is kept. */
const CANDIDATES = 3;
/** A table that thousands refer to counts only its best few. */
const MOST_NEIGHBOURS = 12;
/** How much a word counts when it is found one join away. */
const JOINED = 0.7;
/** The share of a table's standing that passes to a table that it joins, if that one matches nothing itself. */
const NEIGHBOUR_SHARE = 0.6;

/**
 * The places of the tables that a question needs, the likeliest first. A query reads tables that join, so a match is
 * weighed by how much of the question it covers together with its neighbours. Those follow it, and then theirs,
 * since lookups and bridges are seldom named.
 */
export function rankTables(
  { scores, parts }: Matches,
  neighbours: readonly (readonly number[])[],
  most: number,
): number[] {
  const scoreOf = (place: number): number => scores[place] ?? 0;
  const near = (place: number): readonly number[] => {
    const all = neighbours[place] ?? [];
    return all.length > MOST_NEIGHBOURS ? best(all.map(scoreOf), MOST_NEIGHBOURS, -1).map((i) => all[i] ?? 0) : all;
  };
  const standing = new Map<number, number>();
  const raise = (place: number, value: number): void => {
    if (value > (standing.get(place) ?? 0)) standing.set(place, value);
  };
  const seeds = best(scores, most * CANDIDATES, 0).map((place) => {
    const covered = parts(place);
    for (const other of near(place).filter(scoreOf))
      for (const [i, part] of parts(other).entries()) covered[i] = Math.max(covered[i] ?? 0, part * JOINED);
    return { place, value: covered.reduce((sum, part) => sum + part, 0) };
  });
  const passed = (from: number, to: number): number =>
    NEIGHBOUR_SHARE + (0.99 - NEIGHBOUR_SHARE) * Math.min(1, scoreOf(to) / scoreOf(from));
  for (const { place, value } of seeds.sort((a, b) => b.value - a.value).slice(0, most)) {
    raise(place, value);
    for (const next of near(place)) {
      raise(next, value * passed(place, next));
      for (const far of near(next)) raise(far, value * passed(place, next) * passed(place, far) * 0.9);
    }
  }
  return [...standing].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([place]) => place);
}

/** The places of the highest values above a floor, without sorting the rest. */
export function best(values: ArrayLike<number>, amount: number, floor: number): number[] {
  const kept: number[] = [];
  let least = floor;
  for (let place = 0; place < values.length; place++) {
    const value = values[place] as number;
    if (value <= least) continue;
    const at = countBefore(kept, (other) => (values[other] as number) >= value);
    kept.splice(at, 0, place);
    if (kept.length > amount) kept.pop();
    if (kept.length === amount) least = values[kept[amount - 1] as number] as number;
  }
  return kept;
}
