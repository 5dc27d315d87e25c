import { type Change, describeFact } from "../../catalog/facts.js";
import { capitalise, list } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import type { JsonValue } from "../../core/values.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Attempt, Preview } from "../../runs/attempt/attempt.js";
import { RESERVED } from "../../sql/quoting.js";
import { is, tokenize } from "../../sql/tokens.js";
import type { Piece } from "../word-diff.js";

// Text in pieces, each with a mark. Nothing here makes HTML: the templates escape every piece.

export function sqlPieces(sql: string, dialect: Dialect): Piece[] {
  const tokens = tokenize(sql, dialect);
  const pieces = tokens.flatMap((token, i): Piece[] => {
    const { kind, value, start, end } = token;
    const word = kind === "word" && (RESERVED.has(value) ? "keyword" : is(tokens[i + 1], "(") && "function");
    return [
      { text: sql.slice(tokens[i - 1]?.end ?? 0, start), mark: null },
      { text: sql.slice(start, end), mark: kind === "string" || kind === "number" ? kind : word || null },
    ];
  });
  return [...pieces, { text: sql.slice(tokens.at(-1)?.end ?? 0), mark: null }];
}

export interface MarkedRows extends Omit<Preview, "rows"> {
  readonly rows: readonly (readonly { readonly value: JsonValue; readonly differs: boolean }[])[];
}

/**
 * Both results, with the cells that differ marked. A preview of a long result may hold none of those, so it gives way
 * to the rows that the judge picked out, and `excerpt` is set.
 */
export function markRows({ result, expected, difference }: Attempt): {
  actual: MarkedRows | null;
  expected: MarkedRows | null;
  excerpt: boolean;
} {
  const long = [result, expected].some((side) => side && side.rowCount > side.rows.length);
  const examples = (long && difference?.examples) || [];
  const rowsOf = (name: "actual" | "expected", side: Preview | null): Preview["rows"] =>
    examples.length > 0 ? examples.flatMap((pair) => (pair[name] ? [pair[name]] : [])) : (side?.rows ?? []);
  const [own, wanted] = [rowsOf("actual", result), rowsOf("expected", expected)];
  const places = difference?.columns ?? [];
  const comparable = difference !== null && (!long || examples.length > 0);
  const mark = (
    side: Preview | null,
    rows: Preview["rows"],
    others: Preview["rows"],
    twin: (i: number) => number | null,
  ): MarkedRows | null => {
    const free = [...others];
    const agreement = (row: readonly JsonValue[], other: readonly JsonValue[]): boolean[] =>
      row.map((value, i) => (twin(i) === null ? side === result : sameCell(value, other[twin(i) ?? -1])));
    const misses = (row: readonly JsonValue[], other: readonly JsonValue[]): number =>
      agreement(row, other).filter((same) => !same).length;
    const take = (row: readonly JsonValue[], most: number, place: number): boolean[] | undefined => {
      // Where only the order is wrong, each row is compared with the one in its place.
      if (difference?.kind === "order") return agreement(row, others[place] ?? []);
      const [best] = free.filter((other) => misses(row, other) <= most).sort((a, b) => misses(row, a) - misses(row, b));
      if (best) free.splice(free.indexOf(best), 1);
      return best && agreement(row, best);
    };
    const agreed = rows
      .map((row, place) => take(row, 0, place))
      .map((exact, place) => exact ?? take(rows[place] ?? [], (rows[place]?.length ?? 0) - 1, place));
    return (
      side && {
        ...side,
        rows: rows.map((row, place) => row.map((value, i) => ({ value, differs: comparable && !agreed[place]?.[i] }))),
      }
    );
  };
  return {
    actual: mark(result, own, wanted, (i) => (places.includes(i) ? places.indexOf(i) : null)),
    expected: mark(expected, wanted, own, (i) => places[i] ?? null),
    excerpt: examples.length > 0,
  };
}

function sameCell(a: JsonValue, b: JsonValue | undefined): boolean {
  const [x, y] = [a, b].map((value) => (value === null || value === "" ? Number.NaN : Number(value)));
  return a === b || Math.abs((x ?? 0) - (y ?? 0)) <= 1e-9 * Math.abs(x ?? 0);
}

/** A float's last digits are noise. */
export function showCell(value: JsonValue): string {
  return String(
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(12)) : (value ?? "NULL"),
  );
}

/** A proposal in one line. */
export function gistOf({ ask, wording, changes, reasoning }: Proposal): string {
  if (changes[0]?.related) return reasoning;
  const does = (change: Change): string => {
    const verb = change.after === null ? "removes" : change.before === null ? "adds" : "changes";
    return change.kind === "owner" ? `makes ${change.name} an owner` : `${verb} the ${describeFact(change)}`;
  };
  return ask?.question ?? wording?.text ?? `${capitalise(list(changes.slice(0, 2).map(does)))}.`;
}
