import type { CurrentRowClaim } from "../../../claims/kinds/current-row.js";
import { allOf, type Filter } from "../../../claims/rows.js";
import { unique } from "../../../core/collections.js";
import { findNamed } from "../../../core/names.js";
import { count, list } from "../../../core/prose.js";
import { filterOf } from "../../../referee/case.js";
import { VERSION } from "../../../referee/rules/undocumented-current-row.js";
import type { Pick } from "../../../sql/atoms/picks.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import { countingRowsOf } from "./readers.js";
import {
  areStored,
  candidate,
  type Habit,
  habitsOf,
  instead,
  isContested,
  type Lesson,
  MOST_TRIED,
  type Study,
} from "./study.js";

const HISTORY = /hist|snap|version|revision|(^|_)(hx|scd\d?)(_|$)/i;
const STATE = /(^|_)(sts?|stat|state|status|stage)(_|$)|approv|valid|delet/i;
const CHANGED = /updated|modified|changed|loaded|synced|as_?of/i;
/** A number that counts a key's rows goes no higher than this many times their usual count. */
const COUNTER_REACH = 10;

type Seen = { readonly query: TrustedQuery; readonly pick: Pick };

interface Tried extends Habit<Seen> {
  readonly key: readonly string[];
  readonly among: readonly Filter[];
  readonly rows: number;
  readonly distinct: number;
  /** It is a version by its name or its values, and not just something that one query ranks by. */
  readonly isVersion: boolean;
  readonly hasTies: boolean;
}

/** Queries take the last of the rows that a table keeps for one thing. */
export const picks: Lesson = async (study, table, queries) => {
  const seen = queries.flatMap((query) =>
    query.picks.flatMap((pick) => (pick.by.table === table && pick.last ? { query, pick } : [])),
  );
  const tried: Tried[] = [];
  for (const habit of habitsOf(seen, ({ pick }) => pick.by.key).slice(0, MOST_TRIED))
    tried.push(...(await tryOut(study, habit)));
  const ranked = tried.sort((a, b) => Number(a.hasTies) - Number(b.hasTies) || b.queries.length - a.queries.length);
  const [best, next] = ranked;
  if (!best) return [];
  const { key, among, rows, distinct } = best;
  const { by } = best.seen[0].pick;
  // A query may look at all versions on purpose, so those that do cast doubt only on a pick that nothing else marks.
  const others = queries.filter((query) => !seen.some((own) => own.query === query));
  const all = await countingRowsOf(study, others, table);
  // Where a fixed number marks the current row, the highest one is a guess that someone made.
  const marking = others.filter(({ conditions }) =>
    conditions.some(
      ({ column, test }) =>
        column?.key === by.key &&
        test.kind === "in" &&
        !test.negated &&
        test.values.every(({ value }) => value === "0"),
    ),
  );
  if (marking.length >= best.queries.length) return [];
  if (!best.isVersion && best.queries.length < Math.max(2, all.length * 2)) return [];
  const pick: CurrentRowClaim["pick"] = {
    by: by.column,
    last: true,
    isTime: by.family === "time",
    notBy: next?.seen[0].pick.by.column ?? null,
    among: among.length > 0 ? allOf(among) : null,
  };
  return [
    candidate(
      { kind: "current-row", table, column: null, key, pick },
      {
        does: `takes one row of ${table} per ${list(key)}, by ${by.column},`,
        follow: best.queries,
        against: [...seen.map(({ query }) => query), ...all],
        evidence: [
          `${count(rows, "row")} were read, for ${count(distinct, "value")} of ${list(key)}.`,
          ...instead(ranked, ({ seen: [other] }) => `goes by ${other.pick.by.column}`),
        ],
        isDoubtful: !best.isVersion || (next?.hasTies === best.hasTies && isContested(ranked)),
        strength: 1,
      },
    ),
  ];
};

async function tryOut(study: Study, habit: Habit<Seen>): Promise<Tried[]> {
  const { probes, schema } = study;
  const [usual] = habitsOf(habit.seen, ({ pick }) => `${pick.keys.map(({ key }) => key).sort()}`);
  const { keys, by } = (usual ?? habit).seen[0].pick;
  const tests = habitsOf(
    habit.seen.flatMap(({ query, pick }) => pick.among.map((test) => ({ query, test }))),
    ({ test }) => test.key,
  );
  const { table } = by;
  const hasTies = async (columns: readonly string[]): Promise<boolean> => {
    const counts = await probes.repeats(table, [...columns, by.column]);
    return !counts || counts.rows > counts.distinct;
  };
  let key = keys.map(({ column }) => column);
  const among: Filter[] = [];
  for (const {
    seen: [{ test }],
    queries,
  } of tests.slice(0, MOST_TRIED)) {
    const [filter, { column }] = [filterOf(study, test), test];
    if (!column) continue;
    // A query about one year leaves the year out of its key.
    if ((await hasTies(key)) && !(await hasTies([...key, column.column]))) key = unique([...key, column.column]);
    else if (
      filter &&
      STATE.test(column.column) &&
      queries.length * 2 >= habit.queries.length &&
      (await areStored(study, column, filter.values))
    )
      among.push(filter);
  }
  const counts = await probes.repeats(table, key);
  if (!counts || counts.rows === counts.distinct) return [];
  const [top = Number.POSITIVE_INFINITY] =
    (by.family === "number" && (await probes.counts(table, `MAX(${probes.name(by)})`))) || [];
  const ties = await hasTies(key);
  const isCounter = !ties && Number.isInteger(top) && top <= (COUNTER_REACH * counts.rows) / counts.distinct;
  const isInKey = findNamed(schema, table)?.primaryKey.length === key.length + 1 && by.family === "number" && !ties;
  const isVersion =
    VERSION.test(by.column) ||
    isCounter ||
    isInKey ||
    (by.family === "time" && (HISTORY.test(table) || CHANGED.test(by.column)));
  return [{ ...habit, ...counts, key, among, isVersion, hasTies: ties }];
}
