import { hashText } from "../../core/fingerprint.js";

// Atoms take near spellings for one, such as LIKE and ILIKE, or two casts. An outline never does: it is for telling
// whether an edit changed a query, so it ignores only layout, comments, aliases and the division into CTEs.

/** An expression on the columns of tables, with CTEs and aliases looked through. */
export interface Formula {
  readonly key: string;
  /** Also differs where the same words stand on the other side of an outer join, a grouping or a limit. */
  readonly placed: string;
  /** For people. Each column is under its table's label. */
  readonly text: string;
  /** Unset for a column that is only passed on. An `infix` one needs brackets inside another. */
  readonly form?: "infix" | "whole";
}

export interface Field extends Formula {
  readonly name: string;
  /** Its table has lost it. `*` passes over it, and naming it is an error, which is noted under this mark. */
  readonly lost?: string;
}

/** Something that decides which rows there are. */
export interface Clause extends Formula {
  readonly kind: "source" | "join" | "filter" | "grouping";
}

/** What a table or a query gives. */
export interface Outline {
  readonly fields: readonly Field[];
  /** The tables whose columns are not known, and that it passes on by a `*`. */
  readonly rest: readonly (Formula & { readonly without: readonly string[] })[];
  readonly clauses: readonly Clause[];
}

export function keyOf(...parts: readonly unknown[]): string {
  return hashText(JSON.stringify(parts));
}

export function atom(key: string, text: string): Formula {
  return { key, placed: key, text };
}

/** A formula made of others. `own` is whatever else tells it apart. */
export function made(own: unknown, parts: readonly Formula[], text: string, ordered = true): Formula {
  const digest = (keys: string[]): string => keyOf(own, ordered ? keys : keys.sort());
  const [key, placed] = [digest(parts.map((part) => part.key)), digest(parts.map((part) => part.placed))];
  return { key, placed, text, form: "whole" };
}

export function placedAt<T extends Formula>(formula: T, place: unknown): T {
  return { ...formula, placed: keyOf(formula.placed, place) };
}

/** A table's own. `id` and each column's `key` stay the same through a rename. */
export function tableOutline(
  { id, label, open }: { readonly id: string; readonly label: string; readonly open: boolean },
  columns: readonly Pick<Field, "name" | "key" | "lost">[],
): Outline {
  return {
    fields: columns.map((column) => ({ ...column, ...atom(`${id}.${column.key}`, `${label}.${column.name}`) })),
    rest: open ? [{ ...atom(id, label), without: [] }] : [],
    clauses: [{ kind: "source", ...atom(id, label) }],
  };
}

export function shownFields({ fields }: Outline): Field[] {
  return fields.filter(({ lost }) => lost === undefined);
}

export function sourcesOf({ clauses }: Pick<Outline, "clauses">): Clause[] {
  return clauses.filter(({ kind }) => kind === "source");
}

/** Each part of it under a mark, which tells two readings of one table apart. */
export function marked({ fields, rest, clauses }: Outline, mark: string): Outline {
  const one = <T extends Formula>(part: T): T => ({ ...part, key: mark + part.key, placed: mark + part.placed });
  return {
    fields: fields.map(one),
    rest: rest.map(one),
    clauses: clauses.map((clause) => (clause.kind === "source" ? clause : one(clause))),
  };
}

/** Filters that follow each other are one WHERE. */
function clauseTexts(clauses: readonly Clause[]): string[] {
  const isFilter = (i: number): boolean => clauses[i]?.kind === "filter" && clauses[i].text.startsWith("where ");
  return clauses.map(({ text }, i) => {
    if (!isFilter(i) || !(isFilter(i - 1) || isFilter(i + 1))) return text;
    const test = text.slice("where ".length);
    return `${isFilter(i - 1) ? "and" : "where"} ${/\bor\b/i.test(test) ? `(${test})` : test}`;
  });
}

/** The whole of it, as a part of something else. */
export function asFormula(outline: Outline): Formula {
  const shown = [...shownFields(outline), ...outline.rest.map((all) => made(all.without, [all], `${all.text}.*`))];
  const texts = (parts: readonly Formula[]): string[] => parts.map(({ text }) => text);
  const others = outline.clauses.filter(({ kind }) => kind !== "source");
  const from = [texts(sourcesOf(outline)).join(", "), ...clauseTexts(others)].join(" ").trim();
  const text = `(select ${texts(shown).join(", ")}${from && ` from ${from}`})`;
  return made("query", [...shown, made("rows", outline.clauses, "", false)], text);
}
