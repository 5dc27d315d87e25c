import { MAX_CODES } from "../../claims/kinds/values.js";
import { rowsSql } from "../../claims/rows.js";
import { has } from "../../claims/text.js";
import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { type Column, sameColumn } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { familyOf, joinedTo, refOf, stillLacked, valuesIn } from "../case.js";
import { isFarDate } from "../experiments/lacked.js";
import { withConditions } from "../experiments/repairs.js";
import { inQuestion } from "../language/constants.js";
import type { Lacked } from "../rule.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

const USUAL = /^(0|0\.0+|-\d|-?9{2,}(\.9+)?|-?9{2,}[78]|[-?.\s]*|n\/?a|none|null|nan|unknown|missing)$/i;
/** A bound that cuts off more values than this is a threshold. */
export const MOST_MARKERS = 3;

/** A value such as 0, 999 or 'N/A' is no real one. The agent counted it, or looked for NULL alone. */
export const undocumentedNullMarker: Rule = {
  id: "undocumented-null-marker",
  async find(failure, found) {
    const suspects: (Suspect | undefined)[] = [];
    for (const lacked of stillLacked(failure, found))
      suspects.push((await inPlaceOfNull(failure, lacked)) ?? (await setAside(failure, lacked)));
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

export function isUsual(value: Literal): boolean {
  return USUAL.test(value.value) || isFarDate(value);
}

/** A lookup table's row for "none" has an id like any other, so there any value will do. */
async function inPlaceOfNull(failure: Case, { condition, asked }: Lacked): Promise<Suspect | undefined> {
  const { agent, expected } = failure;
  const { column, test } = condition;
  const places = column && expected ? [column, ...joinedTo(expected, column)] : [];
  const sought = agent.conditions.find(
    (own) => own.test.kind === "null" && places.some((place) => sameColumn(own.column, place)),
  );
  const [marker, more] =
    test.kind === "in" && !(asked && test.values.some(({ type }) => type === "number")) ? test.values : [];
  if (!sought?.column || !marker || more || !familyOf(failure, sought.column)) return undefined;
  const isSameWay = sought.test.kind === "null" && test.kind === "in" && sought.test.negated === test.negated;
  if (!isSameWay || !(isUsual(marker) || /id$/i.test(sought.column.column))) return undefined;
  return suspectOf(failure, sought.column, [marker], true, { condition, own: [sought] });
}

async function setAside(failure: Case, lacked: Lacked): Promise<Suspect | undefined> {
  const { expected, question, probes, quote } = failure;
  const { column, test } = lacked.condition;
  if (
    !column ||
    !expected ||
    column.path.length > 0 ||
    !(test.kind === "range" || (test.kind === "in" && test.negated))
  )
    return undefined;
  const name = quote.column(column.table, column.column);
  const markers =
    test.kind === "in"
      ? test.values.filter(
          (value) => !inQuestion(question, value) || (/^0$/.test(value.value) && !/\b(0|zero)\b/.test(question)),
        )
      : [];
  const bounds =
    test.kind === "range"
      ? ([
          [test.low, "<"],
          [test.high, ">"],
        ] as const)
      : [];
  for (const [bound, side] of bounds) {
    if (!bound || inQuestion(question, bound)) continue;
    const beyond = await probes.values(column, {
      where: `${name} ${side}${bound.strict ? "=" : ""} ${quote.literal(bound)}`,
    });
    if (!beyond || beyond.distinct > MOST_MARKERS) return undefined;
    markers.push(...beyond.stored.map(({ type, value }) => ({ type, value })));
  }
  const all = markers.length > 0 ? await probes.values(column) : undefined;
  // In a column of codes, a value that is left out is a code like the others.
  const isMeasure =
    expected.uses.some(
      (use) => sameColumn(use.column, column) && use.role !== "filter" && use.role !== "join" && use.role !== "group",
    ) || (all?.distinct ?? 0) > MAX_CODES;
  const isText = markers.every((value) => value.type === "text" && isUsual(value));
  if (!all || !(isText || (isMeasure && (await areExtreme(failure, column, markers))))) return undefined;
  const real = markers.filter((value) => all.stored.length < all.distinct || has(all.stored, value));
  return real.every((value) => has(valuesIn(lacked.own), value)) && lacked.own.length > 0
    ? undefined
    : suspectOf(failure, column, real, false, lacked);
}

/** The usual markers, or values that lie outside all the others. */
async function areExtreme({ probes, quote }: Case, column: Column, markers: readonly Literal[]): Promise<boolean> {
  if (markers.every(isUsual)) return true;
  const rest = rowsSql(column.table, { column: column.column, values: markers, negated: true }, quote);
  const [low = Number.NaN, high = Number.NaN] = (await probes.range(column, rest))?.map(Number) ?? [];
  return markers.every(
    ({ value }) => Number(value) < low - (high - low) / 4 || Number(value) > high + (high - low) / 4,
  );
}

async function suspectOf(
  failure: Case,
  column: Column,
  given: readonly Literal[],
  missing: boolean,
  { condition, own }: Pick<Lacked, "condition" | "own">,
): Promise<Suspect | undefined> {
  const { probes, privacy, quote } = failure;
  const markers = given.toSorted((a, b) => Number(a.value) - Number(b.value));
  const test = rowsSql(column.table, { column: column.column, values: markers, negated: false }, quote);
  const share =
    markers.length > 0 && !privacy.withholds(column.table, column.column)
      ? await probes.share(column.table, test)
      : undefined;
  if (!share?.matching) return undefined;
  const shown = list(markers.map(showLiteral), "or");
  const nulled = {
    overlays: [
      {
        table: column.table,
        column: { name: column.column, as: (sql: string) => `CASE WHEN ${test} THEN NULL ELSE ${sql} END` },
      },
    ],
  };
  return {
    finding: { kind: "sentinel", ...refOf(column), markers, missing },
    evidence: [
      `${targetName(column)} is ${shown} in ${share.matching.toLocaleString("en-US")} of ${count(share.rows, "row")}.`,
      missing
        ? "The expected query takes that for missing, and the agent looked for NULL alone."
        : "The expected query sets that aside, and the agent took it for a real value.",
    ],
    basis: markers.some(({ value }) => value !== "0") || missing || condition.test.kind === "in" ? "data" : "repair",
    repair: repair(
      missing || condition.place !== "rows" ? nulled : withConditions(failure, [condition], own),
      `${shown} set aside`,
    ),
    conditions: [condition],
  };
}
