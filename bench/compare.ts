// Five columns, two of them floats that differ in their last digits, with rows and columns shuffled. The ratio moves
// between 13 and 18 from run to run, as the larger size outgrows the CPU's cache.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { compare } from "../src/judge/compare.js";

const SIZES = [100_000, 1_000_000];
const TRIES = 7;

/** An id, a label, a category and two floats. The actual result has its rows and columns shuffled, and its floats nudged. */
function results(size) {
  let state = 7;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const seeds = Array.from({ length: size }, (_, i) => [i, random(), random()]);
  const row = ([i, a, b], noise) => [BigInt(i), `item ${i}`, `group ${i % 50}`, a * noise, b * 1e6 * noise];
  const expected = seeds.map((seed) => row(seed, 1));
  for (let i = size - 1; i > 0; i--) {
    const other = Math.floor(random() * i);
    [seeds[i], seeds[other]] = [seeds[other], seeds[i]];
  }
  const actual = seeds.map((seed) => row(seed, 1 + 1e-14)).map(([id, label, group, a, b]) => [b, group, id, a, label]);
  return [expected, actual].map((rows) => ({ columns: ["a", "b", "c", "d", "e"], rows, truncated: false }));
}

export function time(size) {
  const [result, actual] = results(size);
  const started = performance.now();
  if (compare({ result, ordered: false }, actual) !== "same") throw new Error("The results should match.");
  return performance.now() - started;
}

/** Each comparison has a process of its own, so that none pays for another's garbage. */
export function run() {
  const script = (size) =>
    `import(${JSON.stringify(fileURLToPath(import.meta.url))}).then(({ time }) => console.log(time(${size})))`;
  const once = (size) => Number(execFileSync(process.execPath, [...process.execArgv, "-e", script(size)]));
  // The sizes take turns, so that a busy minute slows both.
  const tries = Array.from({ length: TRIES }, () => SIZES.map(once));
  const medians = SIZES.map((_, i) => tries.map((times) => times[i]).sort((a, b) => a - b)[TRIES >> 1]);
  console.table(Object.fromEntries(SIZES.map((size, i) => [`${size} rows`, { milliseconds: Math.round(medians[i]) }])));
  console.log(`Ten times the rows take ${(medians[1] / medians[0]).toFixed(1)} times as long.`);
}
