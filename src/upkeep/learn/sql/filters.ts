import { isCode, MAX_CODES } from "../../../claims/kinds/values.js";
import { allOf, type Filter } from "../../../claims/rows.js";
import { has } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { list } from "../../../core/prose.js";
import { filterOf, identifiesPeople, refOf, standalone, uses } from "../../../referee/case.js";
import { figureKey } from "../../../referee/evidence/measures.js";
import type { ColumnValues } from "../../../referee/evidence/probes.js";
import { keySelected } from "../../../referee/evidence/selectors.js";
import { isFarDate } from "../../../referee/experiments/lacked.js";
import { isHousekeeping } from "../../../referee/language/names.js";
import { VERSION } from "../../../referee/rules/undocumented-current-row.js";
import { dependants, dropsUnreal } from "../../../referee/rules/undocumented-filter.js";
import { isUsual } from "../../../referee/rules/undocumented-null-marker.js";
import type { Condition } from "../../../sql/atoms/conditions.js";
import type { Column } from "../../../sql/atoms/term.js";
import type { Literal } from "../../../sql/quoting.js";
import type { Candidate } from "../candidate.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import { type Share, someOf } from "./looks.js";
import { countingRowsOf } from "./readers.js";
import {
  byColumn,
  candidate,
  type Habit,
  habitsOf,
  instead,
  isContested,
  type Lesson,
  MOST_TRIED,
  type Study,
} from "./study.js";

/** So many of the queries that do without a filter are tried, to see whether it would change them. */
const OTHERS_TRIED = 8;
/** A column with more values names things, and no kinds of row. */
const MOST_KINDS = 10;

type Enough = (follow: number, against: number) => boolean;

/** How many queries must follow a filter, and how few may not, for it to be stated or asked about. */
const NEEDS: Readonly<Record<"knowing" | "leaving" | "keeping" | "flag", { stated: Enough; asked: Enough }>> = {
  knowing: { stated: (yes, no) => no <= yes, asked: (yes, no) => no <= 2 * yes },
  leaving: { stated: (yes, no) => yes >= 2 && no <= 1 + yes / 3, asked: (yes, no) => no < yes },
  keeping: { stated: (yes, no) => yes >= 3 && no <= 1 + yes / 4, asked: (yes, no) => yes >= 3 && no < yes },
  flag: { stated: (yes, no) => yes >= 8 && no <= yes / 8, asked: (yes, no) => yes >= 5 && no <= yes / 3 },
};

type Seen = { readonly query: TrustedQuery; readonly condition: Condition; readonly column: Column };

interface Tried extends Habit<Seen>, Seen {
  readonly filter: Filter;
  readonly share: Share;
  /** The stored values whose rows it leaves out, where they are known. */
  readonly leftOut: readonly Literal[];
}

/** Tests that queries make whatever they ask: to leave odd rows out, or to take one of a thing's rows. */
export const filters: Lesson = (study, table, queries) => {
  const tests = queries.flatMap((query) =>
    query.conditions.flatMap((condition) => {
      const { column, place, overRows, test } = condition;
      const isOfRows = place === "rows" && !overRows && (test.kind === "in" || test.kind === "null");
      return column && isOfRows ? { query, condition, column } : [];
    }),
  );
  return byColumn(table, tests, async (seen) => {
    if (identifiesPeople(study, seen[0].column)) return undefined;
    const all = await study.probes.values(seen[0].column);
    const tried: Tried[] = [];
    for (const habit of habitsOf(seen, ({ condition }) => keptBy(condition, all)).slice(0, MOST_TRIED))
      tried.push(...(await tryOut(study, habit, all)));
    for (const one of tried) {
      const found = await standing(study, one, tried, queries);
      if (found) return found;
    }
    return selecting(study, tried, all, queries);
  });
};

/** The same for `<> 2` and `IN (1, 4)`, where those are all the values. */
function keptBy({ test, key }: Condition, all: ColumnValues | undefined): string {
  return test.kind === "in" && all && all.distinct <= MAX_CODES
    ? all.stored.map((value) => has(test.values, value) !== test.negated).join()
    : key;
}

function excludes({ test }: Condition): boolean {
  return test.kind === "in" && test.negated;
}

async function tryOut(study: Study, habit: Habit<Seen>, all: ColumnValues | undefined): Promise<Tried[]> {
  const isKnown = (value: Literal): boolean => /^[01]?$/.test(value.value) || has(all?.stored ?? [], value);
  // A test that names what is left out still holds once there is a new value.
  const [own] = habit.seen
    .toSorted((a, b) => Number(excludes(b.condition)) - Number(excludes(a.condition)))
    .flatMap((one) => {
      const filter = filterOf(study, one.condition);
      return filter?.values.every(isKnown) ? { ...one, filter } : [];
    });
  const share = own && (await study.probes.share(own.column.table, own.filter.sql));
  if (!own || !share?.matching || share.matching === share.rows) return [];
  const { test } = own.condition;
  const dropped =
    test.kind === "in" && all && all.distinct <= MAX_CODES
      ? all.stored.filter((value) => has(test.values, value) === test.negated)
      : [];
  const leftOut = dropped.map(({ type, value }) => ({ type, value })).sort((a, b) => a.value.localeCompare(b.value));
  return [{ ...habit, ...own, share, leftOut }];
}

async function standing(
  study: Study,
  one: Tried,
  rivals: readonly Tried[],
  queries: readonly TrustedQuery[],
): Promise<Candidate | undefined> {
  const { column, condition, filter, share, leftOut, query } = one;
  const isUpkeep = [column.column, ...leftOut.map(({ value }) => value)].some(isHousekeeping);
  const isFlag = condition.test.kind === "null" || column.family === "boolean" || /^(is|has|was)_/i.test(column.column);
  // What is set aside in a measure is a marker, and that says nothing against the rest of its row.
  const isMeasure = query.uses.some((use) => use.column.key === column.key && use.role === "value" && use.aggregate);
  if (share.matching * 2 < share.rows || isMeasure || (leftOut.length === 0 && !isFlag && !isUpkeep)) return undefined;
  if (VERSION.test(column.column) && !isUpkeep) return undefined;

  const keepsSome = (other: Tried): boolean =>
    other.share.matching * 2 >= share.rows && leftOut.some((value) => !has(other.leftOut, value));
  // Nobody leaves a code out by chance. Keeping one state is as often what a question is about, so that needs more.
  const isKnowing = isUpkeep || (excludes(condition) && leftOut.every((value) => isCode(value) || isUsual(value)));
  const unfiltered = queries.filter((other) => !uses(other, column));
  const without = isKnowing || excludes(condition) ? await countingRowsOf(study, unfiltered, column.table) : unfiltered;
  const against = unique([
    ...rivals.filter(keepsSome).flatMap((other) => other.queries),
    ...(await changed(study, without, one)),
  ]);
  const [follow, others] = [one.queries.length, against.length];
  const needs = NEEDS[isKnowing ? "knowing" : isFlag ? "flag" : excludes(condition) ? "leaving" : "keeping"];
  // Keeping half of the rows is a choice between two kinds.
  const isFollowed = needs.stated(follow, others) && (isKnowing || share.matching * 3 >= share.rows * 2);
  if (!isFollowed && !needs.asked(follow, others)) return undefined;
  const isShown = isFollowed && (dropsUnreal(condition, leftOut) || new Set(one.queries.map(figureKey)).size > 1);
  const through = dependants({ ...study, expected: query }, column);
  return candidate(
    { kind: "default-filter", ...refOf(column), filter, leftOut, per: [], through },
    {
      does: `keeps only rows where ${filter.sql}`,
      follow: one.queries,
      against,
      evidence: [`That leaves out ${someOf(share.rows - share.matching, share)}.`],
      isDoubtful: !isShown,
      strength: 1,
    },
  );
}

/** A query that does without the filter speaks against it only if its own tests let some of those rows through. */
async function changed(
  study: Study,
  queries: readonly TrustedQuery[],
  { column, filter }: Tried,
): Promise<TrustedQuery[]> {
  const found = queries.slice(OTHERS_TRIED);
  for (const query of queries.slice(0, OTHERS_TRIED)) {
    const own = query.conditions.flatMap((other) => {
      const isOwn =
        other.column?.table === column.table && other.place === "rows" && ["in", "null"].includes(other.test.kind);
      const sql = isOwn && !other.overRows ? standalone(study, other) : undefined;
      return sql ? { sql } : [];
    });
    const leftOut = { sql: `CASE WHEN ${filter.sql} THEN 1 ELSE 0 END = 0` };
    if ((await study.probes.share(column.table, allOf([leftOut, ...own])))?.matching !== 0) found.push(query);
  }
  return found;
}

async function selecting(
  study: Study,
  all: readonly Tried[],
  values: ColumnValues | undefined,
  queries: readonly TrustedQuery[],
): Promise<Candidate | undefined> {
  const selectors: (Tried & { key: string[]; isVersion: boolean })[] = [];
  for (const one of all) {
    const { column, condition, filter, query } = one;
    const [value, more] = condition.test.kind === "in" ? condition.test.values : [];
    const isVersion = VERSION.test(column.column) || (value !== undefined && isFarDate(value));
    const isKind =
      value && isCode(value) && !/^(19|20)\d\d/.test(value.value) && (values?.distinct ?? MAX_CODES) <= MOST_KINDS;
    const isNow = column.family !== "time" || !value || isFarDate(value);
    if (
      more ||
      !isNow ||
      ("negated" in condition.test && condition.test.negated) ||
      !(isVersion || isKind) ||
      filter.columns.length > 1
    )
      continue;
    const key = await keySelected({ ...study, expected: query }, condition);
    if (key) selectors.push({ ...one, key, isVersion });
  }
  const [best] = selectors;
  if (!best) return undefined;
  const { column, filter, key, isVersion } = best;
  // Where queries take the last version, one that asks for the first has its own reason.
  if (
    queries.some(({ picks }) => picks.some(({ by }) => by.key === column.key)) &&
    best.filter.values.some(({ value }) => value === "1")
  )
    return undefined;
  const without = queries.filter((other) => !uses(other, column));
  const against = [...all.flatMap((other) => (other.filter === filter ? [] : other.queries)), ...without];
  const isShown = isVersion || (best.queries.length >= 3 && against.length * 3 <= best.queries.length);
  if (!isShown && against.length > 1 + best.queries.length) return undefined;
  const pick = { filter, neverNull: false, inTime: isVersion, ...(!isShown && { mayBeOneOfKinds: true }) };
  return candidate(
    { kind: "current-row", ...refOf(column), key, pick },
    {
      does: `keeps only rows where ${filter.sql}`,
      follow: best.queries,
      against,
      evidence: [
        `${list(key)} repeats in ${column.table}, and not among those rows. They are ${someOf(best.share.matching, best.share)}.`,
        ...instead(selectors, (other) => `keeps only rows where ${other.filter.sql}`),
      ],
      // A sample cannot show that no key has two such rows.
      isDoubtful: isContested(selectors) || (!isShown && best.share.isSample),
      strength: isShown ? 1 : 0.7,
    },
  );
}
