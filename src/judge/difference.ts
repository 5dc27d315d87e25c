import { count, list } from "../core/prose.js";
import { columnOf, someValue } from "../core/rows/packed-rows.js";
import type { Rows, Value } from "../core/values.js";
import { toNumber } from "./cells.js";
import type { Outcome } from "./compare.js";
import type { Pairing } from "./expected-column.js";
import { constantFactor } from "./factor.js";
import { EXAMPLES, finder, type Paired, pairUp, type RowPair } from "./like-rows.js";
import type { Coded } from "./match-columns.js";

/** Enough rows to tell which column is which. */
const SAMPLED = 500;

/** How a wrong result differs from the expected one. It holds no cell, so it is safe to show. */
export interface Difference {
  readonly kind: Exclude<Outcome, "same">;
  /** Expected rows that the result lacks. */
  readonly missing: number;
  /** Rows of the result that are like no expected row. */
  readonly extra: number;
  /** Rows that both have by their key, with other values. */
  readonly changed: number;
  /** Copies of expected rows that the result has too many. */
  readonly duplicates: number;
  /** By how much one of the result's columns is larger, in every row. */
  readonly factor: number | null;
  /** For each expected column, the place of the result's column that it was compared with. */
  readonly columns: readonly (number | null)[];
}

export interface Explanation {
  readonly difference: Difference;
  readonly examples: readonly RowPair[];
  readonly reason: string;
}

export function explain(kind: Difference["kind"], coded: Coded, actual: Rows): Explanation {
  const { result: expected } = coded;
  const columns = alignColumns(coded, actual);
  const pairs = coded.columns.flatMap((column, own) => {
    const other = columns[own] ?? null;
    if (other === null) return [];
    const isNumber = someValue(columnOf(expected.rows, own), (value) => toNumber(value) !== undefined);
    const [best] = column
      .against(actual, other)
      .map((pairing) => ({
        want: pairing.cells.codes,
        got: pairing.complete() ?? new Int32Array(actual.rows.length).map((_, row) => pairing.code(row)),
      }))
      .sort((a, b) => strangers(a.got) - strangers(b.got));
    return best ? { isNumber, ...best } : [];
  });
  const everyRow = { want: upTo(expected.rows.length), got: upTo(actual.rows.length) };
  const whole = pairUp(pairs, everyRow);
  const { copies } = whole;
  const rest = { want: whole.want, got: whole.unlike };

  // A row's key is its text, or else one column, provided that it tells the expected rows apart.
  // A figure that two rows share by chance is no key, so a number counts only in front, or where every row has its like.
  const mayName = ({ isNumber, want, got }: (typeof pairs)[number], place: number): boolean => {
    if (!isNumber || place === 0) return true;
    const isFound = new Uint8Array(want.length);
    for (const code of got) if (code >= 0) isFound[code] = 1;
    return want.every((code) => isFound[code] === 1);
  };
  const keys = [pairs.filter(({ isNumber }) => !isNumber), ...pairs.filter(mayName).map((pair) => [pair])].filter(
    (key) => key.length > 0 && key.length < pairs.length,
  );
  const single = expected.rows.length === 1 && actual.rows.length === 1;
  let keyed: Paired | undefined;
  for (const key of single ? [[]] : keys) {
    const firstLike = finder(key, expected.rows.length);
    if (!everyRow.want.every((row) => firstLike("want", row) === row)) continue;
    const paired = pairUp(key, rest);
    if (paired.both === 0) continue;
    keyed = paired;
    break;
  }
  const { want: missing, got: extra } = keyed ?? rest;

  const difference: Difference = {
    kind,
    missing: missing.length,
    extra: extra.length,
    changed: keyed?.both ?? 0,
    duplicates: copies.length,
    factor: (kind === "rows" && constantFactor(expected, actual)) || null,
    columns,
  };
  const examples = [
    ...(keyed?.examples ?? []),
    ...[...missing.subarray(0, EXAMPLES)].map((row) => ({ expected: row, actual: null })),
    ...[...extra.subarray(0, EXAMPLES), ...copies.subarray(0, EXAMPLES)]
      .slice(0, EXAMPLES)
      .map((row) => ({ expected: null, actual: row })),
  ];
  return { difference, examples, reason: word(difference, expected, actual) };
}

function strangers(codes: Int32Array): number {
  return codes.reduce((sum, code) => sum + Number(code < 0), 0);
}

function upTo(length: number): Int32Array {
  return new Int32Array(length).map((_, i) => i);
}

/** Gives each expected column the actual one that shares most values with it, else its name, its kind or its place. */
function alignColumns({ result, columns }: Coded, actual: Rows): (number | null)[] {
  const step = Math.ceil(actual.rows.length / SAMPLED);
  const sample = Array.from(
    { length: step && Math.ceil(actual.rows.length / step) },
    (_, i) => actual.rows[i * step] ?? [],
  );
  const numeric = (rows: Rows["rows"], i: number): boolean => toNumber(rows[0]?.[i] ?? null) !== undefined;
  const scored = columns.flatMap((column, own) =>
    actual.columns.map((name, other) => {
      const found = (pairing: Pairing): number =>
        new Set(sample.map((_, i) => pairing.code(i * step))).add(-1).size - 1;
      const shared = Math.max(...column.against(actual, other).map(found));
      const hints = [own === other, numeric(result.rows, own) === numeric(sample, other), name === result.columns[own]];
      return { own, other, score: shared * 8 + hints.reduce((sum, hint, i) => sum + (Number(hint) << i), 0) };
    }),
  );
  const chosen: (number | null)[] = columns.map(() => null);
  for (const { own, other } of scored.sort((a, b) => b.score - a.score)) {
    if (chosen[own] === null && !chosen.includes(other)) chosen[own] = other;
  }
  return chosen;
}

/** Text and a number can be spelt alike. */
function kindOf(value: Value): string | undefined {
  if (typeof value === "string") return "text";
  return toNumber(value) === undefined ? undefined : "a number";
}

function word({ kind, factor, ...rows }: Difference, expected: Rows, actual: Rows): string {
  const [wanted, got] = [expected.rows.length, actual.rows.length];
  if (kind === "columns")
    return `Expected ${count(expected.columns.length, "column")} and got ${actual.columns.length}.`;
  if (kind === "order") return "The rows are right, and their order is not.";
  if (factor !== null) {
    const size = Number(Math.max(factor, 1 / factor).toPrecision(6));
    return `The values differ by a factor of ${size} (too ${factor > 1 ? "large" : "small"}).`;
  }
  const sizes =
    wanted === got
      ? `Both results have ${count(wanted, "row")}`
      : `Expected ${count(wanted, "row")} and got ${got.toLocaleString("en-US")}`;
  if (kind === "duplicates") return `${sizes}: only duplicates differ.`;
  if (wanted === 1 && got === 1) {
    const [own, other] = [expected, actual].map(({ rows: [row] }) =>
      row?.length === 1 ? kindOf(row[0] ?? null) : undefined,
    );
    return own && other && own !== other ? `Expected ${own} and got ${other}.` : "The result differs.";
  }
  if (wanted === 0 || got === 0) return `${sizes}.`;
  const parts = (["missing", "extra", "changed"] as const)
    .filter((name) => rows[name] > 0)
    .map((name) => `${rows[name].toLocaleString("en-US")} ${name}`);
  if (rows.duplicates > 0) parts.push(count(rows.duplicates, "duplicate"));
  return parts.length > 0 ? `${sizes}: ${list(parts)}.` : `${sizes}, with numbers outside the tolerance.`;
}
