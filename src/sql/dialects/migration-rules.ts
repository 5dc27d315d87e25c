import type { Dialect } from "../../core/schema.js";

/** How an engine's migrations are read, and what it lets a plan or a test of one do. A flag that is left out is false. */
export interface MigrationRules {
  /** Whose tokens and grammar its scripts are read with. */
  readonly readAs: Dialect;
  /** Its DDL is so unlike the rest that a platform of its name, or quotes that it alone reads, choose it over the warehouse's. */
  readonly distinctive?: boolean;
  /** A name that is not in quotes stands for its lower case. */
  readonly foldsToLower?: boolean;
  /** A catalog may not keep the case of its names, so those that a migration quotes must be written as it has them. */
  readonly catalogLosesCase?: boolean;
  /** `//` starts a comment. */
  readonly slashComments?: boolean;
  /** A bare `USE` names a database, and not a schema. */
  readonly useNamesDatabase?: boolean;
  /** A function's body is in quotes. Elsewhere, the semicolons in one cut the statement into pieces. */
  readonly quotesRoutines?: boolean;

  readonly oneActionPerAlter?: boolean;
  /** It cannot change a column's type or nullability without making the table anew. */
  readonly rebuildsTables?: boolean;
  readonly viewsFollowRenames?: boolean;
  readonly viewsBlockNewTypes?: boolean;
  /** It drops no column of a table that a foreign key points to. */
  readonly keysBlockDrops?: boolean;
  /** It can add a column that is worked out as it is read. */
  readonly virtualColumns?: boolean;
  /** No generated column may read one that counts itself up. */
  readonly countersBlockVirtual?: boolean;
  /** `ALTER COLUMN … TYPE … USING` can fill a column. */
  readonly fillsWithUsing?: boolean;
  /** A column may be declared with no type. */
  readonly optionalTypes?: boolean;
  /** An enum is a type with a name, of which the catalog has only the labels. */
  readonly namedEnums?: boolean;

  /** Some types cannot be compared, even with themselves. */
  readonly incomparableTypes?: boolean;
  /** The type to cast to for text, where that is not `text`. */
  readonly textType?: string;
  /** A cast that gives NULL for a value that does not convert, where a plain one is an error. */
  tryCast?(value: string, type: string): string;
  /** Amends `differs`, the condition that a cast to the new type and back changes a value. Undefined where none can tell. */
  changedByType?(change: { column: string; from: string; to: string }, differs: string): string | undefined;
}
