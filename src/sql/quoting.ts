import { tablePath } from "../core/names.js";

/** SQL's common keywords. A table or column of such a name is quoted on every engine. */
export const RESERVED: ReadonlySet<string> = new Set(
  `add all alter analyse analyze and anti any array as asc asof asymmetric at authorization autoincrement between binary
  both by case cast check collate collation column commit concurrently constraint create cross current_date current_time
  current_timestamp default deferrable delete desc describe distinct do drop else end escape except exists false fetch
  for foreign freeze from full glob group having ilike in index initially inner insert intersect into is isnull join
  lambda lateral leading left like limit natural not nothing notnull null offset on only or order outer overlaps pivot
  pivot_longer pivot_wider placing positional primary qualify raise references returning right select semi set show
  similar some summarize symmetric table tablesample then to trailing transaction true union unique unpack unpivot
  update using values variadic verbose when where window with
  call change condition current_role current_user database databases dec decimal div double exit explain float function
  grant groups if ignore int integer interval key keys kill lag lead leave lines load localtime lock long loop match mod
  option out partition precision purge range rank read real release rename repeat replace require return row rows schema
  session_user signal sql system trigger usage use user write xor`.split(/\s+/),
);

export function alwaysQuote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** A constant in a query, or a value of a column that could be written as one. */
export interface Literal {
  readonly type: "text" | "number";
  readonly value: string;
}

/** As it is written in a sentence, and in standard SQL. */
export function showLiteral({ type, value }: Literal): string {
  return type === "text" ? quoteText(value) : value;
}

/** Writes names and values into SQL. A name stays bare where it can, so that queries and definitions read well. */
export interface Quoting {
  name(name: string): string;
  table(name: string): string;
  column(table: string, column: string): string;
  literal(literal: Literal): string;
  /** An ORDER BY term under which NULL comes last. */
  order(sql: string, direction: "ASC" | "DESC"): string;
}

export interface QuotingRules {
  /** The names that need no quotes. */
  readonly bare: RegExp;
  /** The words that the engine reserves beyond `RESERVED`. A test holds each list against its engine. */
  readonly reserved?: string;
  readonly quoteName?: (name: string) => string;
  readonly text?: (text: string) => string;
  readonly order?: Quoting["order"];
}

export function quoting({
  bare,
  reserved = "",
  quoteName = alwaysQuote,
  text = quoteText,
  order,
}: QuotingRules): Quoting {
  const keywords = new Set([...RESERVED, ...reserved.split(/\s+/)]);
  const name = (part: string): string =>
    bare.test(part) && !keywords.has(part.toLowerCase()) ? part : quoteName(part);
  const table = (full: string): string => tablePath(full).map(name).join(".");
  return {
    name,
    table,
    column: (tableName, column) => `${table(tableName)}.${name(column)}`,
    literal: ({ type, value }) => (type === "text" ? text(value) : value),
    order: order ?? ((sql, direction) => `${sql} ${direction} NULLS LAST`),
  };
}
