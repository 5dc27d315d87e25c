import type { JoinClaim } from "../../../claims/kinds/join.js";
import { groupBy, unique } from "../../../core/collections.js";
import { findNamed, sameName, targetName } from "../../../core/names.js";
import { isOwnKey } from "../../../core/schema.js";
import { familyOf, filterOf, refOf } from "../../../referee/case.js";
import { childOf, sideOf } from "../../../referee/evidence/keys.js";
import { joinSql } from "../../../referee/experiments/repairs.js";
import { identifies, isNamedFor } from "../../../referee/language/names.js";
import type { Condition } from "../../../sql/atoms/conditions.js";
import { isDeclared, type Join, pairKey } from "../../../sql/atoms/joins.js";
import { bareName, type Column, type Source, sameColumn } from "../../../sql/atoms/term.js";
import type { Candidate } from "../candidate.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import { type Share, someOf } from "./looks.js";
import {
  candidate,
  type Habit,
  habitsOf,
  isContested,
  type Lesson,
  MOST_TRIED,
  type Study,
  shownSql,
} from "./study.js";

/** The share of the rows with a key that must find a partner. */
const NEARLY_ALL = 0.9;

type Seen = { readonly query: TrustedQuery; readonly join: Join };

interface Tried extends Habit<Seen> {
  readonly child: Source;
  readonly from: readonly Column[];
  readonly to: readonly Column[];
  readonly condition: string;
  readonly fit: Share;
  readonly isUnique: boolean;
  readonly isDeclared: boolean;
}

/** The joins from this table that no key declares. Of rival ways, the data and then the following choose. */
export const joins: Lesson = async (study, table, queries) => {
  const seen = queries.flatMap((query) =>
    query.joins.flatMap((join) => {
      const [a = "", b = ""] = join.sources.map((source) => source.table);
      const isKnown = join.pairs.every(({ columns }) => columns.every((ref) => familyOf(study, ref)));
      return (a === table || b === table) && bareName(a) !== bareName(b) && isKnown
        ? { query, join, other: a === table ? b : a }
        : [];
    }),
  );
  const found: Candidate[] = [];
  for (const same of groupBy(seen, ({ other }) => other).values()) {
    const habits = habitsOf(same, ({ join }) => keyOf(join)).slice(0, MOST_TRIED);
    if (habits.every(({ seen: [{ join }] }) => isKeyed(study, join))) continue;
    const tried: Tried[] = [];
    for (const habit of habits) tried.push(...(await tryOut(study, table, habit)));
    let open = tried.filter(({ fit }) => fit.matching > 0 && fit.matching >= fit.rows * NEARLY_ALL).sort(byMerit);
    for (let [best] = open; best; [best] = open) {
      const { from } = best;
      const isRival = (other: Tried): boolean => other.from.some((own) => from.some((ref) => sameColumn(own, ref)));
      const [rivals, equals] = [tried.filter(isRival), open.filter(isRival)];
      if (!best.isDeclared) found.push(...(await propose(study, best, rivals, equals)));
      open = open.filter((other) => !isRival(other));
    }
  }
  return found;
};

function keyOf({ pairs, during }: Join): string {
  return `${pairs.map(({ terms }) => terms.map(({ key }) => key).sort()).sort()} ${during.length > 0}`;
}

function isKeyed({ catalog, schema }: Study, { pairs, during }: Join): boolean {
  return (
    during.length === 0 &&
    pairs.every(({ columns }) => [catalog.tables, schema].some((tables) => isDeclared(tables, ...columns)))
  );
}

function coverage({ fit }: Tried): number {
  return Math.round((100 * fit.matching) / fit.rows);
}

function byMerit(a: Tried, b: Tried): number {
  return (
    Number(b.isUnique) - Number(a.isUnique) ||
    Number(b.isDeclared) - Number(a.isDeclared) ||
    coverage(b) - coverage(a) ||
    b.queries.length - a.queries.length
  );
}

/** The child, and then its parent. */
async function directionOf(study: Study, join: Join): Promise<readonly [Source, Source]> {
  const [a, b] = join.sources;
  const hasOwnKey = ({ table }: Source): boolean =>
    join.pairs.length === 1 &&
    join.pairs.every((pair) => findNamed(study.schema, table)?.primaryKey.join() === sideOf(pair, table).column);
  // In a sample, no key need repeat.
  if (hasOwnKey(a) !== hasOwnKey(b)) return childOf(study, join);
  const keysOf = ({ table }: Source) =>
    study.probes.repeats(
      table,
      join.pairs.map((pair) => sideOf(pair, table).column),
    );
  const [x, y] = [await keysOf(a), await keysOf(b)];
  if (!x || !y || join.during.length > 0 || (x.rows === x.distinct) !== (y.rows === y.distinct))
    return childOf(study, join);
  // Where neither key repeats, the smaller table extends the larger. Where both do, a key is converted to fit its parent's.
  if (x.rows === x.distinct && x.rows !== y.rows) return x.rows < y.rows ? [a, b] : [b, a];
  const [isA, isB] = [0, 1].map((side) => join.pairs.some(({ terms }) => terms[side]?.kind === "operation"));
  return isA === isB ? childOf(study, join) : isA ? [a, b] : [b, a];
}

/** Nothing where the join leads to this table, and not from it. */
async function tryOut(study: Study, table: string, habit: Habit<Seen>): Promise<Tried[]> {
  const { probes, quote } = study;
  const [{ query, join }] = habit.seen;
  const [child, parent] = await directionOf(study, join);
  if (child.table !== table) return [];
  const [from, to] = [child, parent].map((source) => join.pairs.map((pair) => sideOf(pair, source.table))) as [
    Column[],
    Column[],
  ];
  const [ours = [], theirs = []] = [child, parent].map((source) =>
    join.pairs.map(({ terms, columns }) => shownSql(study, terms[columns[0].source === source ? 0 : 1])),
  );
  // A test of the key's prefix says which rows the join is for.
  const isPrefix = ({ test, column, place }: Condition): boolean =>
    place === "rows" &&
    test.kind === "like" &&
    test.values.every(({ value }) => /^.{1,3}%$/.test(value)) &&
    from.some((own) => sameColumn(own, column));
  const guards = query.conditions.filter(isPrefix);
  const tests = guards.map((guard) => filterOf(study, guard)?.sql);
  const bounds = join.during.map(({ subject }) => shownSql(study, subject));
  const condition = joinSql(study, { ...join, during: [...join.during, ...guards] }, child);
  if (!condition || [...ours, ...theirs, ...tests, ...bounds].includes(undefined)) return [];

  const keys = `SELECT ${theirs.map((sql, i) => `${sql} AS k${i}`).join(", ")}, COUNT(*) AS n
    FROM ${quote.table(parent.table)} GROUP BY ${theirs.map((_, i) => i + 1).join(", ")}`;
  const on = ours.map((sql, i) => `${sql} = partners.k${i}`).join(" AND ");
  const where = [...from.map((own) => `${probes.name(own)} IS NOT NULL`), ...tests].join(" AND ");
  const counts = await probes.counts(
    table,
    "COUNT(*), COUNT(partners.n), MAX(partners.n)",
    `LEFT JOIN (${keys}) partners ON ${on} WHERE ${where}`,
  );
  if (!counts) return [];
  const [rows = 0, matching = 0, most] = counts;
  const fit = { rows, matching, isSample: counts.isSample };
  return [
    {
      ...habit,
      child,
      from,
      to,
      condition,
      fit,
      isUnique: most === 1 || bounds.length > 0,
      isDeclared: isKeyed(study, join),
    },
  ];
}

async function propose(
  study: Study,
  best: Tried,
  rivals: readonly Tried[],
  equals: readonly Tried[],
): Promise<Candidate[]> {
  const { from, to, condition, fit, isUnique, queries } = best;
  const [{ join }] = best.seen;
  // One column is described: the one that the data's own finding is on, or else the one that a reader would miss.
  const places = [
    from.findIndex((ref) =>
      study.found.some(
        ({ claim }) => claim.kind === "join" && sameColumn(claim, ref) && claim.to.table === to[0]?.table,
      ),
    ),
    from.findIndex(({ column }, i) => !sameName(column, to[i]?.column ?? "")),
  ];
  const place = places.find((one) => one >= 0) ?? 0;
  const [own, far] = [from[place], to[place]];
  if (!own || !far || (await hasSparePart(study, to))) return [];
  const isPlain =
    join.pairs.length === 1 &&
    join.during.length === 0 &&
    join.pairs.every(({ terms }) => terms.every(({ kind }) => kind === "column"));
  const isObvious =
    isPlain &&
    (sameName(own.column, far.column) || (isOwnKey(study.schema, far) && isNamedFor(far.table, identifies(own))));
  // Queries set many columns equal that are no link between their tables.
  if (!isUnique && (isObvious || (queries.length < 2 && from.length === 1 && isPlain))) return [];
  const sameColumns = ({ seen: [other] }: Tried): boolean =>
    `${other.join.pairs.map(pairKey).sort()}` === `${join.pairs.map(pairKey).sort()}`;
  const others = rivals.filter(
    (other) =>
      other !== best && !(sameColumns(other) && other.fit.matching === fit.matching && other.isUnique === isUnique),
  );
  const [next] = equals.filter((other) => others.includes(other));
  const isOpen =
    next !== undefined && next.isUnique === isUnique && coverage(next) === coverage(best) && isContested([best, next]);
  const used = [...from, ...to];
  const decoys = others
    .flatMap((other) => (other.fit.matching > 0 ? other.to : []))
    .filter((ref) => !used.some((one) => sameColumn(one, ref)));
  const claim: JoinClaim = {
    kind: "join",
    ...refOf(own),
    to: refOf(far),
    condition,
    columns: unique([...used, ...join.during.flatMap(({ columns }) => columns)].map(({ column }) => column)),
    notOn: unique(decoys.map(targetName)),
    isUnique,
  };
  const partners = ({ fit: { matching, ...read }, isUnique: isOne }: Tried): string =>
    `${someOf(matching, read)} of ${own.table} find a partner${isOne || matching === 0 ? "" : ", and some find several"}`;
  return [
    candidate(claim, {
      does: `joins on ${condition}`,
      follow: rivals.flatMap((other) => (others.includes(other) ? [] : other.queries)),
      against: others.flatMap((other) => other.queries),
      evidence: [
        `No key declares this join. On it, ${partners(best)}.`,
        ...others.map((other) => `On ${other.condition}, ${partners(other)}.`),
      ],
      isDoubtful: isOpen,
      strength: isObvious && others.length === 0 ? 0.1 : 1,
    }),
  ];
}

/** Whether fewer of these columns tell the table's rows apart already. The others are then the query's own test. */
async function hasSparePart({ probes }: Study, key: readonly Column[]): Promise<boolean> {
  for (const spare of key.length > 1 ? key : []) {
    const rest = await probes.repeats(
      spare.table,
      key.filter((own) => own !== spare).map(({ column }) => column),
    );
    if (!rest || rest.rows === rest.distinct) return true;
  }
  return false;
}
