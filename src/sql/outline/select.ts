import { unique } from "../../core/collections.js";
import { findNamed, sameName } from "../../core/names.js";
import { UnreadableSql } from "../syntax/cursor.js";
import { everyNode, type From, type Item, type Select, type Star } from "../syntax/tree.js";
import { aggregates, chosen, conjunctsOf, formulaOf, named, type Scope, type Source, written } from "./formulas.js";
import {
  type Clause,
  type Field,
  type Formula,
  keyOf,
  made,
  marked,
  type Outline,
  placedAt,
  shownFields,
  sourcesOf,
} from "./outline.js";

/** CTEs that each read the one before several times would otherwise have no end of them. */
const MOST_CLAUSES = 5000;

const textsOf = (parts: readonly Formula[], between: string): string => parts.map(({ text }) => text).join(between);
const keysOf = (parts: readonly Formula[]): string[] => parts.map(({ key }) => key).sort();

/** A clause whose effect depends on which others come before it. */
export function after(clauses: readonly Clause[], formula: Formula): Clause {
  return { ...placedAt(formula, keysOf(clauses)), kind: "grouping" };
}

/** Also gives the scope in which its ORDER BY is read. */
export function outlineSelect(select: Select, outer: Scope): { outline: Outline; scope: Scope } {
  const { sources, clauses } = joined(select.from, outer);
  const filters = select.filters.flatMap(conjunctsOf);
  const outputs: Field[] = [];
  const over = {
    aggregate: keyOf(keysOf(sourcesOf({ clauses }))),
    window: keyOf(keysOf(clauses), filters.length),
    named(name: string): Formula | undefined {
      const window = select.windows.get(name);
      if (!window) return undefined;
      const own = written(window, [...window.partition, ...window.order.map(({ expr }) => expr)], scope);
      // One window may build on another.
      if (window.name !== undefined) throw new UnreadableSql();
      return own;
    },
  };
  const scope: Scope = { ...outer, sources, outputs, over, outer };
  const rest: Outline["rest"][number][] = [];
  const plain: Formula[] = [];
  for (const item of select.items) {
    const own = item.expr.kind === "star" ? starred(item.expr, select, scope) : { fields: [fieldOf(item, scope)] };
    outputs.push(...own.fields);
    if ("rest" in own) rest.push(...own.rest);
    if (!everyNode(item.expr, ({ kind }) => kind !== "subquery").some(aggregates)) plain.push(...own.fields);
  }
  for (const filter of filters) {
    const formula = formulaOf(filter, scope);
    clauses.push({ ...formula, text: `where ${formula.text}`, kind: "filter" });
  }
  const groups = select.groups === "all" ? plain : select.groups.map((expr) => chosen(expr, scope, false));
  if (groups.length > 0) {
    const formula = made("group", groups, `group by ${textsOf(groups, ", ")}`, false);
    clauses.push({ ...placedAt(formula, over.aggregate), kind: "grouping" });
  }
  const outline = { fields: outputs, rest, clauses };
  const distinct = select.distinct
    ? [...shownFields(outline), ...rest]
    : select.distinctOn.map((expr) => chosen(expr, scope, true));
  if (distinct.length > 0)
    clauses.push(after(clauses, made("distinct", distinct, `distinct on ${textsOf(distinct, ", ")}`, false)));
  if (clauses.length > MOST_CLAUSES) throw new UnreadableSql();
  return { outline, scope };
}

function fieldOf({ expr, alias }: Item, scope: Scope): Field {
  const formula = formulaOf(expr, scope);
  return { ...formula, name: alias ?? (expr.kind === "name" ? expr.path.at(-1) : undefined) ?? formula.text };
}

function starred({ path, except, replace, renames }: Star, { from }: Select, scope: Scope): Omit<Outline, "clauses"> {
  const table = path.at(-1);
  const sources = scope.sources.filter(({ alias }) => table === undefined || sameName(alias ?? "", table));
  if (renames || sources.length === 0) throw new UnreadableSql();
  const replaced = replace.map((item) => fieldOf(item, scope));
  for (const name of except) named([name], { ...scope, sources });
  const fields = sources.flatMap((source, i) => {
    const left = [...except, ...((table === undefined && from[i]?.using) || [])];
    return source.fields.filter(({ name }) => !left.some((other) => sameName(other, name)));
  });
  const without = [...except, ...replaced.map(({ name }) => name)].map((name) => name.toLowerCase());
  return {
    fields: unique([...fields.map((field) => findNamed(replaced, field.name) ?? field), ...replaced]),
    rest: sources.flatMap(({ rest }) => rest).map((all) => ({ ...all, without: [...all.without, ...without].sort() })),
  };
}

function joined(from: readonly From[], outer: Scope): { sources: Source[]; clauses: Clause[] } {
  const [sources, clauses]: [Source[], Clause[]] = [[], []];
  const scope: Scope = { ...outer, sources, outputs: [], outer };
  for (const [i, item] of from.entries()) {
    const given = sourceOf(item, scope);
    const tables = keysOf(sourcesOf(given));
    const repeats = sources.filter((other) => sourcesOf(other).some(({ key }) => tables.includes(key))).length;
    const own = repeats > 0 ? marked(given, `${repeats}#`) : given;
    const words = item.join.filter((word) => !["inner", "outer", "cross"].includes(word));
    const isOptional = words.length > 0 || from.slice(i + 1).some(({ join }) => /right|full/.test(join.join()));
    const source: Source = {
      alias: item.alias ?? (item.what.kind === "name" ? item.what.path.at(-1) : undefined),
      rest: own.rest,
      fields: own.fields.map((field) => (isOptional && field.form ? placedAt(field, tables) : field)),
      clauses: own.clauses.map((clause) => (isOptional ? placedAt(clause, "optional") : clause)),
    };
    const shared = item.using.map((name) => {
      const sides = [[...sources], [source]].map((side) => named([name], { ...scope, sources: side }));
      return made(["=", []], sides, textsOf(sides, " = "), false);
    });
    sources.push(source);
    clauses.push(...source.clauses);
    if (i === 0) continue;
    const tests = [...shared, ...(item.on ? conjunctsOf(item.on) : []).map((expr) => formulaOf(expr, scope))];
    const label =
      textsOf(
        unique(sourcesOf(source), ({ key }) => key),
        ", ",
      ) || "a subquery";
    const text = [...words, "join", label, ...(tests.length > 0 ? ["on", textsOf(tests, " and ")] : [])].join(" ");
    clauses.push({ ...made([words, words.length > 0 && tables], tests, text, false), kind: "join" });
  }
  return { sources, clauses };
}

function sourceOf({ what, columns, pivot, outerAliases }: From, scope: Scope): Outline {
  if (pivot || outerAliases.length > 0) throw new UnreadableSql();
  if (what.kind === "call") {
    const call = formulaOf(what, scope);
    const rest = [{ ...call, without: [] }];
    return renamed({ fields: [], rest, clauses: [{ ...call, kind: "source" }] }, columns);
  }
  if (what.kind === "subquery")
    return renamed(scope.reading.query(what.query, { ...scope, sources: [], outer: scope }), columns);
  const cte = what.path.length === 1 ? scope.ctes.get(what.path.join().toLowerCase()) : undefined;
  return renamed(cte?.() ?? scope.reading.table(what.path), columns);
}

/** With other names for its first columns. */
export function renamed(outline: Outline, names: readonly string[]): Outline {
  if (names.length === 0) return outline;
  const shown = shownFields(outline);
  const fields = names.map((name, i) => ({ ...(shown[i] ?? made(i, outline.rest, name)), name }));
  return { ...outline, fields: [...fields, ...shown.slice(names.length)] };
}
