import { targetName } from "../../../core/names.js";
import { refOf } from "../../../referee/case.js";
import { DIFFERENCE, hoursIn, MAX_HOURS, readsHour, seasonOf } from "../../../referee/rules/undocumented-time-zone.js";
import { descend, isOperation } from "../../../sql/atoms/term.js";
import { byColumn, candidate, habitsOf, instead, isContested, type Lesson, shownSql } from "./study.js";

/** Queries move a time to another clock before they take its day or hour, or measure from it. */
export const clocks: Lesson = (study, table, queries) => {
  const shifts = queries.flatMap((query) =>
    query.conversions.flatMap(({ column, term: whole, user }) => {
      const term = descend(whole).find((part) => hoursIn(part) || isOperation(part, "zone"));
      const [hours = null, sql] = term ? [hoursIn(term), shownSql(study, term)] : [];
      const others = (user?.columns ?? []).filter((other) => other.key !== column.key && other.family === "time");
      const isDated = query.conditions.some(({ subject, test }) => test.kind === "period" && subject.key === whole.key);
      // In any other comparison, a shift is as often a deadline.
      const isClock =
        others.length > 0 ? DIFFERENCE.test(user?.name ?? "") : isDated || isOperation(user, "part", "trunc");
      // A time that was decoded wrongly says nothing of its clock.
      const isTime =
        column.family === "time" ||
        study.found.every(
          ({ claim }) =>
            claim.kind !== "encoding" || claim.column !== column.column || !claim.sql || sql?.includes(claim.sql),
        );
      return term && sql && isClock && isTime && Math.abs(hours ?? 0) <= MAX_HOURS
        ? { query, column, term, hours, sql, others }
        : [];
    }),
  );
  return byColumn(table, shifts, async (seen) => {
    const habits = habitsOf(seen, ({ hours, term }) => String(hours ?? term.key));
    const [best] = habits;
    if (!best) return undefined;
    const [{ column, hours, sql, others }] = best.seen;
    const [read] = (await study.probes.counts(table, `COUNT(${sql})`)) ?? [];
    if (!read) return undefined;
    const seasons = best.queries.map((query) =>
      seasonOf(query, query.uses.find((use) => use.column.key === column.key)?.column ?? column),
    );
    const days = seasons.includes(null) ? [] : seasons.flatMap((season) => season ?? []).sort();
    const [first, last] = [days[0], days.at(-1)];
    const against = queries.filter((query) => readsHour(query, column) || seen.some((one) => one.query === query));
    return candidate(
      {
        kind: "time-zone",
        ...refOf(column),
        hours,
        sql,
        against: others.map((other) => other.column),
        dayOnly: hours !== null && others.length === 0 && !best.queries.some((query) => readsHour(query, column)),
        seen: hours !== null && first && last ? [first, last] : null,
      },
      {
        does: `reads ${targetName(column)} as ${sql}`,
        follow: best.queries,
        against,
        evidence: [
          "That runs on the warehouse. The data cannot show which clock it is on.",
          ...instead(habits, ({ seen: [other] }) => `reads it as ${other.sql}`),
        ],
        isDoubtful: isContested(habits) || against.length > 1 + 2 * best.queries.length,
        strength: 0.9,
      },
    );
  });
};
