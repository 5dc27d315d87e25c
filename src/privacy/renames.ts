import type { Catalog } from "../catalog/catalog.js";
import { type Fact, labelFacts } from "../catalog/facts.js";
import { groupBy } from "../core/collections.js";
import type { TableSchema } from "../core/schema.js";
import { originAt } from "../sql/origins/origin.js";
import type { PrivacySettings } from "./lists.js";
import { PersonalNames } from "./names.js";
import { Standings } from "./personal-columns.js";

interface Place {
  readonly table: TableSchema;
  readonly column: string;
}

/**
 * A tag for each new column that may be a personal one under another name, or in another table. No engine records a
 * rename, so any column that comes as a personal one goes is taken for it.
 */
export function tagsForRenames(before: Catalog, after: readonly TableSchema[], settings: PrivacySettings): Fact[] {
  const names = new PersonalNames(settings);
  const { tag } = names;
  const isPersonalIn = (tables: readonly TableSchema[]): ((place: Place) => boolean) => {
    const standings = new Standings(names, before, tables, [], settings.except);
    return ({ table, column }) => standings.of(originAt(table.name, column)) === "personal";
  };
  const gone = onlyIn(before.tables, after).filter(isPersonalIn(before.tables));
  if (tag === undefined || gone.length === 0) return [];

  const kept = new Set(after.map(({ name }) => name.toLowerCase()));
  const known = new Set(before.tables.map(({ name }) => name.toLowerCase()));
  const goneNames = new Set(gone.map(({ column }) => column.toLowerCase()));
  const losses = [...groupBy(gone, ({ table }) => table).keys()];
  const mayBeRenamed = ({ table, column }: Place): boolean =>
    goneNames.has(column.toLowerCase()) ||
    losses.some((old) =>
      kept.has(old.name.toLowerCase())
        ? old.name.toLowerCase() === table.name.toLowerCase()
        : !known.has(table.name.toLowerCase()) && isRenamedWith(old, table, column, goneNames),
    );
  const isPersonal = isPersonalIn(after);
  return onlyIn(after, before.tables)
    .filter((place) => mayBeRenamed(place) && !isPersonal(place))
    .flatMap(({ table, column }) => labelFacts("tag", table.name, column, [tag]));
}

/** A new table stands for an old one if it has half of its columns. One that it adds may be one that it lacks. */
function isRenamedWith(old: TableSchema, table: TableSchema, column: string, personal: ReadonlySet<string>): boolean {
  const [was, is] = [namesOf(old), namesOf(table)];
  const lost = [...was].filter((name) => !is.has(name));
  return lost.length * 2 <= was.size && !was.has(column.toLowerCase()) && lost.some((name) => personal.has(name));
}

function onlyIn(tables: readonly TableSchema[], others: readonly TableSchema[]): Place[] {
  const theirs = new Map(others.map((table) => [table.name.toLowerCase(), namesOf(table)]));
  return tables.flatMap((table) =>
    table.columns.flatMap(({ name }) =>
      theirs.get(table.name.toLowerCase())?.has(name.toLowerCase()) ? [] : { table, column: name },
    ),
  );
}

function namesOf({ columns }: TableSchema): ReadonlySet<string> {
  return new Set(columns.map(({ name }) => name.toLowerCase()));
}
