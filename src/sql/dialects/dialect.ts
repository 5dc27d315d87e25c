import type { Quoting } from "../quoting.js";
import type { TokenRule } from "../token-readers.js";
import type { MigrationRules } from "./migration-rules.js";

/** All that is known of one engine's SQL. Other code reads these fields, and never tests an engine's name. */
export interface SqlDialect {
  /** The engine's name, as people write it. */
  readonly title: string;
  /** Writes names, values and sort keys. */
  readonly quote: Quoting;
  /** The value as one of a column's type, or of the nearest type that the engine can cast to. */
  cast(value: string, type: string): string;
  /** A SELECT of about one row in `every`, from all over a table, and the same rows each time. */
  sample(table: string, every: number): string;
  /** Whether a name that is written as the catalog has it, in another case, fails to find the table or column. */
  readonly mindsCase: { readonly table: boolean; readonly column: boolean };
  /** It has DATE_TRUNC, and percentiles with WITHIN GROUP. */
  readonly analyticFunctions?: boolean;
  readonly tokens: Lexis;
  readonly grammar: Grammar;
  readonly names: NameRules;
  readonly results: ResultRules;
  readonly time: TimeSql;
  readonly refusals: Refusals;
  readonly migrations: MigrationRules;
  /** Where the server keeps the queries that it has run, if it can. */
  readonly history?: HistorySql;
}

export interface HistorySql {
  /** As its users know it. */
  readonly name: string;
  /**
   * Tried in this order. Each gives this database's statements, the most run first: the text with placeholders, one
   * example with its values or NULL, and 1 where it ran under the connected account.
   */
  readonly queries: readonly string[];
  /** The text of a statement that the account may not see. */
  readonly hidden?: string;
  /** Completes "To learn from it, …". */
  readonly needs: string;
}

/** As much as a review of a migration needs. An engine that no warehouse runs has only this. */
export type MigrationSql = Pick<SqlDialect, "title" | "quote" | "cast" | "migrations">;

/** How text is cut into tokens. Here and below, a flag that is left out is false. */
export interface Lexis {
  /** Tried in this order, before those that all engines share. */
  readonly rules: readonly TokenRule[];
  /** A block comment may hold another. */
  readonly nestedComments?: boolean;
  /** The server runs what is inside a block comment that opens with `!`. */
  readonly runsComments?: boolean;
  /** A backslash in plain quotes is an escape. */
  readonly backslashEscapes?: boolean;
}

/** The parser takes the forms of every engine. These are the ones that would mean something else on another. */
export interface Grammar {
  /** Signs that stand for a word, such as `||` for `or`. */
  readonly synonyms?: Readonly<Record<string, string>>;
  /** Further operators that stand before their operand. */
  readonly prefixOperators?: readonly string[];
  /** Hints that may follow SELECT. */
  readonly selectOptions?: RegExp;
  /** Words that may stand before a table in FROM. */
  readonly tablePrefixes?: readonly string[];
  /** The amount of an INTERVAL may be a sum, with no brackets. */
  readonly intervalSums?: boolean;
  /** `x.lower()` is `lower(x)`. */
  readonly methodCalls?: boolean;
}

/** What a name in a query may stand for. */
export interface NameRules {
  /** A name in double quotes is text, where there is no such column. */
  readonly quotedMayBeText?: boolean;
  /** `x.f` calls the function `f`, where `x` has no such field. */
  readonly fieldMayBeCall?: boolean;
  /** A CTE may read itself or a later one without RECURSIVE, and a table function a table that is named after it. */
  readonly looksAhead?: boolean;
  /** The database's name may stand for its default schema. */
  readonly databaseAsSchema?: boolean;
  /** `@name` is a variable, which an earlier expression may have set. */
  readonly userVariables?: boolean;
  /** `#2` is the second column of FROM. */
  readonly columnsByPosition?: boolean;
  /** Functions that may make several columns of one item of a SELECT. */
  readonly spreadingFunctions?: readonly string[];
}

/** Where the engine's results are not what the standard leads one to expect. */
export interface ResultRules {
  /** A subquery's ORDER BY counts only if it has a LIMIT. */
  readonly dropsSubqueryOrder?: boolean;
  /** ROUND takes a negative number of decimals for none. */
  readonly ignoresNegativeDecimals?: boolean;
  /** A column may hold a value of any type, such as any text in a DATE. */
  readonly looseTypes?: boolean;
  /** Where the usual collations hold "a", "A" and "ä" equal: an expression that tells those apart. */
  hashBytes?(text: string): string;
}

/** Expressions of time, which can be compared with each other. */
export interface TimeSql {
  /** The moment that a column holds. `isText` if its declared type is text. */
  moment(column: string, isText: boolean): string;
  minutesAgo(minutes: number): string;
}

/** What may not run, though the engine's read-only mode would let it. */
export interface Refusals {
  /** Functions that change something, reach a file or run SQL held in a string. */
  readonly functions: RegExp;
  /** Why the token between those places could hide something from the check, if it could. */
  uncheckable?(sql: string, start: number, end: number): string | false;
}
