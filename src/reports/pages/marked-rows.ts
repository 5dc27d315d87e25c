import type { JsonValue } from "../../core/values.js";
import { words } from "../../core/words.js";
import { MASK } from "../../privacy/contents.js";
import type { Attempt, Preview } from "../../runs/attempt/attempt.js";

type Row = readonly JsonValue[];
/** An expected column's place, and that of the agent's column that stands for it. */
type Twins = readonly [number, number];

export interface MarkedRows extends Omit<Preview, "rows"> {
  readonly rows: readonly (readonly { readonly value: JsonValue; readonly differs: boolean }[])[];
}

export interface MarkedResults {
  readonly actual: MarkedRows | null;
  readonly expected: MarkedRows | null;
  /** The rows are those that the judge picked out, since a preview of a long result may hold none that differs. */
  readonly excerpt: boolean;
  /** Both have rows, and none of one stands for a row of the other. Nothing is marked then. */
  readonly unrelated: boolean;
}

/** Both results, with the cells that differ marked. A row that the other side lacks is marked whole. */
export function markRows({ result, expected, difference }: Attempt): MarkedResults {
  const long = [result, expected].some((side) => side && side.rowCount > side.rows.length);
  const examples = (long && difference?.examples) || [];
  const rowsOf = (name: "actual" | "expected", side: Preview | null): readonly Row[] =>
    examples.length > 0 ? examples.flatMap((pair) => (pair[name] ? [pair[name]] : [])) : (side?.rows ?? []);
  const [wanted, own] = [rowsOf("expected", expected), rowsOf("actual", result)];
  const twins = (difference?.columns ?? [])
    .flatMap((place, i): Twins[] => (place === null ? [] : [[i, place]]))
    .filter(
      ([a, b]) =>
        wanted.some((row) => own.some((other) => sameCell(row[a], other[b]))) ||
        isIdentifier(expected?.columns[a]) === isIdentifier(result?.columns[b]),
    );
  const isOneCell = [expected, result].every((side) => side?.rowCount === 1 && side.columns.length === 1);
  const inPlace = difference?.kind === "order" || (isOneCell && twins.length > 0);
  const pairs = inPlace ? new Map(wanted.map((_, i) => [i, i])) : pairRows(wanted, own, twins);
  const sharesUnseen =
    long && difference !== null && difference.missing + difference.changed < (expected?.rowCount ?? 0);
  const comparable = difference !== null && (!long || examples.length > 0);
  const related = pairs.size > 0 || sharesUnseen;
  // Where the judge found no changed row, what differs in a pair is within the question's tolerance or its rounding.
  const arePairsRight = !inPlace && difference?.changed === 0 && difference.missing === wanted.length - pairs.size;

  const mark = (side: Preview | null, rows: readonly Row[], which: 0 | 1): MarkedRows | null => {
    const partners = which === 0 ? pairs : new Map([...pairs].map(([a, b]) => [b, a]));
    const differs = (value: JsonValue, row: number, column: number): boolean => {
      const other = (which === 0 ? own : wanted)[partners.get(row) ?? -1];
      const twin = twins.find((both) => both[which] === column)?.[1 - which];
      // A column more than expected is no fault, and one fewer is.
      if (twin === undefined) return which === 0;
      return !other || (!arePairsRight && value !== MASK && other[twin] !== MASK && !sameCell(value, other[twin]));
    };
    const cells = rows.map((row, i) =>
      row.map((value, column) => ({ value, differs: comparable && related && differs(value, i, column) })),
    );
    return side && { ...side, rows: cells };
  };
  return {
    actual: mark(result, own, 1),
    expected: mark(expected, wanted, 0),
    excerpt: examples.length > 0,
    unrelated: comparable && !related && wanted.length > 0 && own.length > 0,
  };
}

/** Each expected row's counterpart: an equal row, or else the one that the same key names. Equal figures name nothing. */
function pairRows(wanted: readonly Row[], own: readonly Row[], twins: readonly Twins[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const agree = (key: readonly Twins[], row: Row, other: Row): boolean =>
    key.every(([a, b]) => sameCell(row[a], other[b]));
  const pairBy = (key: readonly Twins[]): void => {
    for (const [i, row] of key.length > 0 ? wanted.entries() : []) {
      const taken = [...pairs.values()];
      const twin = own.findIndex((other, j) => !taken.includes(j) && agree(key, row, other));
      if (twin >= 0 && !pairs.has(i)) pairs.set(i, twin);
    }
  };
  const shown = twins.filter(([a]) => wanted.some((row) => row[a] !== MASK));
  const labels = shown.filter(([a]) => wanted.some((row) => row[a] !== null && Number.isNaN(numberIn(row[a]))));
  const isWhollyShared = (one: Twins): boolean =>
    wanted.length > 1 && wanted.every((row) => own.some((other) => agree([one], row, other)));
  const singles = shown.filter(
    (one) => labels.includes(one) || one[0] === 0 || isWhollyShared(one) || wanted.length + own.length === 2,
  );
  const isKey = (key: readonly Twins[]): boolean =>
    wanted.every((row, i) => !wanted.slice(0, i).some((other) => key.every(([a]) => sameCell(row[a], other[a]))));
  pairBy(shown);
  // One row on each side with a label that differs is another thing's row, whatever figure the two share.
  const keys = singles.filter((one) => labels.length === 0 || labels.includes(one) || wanted.length > 1);
  for (const key of [labels, ...keys.map((one) => [one])].filter(isKey)) pairBy(key);
  return pairs;
}

function isIdentifier(name = ""): boolean {
  return /^(id|key|no)$/.test(words(name).at(-1) ?? "") && !name.includes("(");
}

function numberIn(value: JsonValue | undefined): number {
  return value === null || value === "" ? Number.NaN : Number(value);
}

function sameCell(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  return a === b || Math.abs(numberIn(a) - numberIn(b)) <= 1e-9 * Math.abs(numberIn(a));
}
