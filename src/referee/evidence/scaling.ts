import type { Rows } from "../../claims/rows.js";
import { unique } from "../../core/collections.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Scale, scalesIn } from "../../sql/atoms/scales.js";
import { sameColumn } from "../../sql/atoms/term.js";
import { familyOf, isKeyColumn } from "../case.js";
import type { Case } from "../rule.js";

/** A factor for most rows, and others for some. */
export interface Factors {
  readonly factor: number;
  readonly exceptions: readonly { readonly rows: Rows; readonly factor: number }[];
}

/** How a query scales its measures, in its result and in its tests. */
export function scalesOf(failure: Pick<Case, "schema" | "catalog">, { scales, conditions }: Reading): Scale[] {
  const tested = conditions.filter(({ test }) => test.kind === "range").flatMap(({ subject }) => scalesIn(subject));
  return unique([...scales, ...tested], ({ column }) => column.key).filter(
    ({ column }) => column.path.length === 0 && familyOf(failure, column) === "number" && !isKeyColumn(failure, column),
  );
}

/** The agent's scale of that column, or of its namesake in a table that it read instead. */
export function agentScale(failure: Case, { column }: Scale): Scale | undefined {
  const all = scalesOf(failure, failure.agent);
  return all.find((own) => sameColumn(own.column, column)) ?? all.find((own) => own.column.column === column.column);
}

/**
 * One side of its factors: their `size` or their `sign`. Undefined where they turn on anything but the values of one
 * other column of the same table.
 */
export function factorsOf(scale: Scale | undefined, side: "size" | "sign"): Factors | undefined {
  const cases = (scale?.cases ?? []).map(({ when, factor }) => ({
    when,
    factor: side === "size" ? Math.abs(factor) : Math.sign(factor),
  }));
  const [first] = cases;
  if (!scale || !first || cases.every(({ factor }) => factor === first.factor))
    return { factor: first?.factor ?? 1, exceptions: [] };
  const isElse = ({ when }: (typeof cases)[number]): boolean => when.length > 0 && when.every(({ negated }) => negated);
  const tells = (key: string): boolean => cases.every(({ when }) => when.some(({ column }) => column.key === key));
  const telling = cases.map(({ when, factor }) => ({ factor, when: when.filter(({ column }) => tells(column.key)) }));
  // A CASE that decides the sign may stand inside one that decides the size, so each side finds its own column.
  const keys = unique(telling.flatMap(({ when }) => when.map(({ column }) => column.key)));
  for (const key of keys) {
    const own = telling.map(({ when, factor }) => ({
      factor,
      when: when.filter(({ column }) => column.key === key).slice(0, 1),
    }));
    const distinct = unique(own, ({ when }) => JSON.stringify([when[0]?.values, when[0]?.negated]));
    const isDecided = own.every((one) =>
      distinct.some(
        ({ when, factor }) =>
          factor === one.factor && JSON.stringify(when[0]?.values) === JSON.stringify(one.when[0]?.values),
      ),
    );
    const base =
      side === "sign" ? 1 : (distinct.find(isElse) ?? distinct.find(({ factor }) => factor === 1) ?? first).factor;
    const exceptions = distinct.flatMap(({ when: [rows], factor }) =>
      rows && factor !== base && rows.column.source === scale.column.source
        ? { rows: { column: rows.column.column, values: rows.values, negated: rows.negated }, factor }
        : [],
    );
    if (isDecided && exceptions.length > 0) return { factor: base, exceptions };
  }
  return undefined;
}

/** The lacked conditions that only choose between factors. */
export function choosing({ lacked }: Case, table: string, { exceptions }: Factors): Condition[] {
  return lacked
    .map(({ condition }) => condition)
    .filter(
      ({ column, place, test }) =>
        column?.table === table &&
        (place !== "rows" || test.kind === "in") &&
        exceptions.some(({ rows }) => rows.column === column.column),
    );
}
