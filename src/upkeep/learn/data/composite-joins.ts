import { groupBy, unique } from "../../../core/collections.js";
import { sameName, targetName } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import type { TableSchema } from "../../../core/schema.js";
import type { Survey } from "../../survey.js";
import { conditionOf, type FoundJoin, inclusionOf, isIncluded, type Pair, sayInclusion } from "./inclusion.js";
import { isIdentifier, keyWords } from "./key-names.js";
import type { ColumnProfile, Profile, Profiles } from "./profile.js";

/** A name that more tables than this have says too little. The bound also keeps the work linear. */
const MOST_TABLES = 8;
const MOST_SCOPES = 4;
const FEWEST_NUMBERS = 20;

/**
 * Joins on a number that each site, company or system hands out for itself. It looks like a key, and a join on it
 * alone gives other sites' rows too.
 */
export class CompositeJoins {
  readonly #byColumn: ReadonlyMap<string, readonly { readonly table: TableSchema }[]>;
  readonly #scopes = new Map<ColumnProfile, Promise<ColumnProfile[]>>();

  constructor(
    private readonly survey: Survey,
    private readonly profileOf: Profiles,
  ) {
    const all = survey.schema.tables.flatMap((table) =>
      table.kind === "table" ? table.columns.map(({ name }) => ({ table, name })) : [],
    );
    this.#byColumn = groupBy(all, ({ name }) => name.toLowerCase());
  }

  async find(child: Profile, own: ColumnProfile): Promise<FoundJoin | undefined> {
    const holders = this.#byColumn.get(own.column.toLowerCase()) ?? [];
    if (!keyWords(own.column)?.length || own.distinct < FEWEST_NUMBERS || holders.length > MOST_TABLES)
      return undefined;
    const found: FoundJoin[] = [];
    for (const { table } of holders) {
      const parent = table === child.table ? undefined : await this.profileOf(table);
      const number = parent?.columns.find(({ column }) => sameName(column, own.column));
      if (!parent || number?.family !== own.family) continue;
      // A table that lists each number once is its home, and the tables that repeat it only refer to that.
      if (number.distinct === number.filled && number.distinct >= own.distinct) return undefined;
      if (number.distinct === number.filled) continue;
      for (const scope of await this.#scopesOf(parent, number))
        for (const ours of partnersOf(child, scope)) {
          const join = await this.#try(child, parent, [own, number], [ours, scope]);
          if (join) found.push(join);
          if (join && sameName(ours.column, scope.column)) break;
        }
    }
    return found.length === 1 ? found[0] : undefined;
  }

  async #try(child: Profile, parent: Profile, numbers: Pair, scopes: Pair): Promise<FoundJoin | undefined> {
    const [[own, number], [ours, scope], link] = [numbers, scopes, { child, parent, pairs: [numbers, scopes] }];
    const found = await inclusionOf(this.survey, link);
    if (!found || !isIncluded(found)) return undefined;
    // Two tables with the very same keys do not show which refers to which.
    if (found.rows === found.keys && found.keys === number.filled) return undefined;
    return {
      on: [own.column, ours.column],
      claim: {
        kind: "join",
        table: own.table,
        column: own.column,
        to: { table: number.table, column: number.column },
        condition: conditionOf(this.survey, link),
        columns: unique(link.pairs.flat().map(({ column }) => column)),
        notOn: [],
        isUnique: true,
      },
      evidence: [
        `No key declares this join. ${targetName(number)} has ${count(number.distinct, "value")} in ${count(number.filled, "row")}, and none twice with the same ${scope.column}.`,
        sayInclusion(link, found),
      ],
      strength: 0.9,
    };
  }

  /** The columns of few values within which the number does not repeat. */
  #scopesOf(parent: Profile, number: ColumnProfile): Promise<ColumnProfile[]> {
    const scopes = this.#scopes.get(number) ?? this.#findScopes(parent, number);
    this.#scopes.set(number, scopes);
    return scopes;
  }

  async #findScopes({ table, extent, columns }: Profile, number: ColumnProfile): Promise<ColumnProfile[]> {
    const possible = columns.filter(
      (scope) =>
        scope !== number &&
        scope.family !== "time" &&
        scope.filled === extent.rows &&
        scope.distinct < number.distinct &&
        scope.distinct * number.distinct >= extent.rows,
    );
    const { primaryKey } = table;
    if (primaryKey.length === 2 && primaryKey.includes(number.column))
      return possible.filter(({ column }) => primaryKey.includes(column));
    // A sample cannot show that a pair never repeats.
    if (extent.isSample || number.filled < extent.rows) return [];
    const { name } = this.survey.quote;
    const tried = possible
      .filter((scope) => scope.family === "text" || isIdentifier(table, scope.column))
      .sort((a, b) => a.distinct - b.distinct)
      .slice(0, MOST_SCOPES);
    const pairs = tried.map(
      ({ column }) =>
        `(SELECT COUNT(*) FROM (SELECT DISTINCT t.${name(column)}, t.${name(number.column)} FROM ${extent.from} t) d)`,
    );
    const counts = tried.length > 0 ? await this.survey.counts(`SELECT ${pairs.join(", ")}`) : [];
    return "problem" in counts ? [] : tried.filter((_, i) => counts[i] === extent.rows);
  }
}

/** The child's column of that name, and then those that hold the very same words. Equal numbers would prove nothing. */
function partnersOf({ columns }: Profile, scope: ColumnProfile): ColumnProfile[] {
  const alike = columns.filter(({ family, distinct }) => family === scope.family && distinct > 1);
  const named = alike.filter(({ column }) => sameName(column, scope.column));
  const valuesOf = ({ lowest }: ColumnProfile): string => JSON.stringify(lowest.map(({ value }) => value));
  if (scope.family !== "text" || !scope.isListed) return named;
  return unique([...named, ...alike.filter((own) => own.isListed && valuesOf(own) === valuesOf(scope))]);
}
