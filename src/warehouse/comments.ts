import { groupBy } from "../core/collections.js";
import type { Target } from "../core/names.js";
import type { TableSchema } from "../core/schema.js";

/** What the comment of a table, a view or a column should become. An empty text takes it off. */
export interface Comment extends Target {
  readonly kind: TableSchema["kind"];
  readonly text: string;
}

export interface CommentScript {
  /** Empty where there is nothing to set. */
  readonly sql: string;
  /** Why the script leaves each of these out. */
  readonly refused: ReadonlyMap<Comment, string>;
  /** What to know before running it. */
  readonly notes?: readonly string[];
}

/** Runs one of the adapter's own queries. */
export type Ask = (sql: string) => Promise<(string | null)[][]>;

export function byTable(comments: readonly Comment[]): Map<string, [Comment, ...Comment[]]> {
  return groupBy(comments, ({ table }) => table);
}

/** `before` and `after` are left out where there are no statements for them to surround. */
export function script(before: readonly string[], statements: readonly string[], after: readonly string[]): string {
  return statements.length > 0 ? [...before, ...statements, ...after].map((sql) => `${sql};\n`).join("") : "";
}
