import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { type Conversion, reduceTo } from "../../sql/atoms/conversions.js";
import { addToDay } from "../../sql/atoms/periods.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Column, descend, isOperation, literalOf, numberOf, type Term } from "../../sql/atoms/term.js";
import { refOf, standalone } from "../case.js";
import { withConditions } from "../experiments/repairs.js";
import { everywhere } from "../marks.js";
import type { Lacked } from "../rule.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** No two zones' clocks that one company reads are further apart. A longer shift is a duration. */
export const MAX_HOURS = 14;
/** Any longer period has days of both summer time and winter time. */
const SEASON_MONTHS = 9;
export const DIFFERENCE = /diff|^-$|^age$|julianday|epoch/;

/** A time is stored on one clock and reported, or compared, on another. */
export const undocumentedTimeZone: Rule = {
  id: "undocumented-time-zone",
  async find(failure) {
    const suspects: (Suspect | undefined)[] = [];
    for (const conversion of failure.expected?.conversions ?? []) suspects.push(await shifted(failure, conversion));
    suspects.push(...failure.lacked.map((lacked) => offMidnight(failure, lacked)));
    return unique(
      suspects.filter((suspect) => suspect !== undefined),
      ({ finding }) => targetName(finding),
    );
  },
};

export function hoursIn(term: Term): number | undefined {
  const per = isOperation(term, "shift") ? { hour: 1, minute: 1 / 60 }[term.word ?? ""] : undefined;
  return per && isOperation(term, "shift") ? per * (numberOf(term.args[1]) ?? 0) : undefined;
}

async function shifted(failure: Case, { column, term: whole, user }: Conversion): Promise<Suspect | undefined> {
  const { agent, expected, question, lacked, lab } = failure;
  const term = descend(whole).find((part) => hoursIn(part) || isOperation(part, "zone", "localtime"));
  const hours = term && hoursIn(term);
  const others = (user?.columns ?? []).filter((other) => other.key !== column.key && other.family === "time");
  // Against another time, a shift is as often a deadline. Only in a difference does it mean a clock.
  const isClock = others.length === 0 || !hours || DIFFERENCE.test(user?.name ?? "");
  if (!term || !expected || !isClock || Math.abs(hours ?? 0) > MAX_HOURS) return undefined;
  if (
    hours
      ? new RegExp(`\\b${Math.abs(hours)}[- ]hours?|UTC[+-]`).test(question)
      : /\b(UTC|GMT|[A-Z]\w+ time)\b/.test(question)
  )
    return undefined;
  const edits = reduceTo(term, column, expected.text);
  const sql = standalone(failure, { sql: term.sql, columns: [column] });
  const isShared = agent.conversions.some(
    (own) =>
      own.column.key === column.key &&
      descend(own.term).some((part) => part.key === term.key || (hours !== undefined && hoursIn(part) === hours)),
  );
  if (!sql || isShared || (edits && (await lab.isRight(expected, [{ edits }])))) return undefined;
  return {
    finding: {
      kind: "time-zone",
      ...refOf(column),
      hours: hours ?? null,
      sql,
      against: others.map((other) => other.column),
      dayOnly: hours !== undefined && others.length === 0 && !readsHour(expected, column),
      seen: hours === undefined ? null : seasonOf(expected, column),
    },
    evidence: [`The expected query reads ${targetName(column)} as ${sql}, which the question does not ask for.`],
    basis: "data",
    repair: repair(
      { overlays: [{ table: column.table, column: { name: column.column, as: () => sql } }] },
      `${targetName(column)} on that clock`,
    ),
    conditions: lacked
      .map(({ condition }) => condition)
      .filter(({ subject }) => descend(subject).some(({ key }) => key === term.key)),
    at: everywhere(expected, term),
  };
}

/** Whether the query looks at its time of day, and not just at its date. */
export function readsHour({ conversions }: Reading, { key }: Column): boolean {
  return conversions.some(
    ({ column, term, user }) =>
      column.key === key &&
      [...descend(term), user].some(
        (part) =>
          part?.kind === "operation" &&
          /\b(hour|minute|time)\b|%H/.test(part.name === "shift" ? "" : `${part.name} ${part.word}`),
      ),
  );
}

/** The days that the query keeps of a column's table, if they are too few to show whether summer time matters. */
export function seasonOf({ conditions }: Reading, { source }: Column): readonly [string, string] | null {
  const { from, to } =
    conditions.flatMap(({ test, columns }) =>
      test.kind === "period" && columns[0]?.source === source ? test : [],
    )[0] ?? {};
  return from && to && to < addToDay(from, SEASON_MONTHS) ? [from, addToDay(to, 0, -1)] : null;
}

/** Both ends of a period are at one time of day, which is midnight on the clock that people go by. */
function offMidnight(failure: Case, { condition, own }: Lacked): Suspect | undefined {
  const { column, test, constants } = condition;
  const clock = test.kind === "period" && test.from && test.to ? test.clock : undefined;
  const [hours = 0, minutes = 0] = clock?.split(":").map(Number) ?? [];
  const hour = hours + minutes / 60;
  if (!column || !clock || !constants.every((constant) => literalOf(constant)?.value.includes(clock))) return undefined;
  if (/\d ?(am|pm|:\d\d|o'clock)/i.test(failure.question)) return undefined;
  return {
    finding: {
      kind: "time-zone",
      ...refOf(column),
      hours: hour <= 12 ? -hour : 24 - hour,
      sql: null,
      against: [],
      dayOnly: true,
      seen: failure.expected ? seasonOf(failure.expected, column) : null,
    },
    evidence: [`The expected query starts and ends its days at ${clock} in ${targetName(column)}.`],
    basis: "data",
    repair: repair(withConditions(failure, [condition], own), "those bounds"),
    conditions: [condition],
  };
}
