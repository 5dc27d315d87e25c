import { tableName } from "../../core/names.js";
import { DIALECTS } from "../dialects/index.js";
import { originsOf } from "./expression.js";
import { has, inside, isQuery, nameIn, type Part, pathAt, splitAt } from "./nest.js";
import { computed, originAt } from "./origin.js";
import { Relation } from "./relation.js";
import type { Scope, Source } from "./scope.js";

/** Table functions whose rows come from their arguments alone. Any other may read anything. */
const FROM_ARGUMENTS =
  /^(unnest|range|generate_(series|subscripts)|repeat|xmltable|(regexp|string)_\w+|jsonb?_(each|tree|table|array|object|to|path|populate)\w*)$/;
/** Words that a bracket follows, and that are no alias with its columns' names. */
const NO_ALIAS = ["partition", "tablesample", "at", "pivot", "unpivot"];
/** After these joins, `*` does not give each side's columns in turn. */
const MERGING = ["using", "natural", "semi", "anti"];

/** The names in a list of columns, which may give their types too. */
export function columnNames(list: readonly Part[] | undefined): string[] {
  return splitAt(list ?? [], ",").map(([first]) => nameIn(first) ?? "");
}

/** The sources of a FROM clause. */
export function sourcesOf(parts: readonly Part[], outer: Scope): Source[] {
  const sources: Source[] = [];
  const siblings: Scope = { ...outer, sources, mayBeHidden: true, outer };
  const items = splitAt(parts, ",", "join", "straight_join").map((item) => {
    const end = item.findIndex((part) => has(part, "on", "using"));
    return end < 0 ? { item, condition: [] } : { item: item.slice(0, end), condition: item.slice(end + 1) };
  });
  // SQLite lets a table function read a table that is named after it.
  const late = ({ item }: { item: Part[] }): number => Number(nameIn(item[0]) !== undefined && !!inside(item[1]));
  if (DIALECTS[outer.tracing.dialect].names.looksAhead) items.sort((a, b) => late(a) - late(b));
  for (const { item } of items) for (const source of sourcesIn(item, siblings)) sources.push(source);
  for (const { condition } of items) originsOf(condition, siblings);
  // A PIVOT after a join's condition turns all that came before it.
  if (items.some(({ condition }) => condition.some((part) => has(part, "pivot", "unpivot"))))
    return [{ aliases: [], relation: Relation.UNTOLD }];
  const merged = parts.some((part) => has(part, ...MERGING));
  return merged ? sources.map((source) => ({ ...source, relation: source.relation.unordered() })) : sources;
}

function sourcesIn(given: readonly Part[], scope: Scope): Source[] {
  const prefixed = has(given[1], ":");
  const item = given.slice(prefixed ? 2 : 0).filter((part, i) => i > 0 || !has(part, "lateral", "only"));
  const { names, next } = pathAt(item, 0);
  const bracket = inside(item[next]);
  const tail = item.slice(bracket ? next + 1 : next);
  const aliases = [
    ...names.slice(-1),
    ...[...given.slice(0, Number(prefixed)), ...tail].flatMap((part) => nameIn(part) ?? []),
  ];
  const [alias, columns] = tail.filter((part) => !has(part, "with", "ordinality", "as"));
  const renames = has(alias, ...NO_ALIAS) ? [] : columnNames(inside(columns));
  const joined = bracket && names.length === 0 && !isQuery(bracket) ? sourcesOf(bracket, scope) : undefined;
  const own = joined ? Relation.sideBySide(joined.map(({ relation }) => relation)) : relationOf(names, bracket, scope);
  if (tail.some((part) => has(part, "pivot", "unpivot")))
    return [{ aliases, relation: new Relation([], scope.tracing.read(computed(own.all))) }];
  if (joined && renames.length === 0) return joined.map((one) => ({ ...one, aliases: [...one.aliases, ...aliases] }));
  return [{ aliases, relation: own.renamed(renames) }];
}

export function relationOf(names: readonly string[], bracket: readonly Part[] | undefined, scope: Scope): Relation {
  const { tracing, ctes } = scope;
  const name = names.at(-1);
  if (name === undefined) return bracket ? tracing.query(bracket, scope) : Relation.UNTOLD;
  if (bracket) {
    const origins = computed(originsOf(bracket, scope));
    return FROM_ARGUMENTS.test(name) && !tracing.isRoutine(name) ? new Relation([], origins) : Relation.UNTOLD;
  }
  const known = (names.length === 1 && ctes.get(name)?.()) || tracing.table(names);
  return known ?? (name === "dual" ? Relation.EMPTY : new Relation([], [originAt(tableName(names), null)]));
}
