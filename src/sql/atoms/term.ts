import { unique } from "../../core/collections.js";
import { tablePath } from "../../core/names.js";
import type { TypeFamily } from "../../core/schema.js";
import type { Literal, Quoting } from "../quoting.js";
import type { Expr, Span } from "../syntax/tree.js";

/** A column of a base table, spelt as the schema does where the schema has it. */
export interface ColumnRef {
  readonly table: string;
  readonly column: string;
}

/** One reading of a base table. A query that joins a table to itself has two. */
export interface Source {
  readonly id: number;
  readonly table: string;
  /** What the query calls it, and whether that is an alias. */
  readonly alias: string;
  readonly aliased: boolean;
  /** The table's name in the query. Undefined behind a view. */
  readonly at: Span | undefined;
}

/** An expression on base columns. CTEs, subqueries, views and aliases have been looked through. */
export type Term = Column | Value | Operation;

interface Written {
  /** As its author wrote it, with a mark for each table's name. `write` fills those in. */
  readonly sql: string;
  /** The same for two spellings of one expression. */
  readonly key: string;
  /** Where the query's own text has it. */
  readonly at?: Span | undefined;
  /** The aliases that the query gives it. */
  readonly names: readonly string[];
}

export interface Column extends Written, ColumnRef {
  readonly kind: "column";
  readonly source: Source;
  /** Undefined where no schema has the column. */
  readonly family: TypeFamily | undefined;
  /** The keys that lead to a value inside a document. */
  readonly path: readonly string[];
}

export interface Value extends Written {
  readonly kind: "value";
  readonly type: Literal["type"] | "boolean" | "null";
  readonly value: string;
}

/** `canonical.ts` gives the names that several spellings share. A subquery is `select`, with its columns as `args`. */
export interface Operation extends Written {
  readonly kind: "operation";
  readonly name: string;
  readonly args: readonly Term[];
  readonly word?: string | undefined;
  readonly distinct?: boolean | undefined;
  readonly filter?: Term | undefined;
  readonly window?: { readonly partition: readonly Term[]; readonly order: readonly Ordered[] } | undefined;
  /** A subquery's own block, or the one that an aggregate works in. */
  readonly block?: Block | undefined;
  /** Each column in it, once. */
  readonly columns: readonly Column[];
}

export interface Ordered {
  readonly term: Term;
  readonly descending: boolean;
}

export interface Output {
  readonly name: string | undefined;
  readonly term: Term;
  readonly at?: Span | undefined;
  /** What a SELECT gives it, which may be one further in, behind a `*`. A table's column has none. */
  readonly expr?: Expr;
  /** What each branch of a UNION, or row of VALUES, has in its place. */
  readonly branches?: readonly Output[];
}

/** One SELECT, or several under a UNION or its like. */
export interface Block {
  /** The name of its CTE or its alias. */
  name: string | undefined;
  readonly sources: Source[];
  /** What it reads besides tables. `excluded`: only to leave rows out, as the right side of EXCEPT is. */
  readonly inner: { readonly block: Block; readonly excluded: boolean }[];
  readonly outputs: Output[];
  /** Its WHERE, ON, USING, HAVING and QUALIFY. */
  readonly filters: Term[];
  readonly groups: Term[];
  readonly order: Ordered[];
  readonly distinctOn: Term[];
  distinct: boolean;
}

/** Stands in SQL that leans on a part of its query, and so means nothing by itself. */
export const UNWRITABLE = "\u0003";

export function markOf({ id }: Source): string {
  return `\u0001${id}\u0002`;
}

export function columnsOf(term: Term): readonly Column[] {
  return term.kind === "operation" ? term.columns : term.kind === "column" ? [term] : [];
}

export function partsOf(term: Term): readonly Term[] {
  if (term.kind !== "operation") return [];
  const { args, filter, window } = term;
  return [
    ...args,
    ...(filter ? [filter] : []),
    ...(window?.partition ?? []),
    ...(window?.order ?? []).map((by) => by.term),
  ];
}

/** The term and all below it, each once. */
export function descend(...roots: readonly Term[]): Term[] {
  const found = new Set(roots);
  for (const term of found) for (const part of partsOf(term)) found.add(part);
  return [...found];
}

export function isOperation<Name extends string>(
  term: Term | undefined,
  ...names: readonly Name[]
): term is Operation & { readonly name: Name } {
  return term?.kind === "operation" && names.includes(term.name as Name);
}

export function literalOf(term: Term | undefined): Literal | undefined {
  if (term?.kind !== "value" || term.type === "null") return undefined;
  if (term.type === "boolean") return { type: "number", value: term.value === "true" ? "1" : "0" };
  return { type: term.type, value: term.value };
}

export function numberOf(term: Term | undefined): number | undefined {
  return term?.kind === "value" && term.type === "number" ? Number(term.value) : undefined;
}

export function sameColumn(a: ColumnRef | undefined, b: ColumnRef | undefined): boolean {
  return a !== undefined && a.table === b?.table && a.column === b.column;
}

/** What a table is called in front of its columns. */
export function bareName(table: string): string {
  return tablePath(table).at(-1) ?? table;
}

/**
 * SQL that stands by itself, or undefined if it cannot. Each column is under its table's name. Where these sources have
 * a table twice, its second reading is `table_2`.
 */
export function write(
  { sql }: { readonly sql: string },
  sources: readonly Source[],
  quote: Quoting,
  nameOf = (source: Source): string | undefined => nameAmong(source, sources),
): string | undefined {
  const written = unique(sources).reduce((text, source) => {
    const name = nameOf(source);
    return name === undefined ? text : text.replaceAll(markOf(source), () => quote.name(name));
  }, sql);
  return /\p{Cc}/u.test(written) ? undefined : withoutBrackets(written);
}

function nameAmong(source: Source, sources: readonly Source[]): string {
  const place = unique(sources.filter(({ table }) => table === source.table)).indexOf(source);
  return bareName(source.table) + (place > 0 ? `_${place + 1}` : "");
}

function withoutBrackets(sql: string): string {
  if (!/^\((?!\s*select\b)/i.test(sql)) return sql;
  let depth = 0;
  const marks = [...sql.matchAll(/'(?:[^']|'')*'|[()]/g)];
  const closing = marks.find(([mark]) => {
    depth += Number(mark === "(") - Number(mark === ")");
    return depth === 0;
  });
  return closing?.index === sql.length - 1 ? withoutBrackets(sql.slice(1, -1).trim()) : sql;
}
