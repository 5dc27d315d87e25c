import { isCode, MAX_CODES, type StoredValue, type ValuesClaim } from "../../../claims/kinds/values.js";
import { has } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { targetName } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import { words } from "../../../core/words.js";
import { identifiesPeople, isKeyColumn, refOf } from "../../../referee/case.js";
import { sameColumn } from "../../../sql/atoms/term.js";
import type { Literal } from "../../../sql/quoting.js";
import { byColumn, candidate, type Lesson } from "./study.js";

/** Queries look values up in a column, so it matters how they are spelt and what its codes mean. */
export const spellings: Lesson = (study, table, queries) => {
  const tests = queries.flatMap((query) =>
    query.conditions.flatMap(({ column, test, folded }) =>
      column && (test.kind === "in" || test.kind === "like") && ["text", "number"].includes(column.family ?? "")
        ? { query, column, values: test.values, isExact: test.kind === "in" && !folded }
        : [],
    ),
  );
  return byColumn(table, tests, async (seen) => {
    const [{ column }] = seen;
    const all =
      isKeyColumn(study, column) || identifiesPeople(study, column) ? undefined : await study.probes.values(column);
    if (!all || all.distinct < 2) return undefined;
    const { stored, distinct } = all;
    const misses = seen.filter(
      ({ values, isExact }) => isExact && stored.length === distinct && values.some((value) => !has(stored, value)),
    );
    const follow = seen.flatMap((one) => (misses.includes(one) ? [] : one.query));
    const known = study.found.find(({ claim }) => claim.kind === "values" && sameColumn(claim, column));
    const isVersion = study.found.some(
      ({ claim }) =>
        claim.kind === "current-row" && claim.column === column.column && "inTime" in claim.pick && claim.pick.inTime,
    );
    const listed = distinct <= MAX_CODES && !isVersion && !isQuantity(column.column, stored);
    // Of a column with many values, only several spellings of one name are worth showing.
    const alike = seen.flatMap(({ values }) =>
      areAlike(values) && values.every((value) => has(stored, value)) ? values : [],
    );
    if (follow.length === 0 || !(known || listed || alike.length > 0)) return undefined;
    const needed =
      listed || alike.length === 0
        ? []
        : [{ values: unique(alike, ({ value }) => value), meaning: null, misspelt: true }];
    const claim: ValuesClaim = { kind: "values", ...refOf(column), stored, distinct, needed };
    return candidate(known && needed.length === 0 ? known.claim : claim, {
      does: `looks values up in ${targetName(column)} as they are stored`,
      follow,
      against: misses.map(({ query }) => query),
      evidence: known ? [] : [`${count(stored.length, "value")} were read from it.`],
      strength: misses.length > 0 || alike.length > 0 ? 0.7 : stored.every(isCode) ? 0.25 : 0.4,
    });
  });
};

/** Years, flags and counts are no codes. */
function isQuantity(column: string, stored: readonly StoredValue[]): boolean {
  const isCounted = /^(year|yr|month|day|qty|count|seq|no|version|level|rating|score)$/.test(
    words(column).at(-1) ?? "",
  );
  return (
    stored.every(({ type }) => type === "number") &&
    (isCounted || stored.every(({ value }) => /^([01]|(19|20)\d\d+|.*\..*)$/.test(value)))
  );
}

function areAlike(values: readonly Literal[]): boolean {
  const [first = [], ...rest] = values.map(({ value }) => words(value));
  return rest.length > 0 && first.some((word) => /\p{L}{4}/u.test(word) && rest.every((other) => other.includes(word)));
}
