import { groupBy, unique } from "../../../core/collections.js";
import { sameName } from "../../../core/names.js";
import { count, list } from "../../../core/prose.js";
import { type TableSchema, typeFamily } from "../../../core/schema.js";
import { stem, words } from "../../../core/words.js";
import { areAlikeTables } from "../../../referee/evidence/look-alikes.js";
import { bareName } from "../../../sql/atoms/term.js";
import type { Survey } from "../../survey.js";
import type { Candidate } from "../candidate.js";
import { daysBetween, type Span, spanOf } from "./days.js";
import { inclusionOf, type Pair } from "./inclusion.js";
import type { ColumnProfile, Profile, Profiles } from "./profile.js";

/** A name or a column that more tables than this share says too little. The bound also keeps the work linear. */
const MOST_ALIKE = 8;
const QUIET_DAYS = 60;
/** The silence must be this many times the usual wait between a table's days. */
const QUIET_WAITS = 10;
const FEWEST_DAYS = 5;
/** The share of each table's rows that the other must have, over the time that both cover. */
const SHARED = 0.8;
const VERSION = /^(old|legacy|deprecated|bak|backup|copy|orig|new|v\d+)$/;
/** Such a day may lie ahead of its row, or long before it. */
const NOT_WHEN_ADDED = /^(due|end|to|until|expiry|expires|expiration|planned|scheduled|next|birth)$/;

interface Dated extends Span {
  readonly own: ColumnProfile;
}

/** A table that has had no rows for a long time, beside one that has its rows and goes on. */
export class StoppedTables {
  readonly #byTrait: ReadonlyMap<string, readonly { readonly table: TableSchema }[]>;

  constructor(
    private readonly survey: Survey,
    private readonly profileOf: Profiles,
  ) {
    const all = survey.schema.tables.flatMap((table) => traitsOf(table).map((trait) => ({ table, trait })));
    this.#byTrait = groupBy(all, ({ trait }) => trait);
  }

  /** The claims between this table and its look-alikes, whichever of them stopped. */
  async find(profile: Profile): Promise<Candidate[]> {
    if (datesOf(profile).length === 0) return [];
    const groups = traitsOf(profile.table).map((trait) => this.#byTrait.get(trait) ?? []);
    const others = unique(
      groups.flatMap((group) => (group.length > MOST_ALIKE ? [] : group.map(({ table }) => table))),
    );
    const found: Candidate[] = [];
    for (const table of others) {
      const isAlike =
        table !== profile.table &&
        (areAlikeTables(table, profile.table) || [stemOf, shapeOf].some((of) => of(table) === of(profile.table)));
      const other = isAlike && (await this.profileOf(table));
      const candidate = other && (await this.#replaces(profile, other));
      if (candidate) found.push(candidate);
    }
    return found;
  }

  async #replaces(live: Profile, old: Profile): Promise<Candidate | undefined> {
    const [theirs, ours] = [datesOf(old), datesOf(live)];
    const stopped = theirs
      .map(({ last }) => last)
      .sort()
      .at(-1);
    // A sample may lack a table's last rows.
    if (!stopped || old.extent.isSample) return undefined;
    const shared = counterparts(old, live);
    // A table with columns of its own is not replaced by one that lacks them.
    if (shared.length < old.columns.length * 0.75) return undefined;
    const pairs = shared.flatMap(([before, after]) => {
      const [was, now] = [theirs.find(({ own }) => own === before), ours.find(({ own }) => own === after)];
      return was && now ? [[was, now] as const] : [];
    });
    const [was, now] = pairs.find(([before, after]) => hasStopped(before, after, stopped)) ?? [];
    if (!was || !now) return undefined;
    const same = await this.#sameRows(live, old, shared, [was, now]);
    if (!same) return undefined;
    return {
      claim: {
        kind: "superseded",
        table: live.table.name,
        column: null,
        insteadOf: old.table.name,
        phrases: [],
        stopped,
      },
      evidence: [
        `${old.table.name} has ${count(old.extent.rows, "row")}, whose ${was.own.column} runs from ${was.first} to ${was.last}.`,
        `In ${live.extent.isSample ? "a sample of " : ""}${live.table.name} it runs from ${now.first} to ${now.last}.`,
        same,
      ],
      strength: 0.85,
    };
  }

  /** Tables of one shape may hold different things, as those of two regions do, or one a part of the other. */
  async #sameRows(
    live: Profile,
    old: Profile,
    shared: readonly Pair[],
    [was, now]: readonly [Dated, Dated],
  ): Promise<string | undefined> {
    // A new system numbers its rows anew, under a new name.
    const isRenumbered = ([own, other]: Pair): boolean => own === old.columns[0] && !sameName(own.column, other.column);
    // The columns with the most values tell rows apart best. Serial numbers agree by chance, so one is not enough.
    const telling = shared
      .filter((pair) => pair[0] !== was.own && pair[0].family !== "time" && pair[0].distinct > 1 && !isRenumbered(pair))
      .sort(([a], [b]) => b.distinct - a.distinct)
      .slice(0, 2);
    const pairs = [...telling, [was.own, now.own] as const];
    const found = telling.length > 1 && (await inclusionOf(this.survey, { child: old, parent: live, pairs }));
    if (!found || found.rowsFound < found.rows * SHARED || found.rowsFound < old.extent.rows / 2) return undefined;
    const { name, table } = this.survey.quote;
    const then = await this.survey.counts(
      `SELECT COUNT(*) FROM ${table(live.table.name)} t WHERE t.${name(now.own.column)} <= '${was.last}'`,
    );
    if ("problem" in then || old.extent.rows < (then[0] ?? 0) * SHARED) return undefined;
    const names = list(pairs.map(([own]) => own.column));
    return `${count(found.rowsFound, "row")} of ${old.table.name} are in ${live.table.name} too, with the same ${names}.`;
  }
}

/** Each old column with the live one of its name, or else with the one in its place, where the tables have one shape. */
function counterparts(old: Profile, live: Profile): Pair[] {
  const isSameShape = shapeOf(old.table) === shapeOf(live.table);
  return old.columns.flatMap((own, i): Pair[] => {
    const named = live.columns.find(({ column }) => sameName(column, own.column));
    const other = named ?? (isSameShape ? live.columns[i] : undefined);
    return other?.family === own.family ? [[own, other]] : [];
  });
}

function shapeOf({ columns }: TableSchema): string {
  return columns.map(({ type }) => typeFamily(type)).join();
}

function stemOf({ name }: TableSchema): string {
  return words(bareName(name))
    .filter((word) => !VERSION.test(word))
    .map(stem)
    .join(" ");
}

function traitsOf(table: TableSchema): string[] {
  if (table.kind !== "table") return [];
  const columns = table.columns.map(({ name }) => name.toLowerCase());
  return unique([
    `named ${stemOf(table)}`,
    `shaped ${columns.toSorted().join()}`,
    ...columns.map((name) => `with ${name}`),
  ]);
}

function datesOf({ columns }: Profile): Dated[] {
  return columns.flatMap((own) => {
    const span = spanOf(own);
    return span && !words(own.column).some((word) => NOT_WHEN_ADDED.test(word)) ? { own, ...span } : [];
  });
}

/** An archive or a year's partition stops too, but the live table does not reach back over its time. */
function hasStopped(was: Dated, now: Dated, stopped: string): boolean {
  const wait = daysBetween(was.first, was.last) / was.own.distinct;
  const quiet = daysBetween(stopped, now.last);
  const later = now.own.highest.filter(({ value }) => daysBetween(stopped, value) > 0);
  return (
    Math.min(was.own.distinct, later.length) >= FEWEST_DAYS &&
    quiet >= Math.max(QUIET_DAYS, wait * QUIET_WAITS) &&
    daysBetween(was.first, now.first) <= QUIET_DAYS
  );
}
