import { groupBy, unique } from "../../../core/collections.js";
import { sameName, tablePath, targetName } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import type { TableSchema } from "../../../core/schema.js";
import { stem, words } from "../../../core/words.js";
import type { Survey } from "../../survey.js";
import type { CopiedFrom } from "./copies.js";
import {
  conditionOf,
  type FoundJoin,
  type Inclusion,
  inclusionOf,
  isIncluded,
  type Link,
  sayInclusion,
} from "./inclusion.js";
import { keyWords, namesTable, thingOf } from "./key-names.js";
import type { ColumnProfile, Profile, Profiles } from "./profile.js";

/** A name that leads to more tables than this says too little. The bound also keeps the work linear. */
const MOST_PARENTS = 6;
/** Unless the names leave no doubt, fewer values than these are included by chance. */
const FEWEST_NUMBERS = 10;
const FEWEST_WORDS = 3;

interface Match {
  readonly link: Link;
  readonly key: ColumnProfile;
  readonly found: Inclusion;
}

/** Joins on one column. Names say which tables to try, and the values must then bear one of them out. */
export class Joins {
  readonly #byThing: ReadonlyMap<string, readonly TableSchema[]>;
  readonly #byOwnKey: ReadonlyMap<string, readonly TableSchema[]>;

  constructor(
    private readonly survey: Survey,
    private readonly profileOf: Profiles,
    private readonly copiedFrom: CopiedFrom,
  ) {
    const { tables } = survey.schema;
    this.#byThing = index(tables, ({ name }) => {
      const thing = thingOf(name).at(-1) ?? "";
      return [stem(thing), thing.slice(0, 3), thing.slice(0, 4)];
    });
    this.#byOwnKey = index(tables, (table) => [words(ownKey(table)).join("_")]);
  }

  async find(child: Profile, own: ColumnProfile): Promise<FoundJoin | undefined> {
    const named = namedIn(own);
    if (!named?.length || own.distinct < 2 || own.family === "time") return undefined;
    const isOwnKey = own.distinct === own.filled && own.column === ownKey(child.table);
    // A table's own key leads nowhere, unless it is named for another table, which this one extends.
    if (isOwnKey && namesTable(named, child.table.name)) return undefined;
    // `order_lines.line_no` counts the table's own rows.
    const isOwnThing = stem(named.at(-1) ?? "") === stem(thingOf(child.table.name).at(-1) ?? "");
    if (isOwnThing && own.family === "number" && /(no|nr|nbr|num|number)$/i.test(own.column)) return undefined;
    const near = (tables: ReadonlyMap<string, readonly TableSchema[]>, key: string): readonly TableSchema[] =>
      (tables.get(`${schemaOf(child.table)} ${key}`) ?? tables.get(key) ?? []).slice(0, MOST_PARENTS + 1);
    const word = named.at(-1) ?? "";
    const byThing = unique([stem(word), word].flatMap((key) => near(this.#byThing, key))).filter(({ name }) =>
      namesTable(named, name),
    );
    const parts = words(own.column);
    const byKey =
      isOwnKey || !keyWords(own.column)
        ? []
        : parts.slice(0, -1).flatMap((_, i) => near(this.#byOwnKey, parts.slice(i).join("_")));
    for (const tables of [byThing, unique(byKey).filter((table) => !byThing.includes(table))]) {
      const tried = tables.length > MOST_PARENTS ? [] : await this.#try(child, own, tables, tables === byThing);
      const best = choose(
        own,
        tried.filter(({ found }) => isIncluded(found)),
      );
      if (best && (await this.#isBeyondChance(own, best, tables === byThing))) return this.#candidate(own, best, tried);
      // Where the name fits and the choice is open, a weaker clue must not settle it.
      if (tried.some(({ found }) => isIncluded(found))) return undefined;
    }
    return undefined;
  }

  /** Every key of a table is tried, since a second one whose values overlap is what misleads. */
  async #try(child: Profile, own: ColumnProfile, tables: readonly TableSchema[], isNamed: boolean): Promise<Match[]> {
    const tried: Match[] = [];
    for (const table of tables) {
      const parent = table === child.table ? undefined : await this.profileOf(table);
      if (!parent) continue;
      for (const key of parent.columns) {
        const isKey = key.column === ownKey(table) || (isNamed && keyWords(key.column) !== undefined);
        if (!isKey || key.family !== own.family || !isUnique(parent, key)) continue;
        // A view that shows a table's key again is no home for it, and may be made from the child itself.
        if (child.table.kind === "table" && this.copiedFrom(key) !== undefined) continue;
        const link = { child, parent, pairs: [[own, key] as const] };
        const found = await inclusionOf(this.survey, link);
        if (found) tried.push({ link, key, found });
      }
    }
    return tried;
  }

  /** Any run of small numbers lies inside any longer one, so numbers must also reach well into the parent's. */
  async #isBeyondChance(own: ColumnProfile, { link, key, found }: Match, isNamed: boolean): Promise<boolean> {
    const { child, parent } = link;
    const isSure = isNamed && namesAll(own, key.table);
    if (own.family !== "number")
      return (isSure && keyWords(own.column) !== undefined) || found.keysFound >= FEWEST_WORDS;
    if (isSure && isObvious(own, key) && /id$|key$/i.test(own.column)) return true;
    if (found.keysFound < FEWEST_NUMBERS) return false;
    const { quote } = this.survey;
    const greatest = `SELECT MAX(c.${quote.name(own.column)}) FROM ${child.extent.from} c`;
    const reached = await this.survey.counts(
      `SELECT COUNT(*) FROM ${parent.extent.from} t WHERE t.${quote.name(key.column)} <= (${greatest})`,
    );
    return !("problem" in reached) && (reached[0] ?? 0) >= key.filled * (isNamed ? 0.5 : 0.8);
  }

  #candidate(own: ColumnProfile, best: Match, tried: readonly Match[]): FoundJoin {
    const { link, key, found } = best;
    const decoys = tried.filter(
      (other) =>
        other.link.parent === link.parent &&
        !isIncluded(other.found) &&
        other.found.rowsFound > 0 &&
        other.key.column === ownKey(link.parent.table),
    );
    const isPlain = isObvious(own, key);
    return {
      on: [own.column],
      claim: {
        kind: "join",
        table: own.table,
        column: own.column,
        to: { table: key.table, column: key.column },
        condition: conditionOf(this.survey, link),
        columns: unique([own.column, key.column]),
        notOn: decoys.map((other) => targetName(other.key)),
        isUnique: true,
      },
      evidence: [
        `No key declares this join. Their names are alike, and ${targetName(key)} has no value twice.`,
        sayInclusion(link, found),
        ...decoys.map(
          (other) => `On ${targetName(other.key)}, only ${count(other.found.rowsFound, "row")} would find one.`,
        ),
      ],
      strength: decoys.length > 0 ? 0.85 : isPlain ? 0.1 : key.column === ownKey(link.parent.table) ? 0.3 : 0.6,
    };
  }
}

/** Each table under its keys, and under those again within its schema. */
function index(tables: readonly TableSchema[], keysOf: (table: TableSchema) => string[]): Map<string, TableSchema[]> {
  const entries = tables.flatMap((table) =>
    unique(keysOf(table)).flatMap((key) => [key, `${schemaOf(table)} ${key}`].map((at) => ({ at, table }))),
  );
  return new Map([...groupBy(entries, ({ at }) => at)].map(([at, same]) => [at, same.map(({ table }) => table)]));
}

function schemaOf({ name }: TableSchema): string {
  return tablePath(name).slice(0, -1).join(".");
}

/** A table that declares no key nearly always has it first. */
function ownKey({ primaryKey, columns }: TableSchema): string {
  return primaryKey.length > 0 ? primaryKey.join() : (columns[0]?.name ?? "");
}

/** A sample cannot show it, so a big table must declare it. */
function isUnique({ table, extent }: Profile, { column, filled, distinct }: ColumnProfile): boolean {
  return table.primaryKey.join() === column || (!extent.isSample && filled === distinct && filled > extent.rows / 2);
}

/** What a column says that it identifies. Text may do so with no word for a key, as `currency` does. */
function namedIn({ column, family }: ColumnProfile): string[] | undefined {
  return keyWords(column) ?? (family === "text" ? words(column) : undefined);
}

/** `orders.status_id` has every word of `order_statuses`, and not of `user_statuses`. */
function namesAll({ table, column }: ColumnProfile, parent: string): boolean {
  const ours = [...thingOf(table), ...words(column)].map(stem);
  return thingOf(parent)
    .slice(0, -1)
    .every((word) => ours.includes(stem(word)));
}

/** A reader would write this join unaided. */
function isObvious(own: ColumnProfile, key: ColumnProfile): boolean {
  const [ours, theirs] = [words(own.column).join("_"), words(key.column).join("_")];
  return sameName(own.column, key.column) || ours.endsWith(`_${theirs}`) || (theirs === "id" && ours.endsWith("id"));
}

/** The one match, or the one that names single out. Where several are left, the data cannot say which is meant. */
function choose(own: ColumnProfile, matches: readonly Match[]): Match | undefined {
  const named = (namedIn(own) ?? []).map(stem).join(" ");
  const preferences: ((match: Match) => boolean)[] = [
    ({ key }) => isObvious(own, key),
    ({ key }) => ` ${named}`.endsWith(` ${thingOf(key.table).map(stem).join(" ")}`),
    ({ link }) => link.parent.table.kind === "table",
  ];
  const left = preferences.reduce((some, prefers) => (some.some(prefers) ? some.filter(prefers) : some), matches);
  return left.length === 1 ? left[0] : undefined;
}
