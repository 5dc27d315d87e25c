import { namesUnit, type UnitClaim } from "../../../claims/kinds/unit.js";
import { rowsSql, sayRows } from "../../../claims/rows.js";
import { targetName } from "../../../core/names.js";
import { list } from "../../../core/prose.js";
import { unitsIn } from "../../../core/units.js";
import { words } from "../../../core/words.js";
import { refOf } from "../../../referee/case.js";
import { isPacked } from "../../../referee/evidence/formats.js";
import { type Factors, factorsOf, scalesOf } from "../../../referee/evidence/scaling.js";
import { ownsFactor, unitOf } from "../../../referee/rules/undocumented-unit.js";
import type { Scale } from "../../../sql/atoms/scales.js";
import { type Column, descend, isOperation, numberOf } from "../../../sql/atoms/term.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import {
  areStored,
  byColumn,
  candidate,
  habitsOf,
  hasPlaceholder,
  instead,
  isContested,
  type Lesson,
  MOST_TRIED,
  type Study,
} from "./study.js";

/** In an alias, these say that the factor is the report's own. */
const FOR_REPORT = /^(k|m|mm|mn|bn|hundreds|thousands?|millions?|billions?|annual\w*|arr|(dai|week|month|year)ly|per)$/;
const MOST_EXCEPTIONS = 3;
/** The steps of a scale that people rate on. */
const MOST_STEPS = 11;

interface Seen extends Factors {
  readonly query: TrustedQuery;
  readonly column: Column;
  readonly scale: Scale;
  readonly offset: number;
  readonly reportedIn: string | null;
}

/** Queries scale a column by a unit's factor before they report it. Their aliases may name the unit. */
export const units: Lesson = (study, table, queries) =>
  byColumn(
    table,
    queries.flatMap((query) => scalesOf(study, query).flatMap((scale) => seenIn(query, scale))),
    async (seen) => {
      const [{ column }] = seen;
      const raw = seen.filter((one) => isPlain(one) && one.factor === 1);
      const habits = habitsOf(
        seen.filter((one) => !raw.includes(one) && mayBeUnit(one)),
        keyOf,
      );
      const tried: typeof habits = [];
      for (const habit of habits.slice(0, MOST_TRIED)) if (await isBorneOut(study, habit.seen)) tried.push(habit);
      const [best] = tried.sort(
        (a, b) => b.queries.length - a.queries.length || b.seen[0].exceptions.length - a.seen[0].exceptions.length,
      );
      const range = best && (await study.probes.range(column))?.map(Number);
      if (!best) return undefined;
      const [{ factor, exceptions, offset }] = best.seen;
      const reportedIn = best.seen.find((one) => one.reportedIn)?.reportedIn ?? null;
      // Minutes and hours are both right for a column of seconds. A query that forgot an exception agrees on the rest.
      const agrees = ({ seen: [other] }: typeof best): boolean =>
        (other.reportedIn !== null && reportedIn !== null && other.reportedIn !== reportedIn) ||
        (isPlain(other) && other.factor === factor);
      const rivals = tried.filter((other) => other !== best && !agrees(other));
      const [low, high] = range ?? [];
      const claim: UnitClaim = {
        kind: "unit",
        ...refOf(column),
        factor,
        exceptions,
        offset,
        reportedIn,
        ...(low !== undefined && high !== undefined && { range: [low, high] }),
      };
      return candidate(claim, {
        does: saying(best.seen[0]),
        follow: best.queries,
        against: [...raw.map(({ query }) => query), ...rivals.flatMap((other) => other.queries)],
        evidence: [
          ...(claim.range ? [`The values that were read run from ${low} to ${high}.`] : []),
          ...instead([best, ...rivals], ({ seen: [other] }) => saying(other)),
        ],
        // One query may multiply by ten or twelve for many reasons.
        isDoubtful:
          isContested([best, ...rivals]) ||
          (isPlain(best.seen[0]) && factor > 1 && factor < 100 && best.queries.length < 2) ||
          raw.length > 1 + 3 * best.queries.length,
        strength: 1,
      });
    },
  );

function seenIn(query: TrustedQuery, scale: Scale): Seen[] {
  const { column, root, cancels, inverse, offset } = scale;
  const factors = factorsOf(scale, "size");
  if (!factors || cancels || inverse || isPacked(root, column) || hasPlaceholder(root)) return [];
  const names = words(
    [
      ...query.outputs.flatMap(({ name, term }) => (term === root && name) || []),
      ...descend(root).flatMap((term) => term.names),
    ].join(" "),
  );
  const isRatio = descend(root).some(
    (term) => isOperation(term, "/") && numberOf(term.args[1]) === undefined && !isOperation(term.args[1], "case"),
  );
  // Of `x * 1000 / 50`, some part is the question's own.
  const hasConstant = (name: string): boolean =>
    descend(root).some((term) => isOperation(term, name) && term.args.some((arg) => (numberOf(arg) ?? 1) !== 1));
  const isMixed = hasConstant("*") && hasConstant("/");
  const isOwn =
    factors.exceptions.length > 0 ||
    (ownsFactor(scale) && !isRatio && !isMixed && !names.some((name) => FOR_REPORT.test(name)));
  const named = unitsIn(
    names
      .filter((name) => !words(column.column).includes(name))
      .join(" ")
      .replace(/\bpct\b/, "percent"),
  );
  const reportedIn =
    (scale.partners.length === 0 || factors.exceptions.length === 0) && offset === 0 ? (named[0] ?? null) : null;
  return isOwn ? [{ query, column, scale, offset, reportedIn, ...factors }] : [];
}

function saying({ column, factor, exceptions, offset }: Seen): string {
  const name = targetName(column);
  if (offset !== 0)
    return `${offset < 0 ? "subtracts" : "adds"} ${Math.abs(offset)} ${offset < 0 ? "from" : "to"} ${name}`;
  if (exceptions.length > 0)
    return `gives ${name} another factor where ${list(
      exceptions.map(({ rows }) => sayRows(rows)),
      "or",
    )}`;
  return `${factor < 1 ? "divides" : "multiplies"} ${name} by ${Number(Math.max(factor, 1 / factor).toPrecision(10))}`;
}

function isPlain({ exceptions, offset }: Seen): boolean {
  return exceptions.length === 0 && offset === 0;
}

function keyOf({ factor, offset, exceptions }: Seen): string {
  return JSON.stringify([factor, offset, exceptions], (_, value: unknown) =>
    typeof value === "number" ? value.toPrecision(4) : value,
  );
}

function mayBeUnit({ column, scale, factor, exceptions, offset, reportedIn }: Seen): boolean {
  if (exceptions.length > 0) return exceptions.length <= MOST_EXCEPTIONS && offset === 0;
  if (namesUnit(column.column)) return false;
  if (offset !== 0)
    return factor === 1 && scale.partners.length === 0 && descend(scale.root).some((term) => isOperation(term, "avg"));
  // Twelve times a month is a year, and a hundred times a share is a percentage, whatever the column is in.
  return (
    unitOf(factor) !== undefined &&
    (reportedIn !== null || (factor < 1 && Number.isInteger(Math.round(Math.log10(factor) * 1e6) / 1e6)))
  );
}

async function isBorneOut(study: Study, seen: readonly [Seen, ...Seen[]]): Promise<boolean> {
  const { probes, quote } = study;
  const [{ column, factor, exceptions, offset }] = seen;
  const name = probes.name(column);
  for (const { rows, factor: own } of exceptions) {
    if (!(await areStored(study, { table: column.table, column: rows.column }, rows.values))) return false;
    const test = rowsSql(column.table, rows, { ...quote, column: (table, one) => probes.name({ table, column: one }) });
    const [these = 0, others = 0] =
      (await probes.counts(
        column.table,
        [test, `NOT (${test})`].map((when) => `AVG(CASE WHEN ${when} THEN ABS(${name}) END)`).join(", "),
      )) ?? [];
    // A weight or a discount for some rows moves them away from the others, and a unit brings them nearer.
    const isNearer = Math.abs(Math.log((these * own) / (others * factor))) < Math.abs(Math.log(these / others));
    if (!isNearer && unitOf(own / factor) === undefined) return false;
  }
  if (exceptions.length > 0) return true;
  const [filled = 0, whole, distinct = 0] =
    (await probes.counts(
      column.table,
      `COUNT(${name}), COUNT(CASE WHEN ${name} = ROUND(${name}) THEN 1 END), COUNT(DISTINCT ${name})`,
    )) ?? [];
  if (offset !== 0) return filled > 0 && distinct <= MOST_STEPS;
  // A small unit is there to keep the numbers whole.
  return (
    filled > 0 && (whole === filled || factor > 1 || (factor !== 0.01 && seen.some(({ reportedIn }) => reportedIn)))
  );
}
