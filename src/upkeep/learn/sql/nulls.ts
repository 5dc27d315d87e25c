import { targetName } from "../../../core/names.js";
import { joinedTo, refOf, standalone, uses } from "../../../referee/case.js";
import { scopeOf } from "../../../referee/rules/undocumented-null.js";
import { columnsOf, literalOf, sameColumn } from "../../../sql/atoms/term.js";
import { someOf } from "./looks.js";
import { byColumn, candidate, habitsOf, isContested, type Lesson } from "./study.js";

/** Queries fill a measure's NULLs with a default, or from another column. */
export const nulls: Lesson = (study, table, queries) => {
  const { probes, privacy } = study;
  const fills = queries.flatMap((query) =>
    query.fills.flatMap((fill) => {
      const { column, fallback, term } = fill;
      const value = literalOf(fallback) ?? null;
      // Zero only keeps a sum from being NULL, and the two sides of an outer join are merged whatever NULL means in either.
      const isDefault = value
        ? value.type === "number" && Number(value.value) > 0
        : fallback.kind === "column" && !joinedTo(query, column).some((far) => sameColumn(far, fallback));
      return column.family === "number" && isDefault && term.args.length === 2 ? { query, value, ...fill } : [];
    }),
  );
  return byColumn(table, fills, async (seen) => {
    const habits = habitsOf(seen, ({ fallback }) => fallback.key);
    const [best] = habits;
    if (!best) return undefined;
    const [{ query, column, term, fallback, value }] = best.seen;
    const [sql, isNull] = [standalone(study, term), `${probes.name(column)} IS NULL`];
    const share = value && privacy.withholds(table, column.column) ? undefined : await probes.share(table, isNull);
    if (!sql || !share?.matching) return undefined;
    const columns = columnsOf(fallback).map((other) =>
      other.source === column.source ? other.column : targetName(other),
    );
    const within = await scopeOf({ ...study, expected: query }, column, isNull);
    const against = queries.filter((other) => uses(other, column));
    return candidate(
      { kind: "null-meaning", ...refOf(column), means: { sql, value, columns, within } },
      {
        does: `reads ${targetName(column)} as ${sql}`,
        follow: best.queries,
        against,
        evidence: [`It is NULL in ${someOf(share.matching, share)}.`],
        isDoubtful: isContested(habits) || against.length > 1 + 2 * best.queries.length,
        strength: 0.85,
      },
    );
  });
};
