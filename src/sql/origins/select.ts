import { DIALECTS } from "../dialects/index.js";
import { originsOf } from "./expression.js";
import { sourcesOf } from "./from.js";
import { has, inside, keywordAt, nameIn, type Part, splitAt } from "./nest.js";
import { computed, merge } from "./origin.js";
import { Relation } from "./relation.js";
import type { Scope, Source } from "./scope.js";

/** The columns of one SELECT, which in DuckDB may start with its FROM. */
export function traceSelect(parts: readonly Part[], outer: Scope): Relation {
  const { select, from, others } = clausesOf(parts);
  const sources = sourcesOf(from, outer);
  // An item may use the names of those before it.
  const items: Source[] = [];
  const scope: Scope = {
    ...outer,
    sources,
    mayBeHidden: false,
    outer: { ...outer, sources: items, mayBeHidden: true, outer },
  };
  const list = select ? withoutModifiers(select) : undefined;
  const results = list ? [] : [Relation.sideBySide(sources.map(({ relation }) => relation))];
  for (const item of splitAt(list ?? [], ",")) {
    const star = traceStar(item, scope);
    const relation = star ?? traceItem(item, scope);
    if (!star && relation.columns[0]?.name !== undefined) items.push({ aliases: [], relation });
    results.push(relation);
  }
  originsOf(others, scope);
  const result = Relation.sideBySide(results);
  outer.tracing.read(result.all);
  return result;
}

function clausesOf(parts: readonly Part[]): { select?: Part[]; from: Part[]; others: Part[] } {
  const clauses: ReturnType<typeof clausesOf> = { from: [], others: [] };
  let current = clauses.others;
  parts.forEach((part, i) => {
    const comparing = has(parts[i - 1], "distinct") && has(parts[i - 2], "is", "not");
    const ends =
      keywordAt(parts, i, "where", "having", "limit") ||
      (keywordAt(parts, i, "group", "order") && has(parts[i + 1], "by")) ||
      // These may be a column's name, too.
      (current === clauses.from && keywordAt(parts, i, "qualify") && !has(parts[i + 1], "=", ".")) ||
      (current === clauses.from && keywordAt(parts, i, "window") && has(parts[i + 2], "as"));
    if (keywordAt(parts, i, "select")) current = clauses.select = [];
    else if (keywordAt(parts, i, "from") && !comparing) current = clauses.from;
    else if (ends) current = clauses.others;
    else current.push(part);
    // A comma keeps one clause's comparison from reaching into the next.
    if (ends && part.kind !== "group") current.push({ ...part, kind: "symbol", value: "," });
  });
  return clauses;
}

function withoutModifiers(list: readonly Part[]): readonly Part[] {
  if (has(list[0], "distinct") && has(list[1], "on")) return list.slice(3);
  return list.slice(has(list[0], "distinct", "all", "distinctrow") ? 1 : 0);
}

/** Undefined if the item is not `*` or `t.*`. */
function traceStar(item: readonly Part[], scope: Scope): Relation | undefined {
  const star = item.findIndex((part, i) => has(part, "*") && (i === 0 || has(item[i - 1], ".")));
  if (star < 0) return undefined;
  const [qualifier, modifiers] = [item.slice(0, Math.max(0, star - 1)), item.slice(star + 1)];
  const named = scope.sources.filter(({ aliases }) => star === 0 || aliases.includes(nameIn(qualifier.at(-1)) ?? ""));
  if (star > 0 && named.length === 0) return new Relation([], computed(originsOf([...qualifier, ...modifiers], scope)));
  const all = Relation.sideBySide(named.map(({ relation }) => relation));
  if (modifiers.length === 0) return star > 0 && named.length > 1 ? all.unordered() : all;
  if (modifiers.length === 2 && has(modifiers[0], "exclude")) return all.unordered();
  return new Relation([], computed(merge([all.all, originsOf(modifiers, scope)])));
}

function traceItem(item: readonly Part[], scope: Scope): Relation {
  const { name, value } = splitAlias(item);
  const origins = originsOf(value, scope);
  const several = DIALECTS[scope.tracing.dialect].names.spreadingFunctions && spreads(value);
  return new Relation([{ name, origins }], several ? origins : undefined);
}

function splitAlias(item: readonly Part[]): { name: string | undefined; value: readonly Part[] } {
  const [last, before] = [item.at(-1), item.at(-2)];
  const label = (part: Part | undefined): string | undefined =>
    part?.kind === "string" ? part.value.toLowerCase() : nameIn(part);
  if (has(item[1], ":")) return { name: label(item[0]), value: item.slice(2) };
  if (has(before, "as")) return { name: label(last), value: item.slice(0, -2) };
  if (!before || has(before, ".")) {
    const onlyNames = item.every((part, i) => (i % 2 === 0 ? nameIn(part) !== undefined : has(part, ".")));
    return { name: onlyNames ? nameIn(last) : undefined, value: item };
  }
  if (before.kind === "symbol" || label(last) === undefined) return { name: undefined, value: item };
  // After a bare word, the last name may be an alias or an operand, as in `BINARY email`. It is taken for both.
  const isAlias = before.kind !== "word" || has(item.at(-3), ".");
  return { name: label(last), value: isAlias ? item.slice(0, -1) : item };
}

/** DuckDB makes several columns of `COLUMNS(...)`, and of a STRUCT that is unnested. */
function spreads(parts: readonly Part[]): boolean {
  return parts.some((part, i) =>
    part.kind === "group" ? spreads(part.parts) : has(part, "columns", "unnest", "unlist") && !!inside(parts[i + 1]),
  );
}
