import { has } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { targetName } from "../../../core/names.js";
import { list } from "../../../core/prose.js";
import { isKeyColumn, refOf } from "../../../referee/case.js";
import { isUsual, MOST_MARKERS } from "../../../referee/rules/undocumented-null-marker.js";
import type { Condition } from "../../../sql/atoms/conditions.js";
import type { Column } from "../../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../../sql/quoting.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import { someOf } from "./looks.js";
import { byColumn, candidate, habitsOf, type Lesson, MOST_TRIED, type Study } from "./study.js";

/** A value that one row has is that row's own, and may tell who it is. */
const FEWEST_ROWS = 3;
/** The steps of a scale that people rate on. */
const MOST_STEPS = 11;

/** Queries set a few values of a measure aside, and those stand apart from its others. */
export const sentinels: Lesson = (study, table, queries) => {
  const tests = queries.flatMap((query) =>
    query.conditions.flatMap((condition) => {
      const { column, test, overRows } = condition;
      const setsAside = test.kind === "range" || (test.kind === "in" && test.negated);
      return column?.family === "number" && setsAside && !overRows && measures(query, column)
        ? { query, condition, column }
        : [];
    }),
  );
  return byColumn(table, tests, async (seen) => {
    const [{ column }] = seen;
    const habits = isKeyColumn(study, column) ? [] : habitsOf(seen, ({ condition }) => condition.key);
    const [markers, follow]: [Literal[], TrustedQuery[]] = [[], []];
    for (const habit of habits.slice(0, MOST_TRIED)) {
      const own = await markersOf(study, column, habit.seen[0].condition);
      markers.push(...own);
      if (own.length > 0) follow.push(...habit.queries);
    }
    const all = unique(markers, showLiteral).sort((a, b) => Number(a.value) - Number(b.value));
    const share = all.length > 0 && (await study.probes.share(table, among(study, column, all)));
    if (!share) return undefined;
    const shown = list(all.map(showLiteral), "or");
    const range = await study.probes.range(column, `NOT (${among(study, column, all)})`);
    const against = queries.filter(
      (query) =>
        measures(query, column) &&
        !query.conditions.some(({ columns }) => columns.some(({ key }) => key === column.key)),
    );
    return candidate(
      { kind: "sentinel", ...refOf(column), markers: all, missing: false },
      {
        does: `sets ${shown} aside in ${targetName(column)}`,
        follow,
        against,
        evidence: [
          `It is ${shown} in ${someOf(share.matching, share)}. Its other values run from ${range?.join(" to ")}.`,
        ],
        strength: 1,
      },
    );
  });
};

function measures({ uses }: TrustedQuery, { key }: Column): boolean {
  return uses.some(
    ({ column, role, aggregate }) =>
      column.key === key && role === "value" && aggregate !== undefined && aggregate !== "count",
  );
}

function among({ probes, quote }: Study, column: Column, values: readonly Literal[]): string {
  return `${probes.name(column)} IN (${values.map(quote.literal).join(", ")})`;
}

/** The stored values that a test cuts off, if they are few and apart. */
async function markersOf(study: Study, column: Column, { test }: Condition): Promise<Literal[]> {
  const { probes, quote } = study;
  const sides =
    test.kind === "range"
      ? ([
          [test.low, "<"],
          [test.high, ">"],
        ] as const)
      : [];
  const cut = sides.flatMap(([bound, side]) =>
    bound ? `${probes.name(column)} ${side}${bound.strict ? "=" : ""} ${quote.literal(bound)}` : [],
  );
  const beyond = await probes.values(column, {
    where: test.kind === "in" ? among(study, column, test.values) : cut.join(" OR "),
  });
  if (
    !beyond?.stored.length ||
    beyond.stored.length > MOST_MARKERS ||
    beyond.stored.some(({ rows }) => rows < FEWEST_ROWS)
  )
    return [];
  const markers = beyond.stored.map(({ type, value }) => ({ type, value }));
  const [low = Number.NaN, high = Number.NaN] =
    (await probes.range(column, `NOT (${among(study, column, markers)})`))?.map(Number) ?? [];
  const isApart = (marker: Literal): boolean => {
    const [value, gap] = [Number(marker.value), isUsual(marker) ? 0 : (high - low) / 4];
    return value < low - gap || value > high + gap;
  };
  // Zero is a real amount, and a guard against division. Only below the first step of a rating is it a marker.
  const isRating =
    low === 1 && high > 2 && high <= MOST_STEPS && /rat(ing|ed)|score|stars|grade|satisf|csat/i.test(column.column);
  return markers.every(isApart) && (isRating || !has(markers, { type: "number", value: "0" })) ? markers : [];
}
