import { unique } from "../../../core/collections.js";
import { targetName } from "../../../core/names.js";
import { refOf } from "../../../referee/case.js";
import { formatOf } from "../../../referee/evidence/formats.js";
import { decoding, unshifted } from "../../../referee/rules/undocumented-format.js";
import { descend, type Term } from "../../../sql/atoms/term.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import { byColumn, candidate, habitsOf, instead, isContested, type Lesson, MOST_TRIED, shownSql } from "./study.js";

const DAY = /^(19|20)\d\d-\d\d-\d\d/;

/** Queries make a time of a number or a text. Two ways that give the same times are one. */
export const encodings: Lesson = (study, table, queries) => {
  const { probes } = study;
  const decoded = queries.flatMap((query) =>
    unique(query.conversions, ({ column }) => column.key).flatMap(({ column }) => {
      const own = column.table === table ? decoding(query, column) : undefined;
      const term = own?.isTime ? unshifted(own.term) : undefined;
      const sql = term && shownSql(study, term);
      return term && sql ? { query, column, term, sql } : [];
    }),
  );
  return byColumn(table, decoded, async (seen) => {
    const [{ column }] = seen;
    const read = [];
    for (const habit of habitsOf(seen, ({ term }) => term.key).slice(0, MOST_TRIED)) {
      const days = (await probes.range(column, undefined, habit.seen[0].sql))?.map((time) => DAY.exec(time)?.[0]);
      const [first, last] = days ?? [];
      // Under the wrong epoch, the days that a query asks for have no rows.
      if (first && last && !habit.seen.every(({ query, term }) => misses(query, term, first, last)))
        read.push(...habit.seen.map((one) => ({ ...one, span: `from ${first} to ${last}` })));
    }
    const habits = habitsOf(read, ({ span }) => span);
    const [best] = habits;
    const stored = best && (await probes.values(column))?.stored;
    if (!best || !stored) return undefined;
    const [{ sql, span }] = best.seen;
    const format = formatOf(column.column, stored, sql);
    if (format?.id === "iso-time" || (!format && column.family === "text")) return undefined;
    const examples = stored.slice(0, 1).map(({ type, value }) => ({ type, value }));
    return candidate(
      { kind: "encoding", ...refOf(column), format: format?.name ?? null, examples, sql },
      {
        does: `reads ${targetName(column)} as ${sql}`,
        follow: best.queries,
        against: seen.map(({ query }) => query),
        evidence: [
          `Read so, it runs ${span}.`,
          ...instead(habits, ({ seen: [other] }) => `reads it as ${other.sql}, which runs ${other.span},`),
        ],
        isDoubtful: isContested(habits),
        strength: 1,
      },
    );
  });
};

function misses({ conditions }: TrustedQuery, { key }: Term, first: string, last: string): boolean {
  return conditions.some(
    ({ subject, test }) =>
      test.kind === "period" &&
      descend(subject).some((part) => part.key === key) &&
      ((test.from ?? first) > last || (test.to ?? last) < first),
  );
}
