import { InputError } from "../core/errors.js";
import type { Definitions, Dialect, TableSchema } from "../core/schema.js";
import type { Rows } from "../core/values.js";
import type { Comment, CommentScript } from "./comments.js";

/** Opens Metamend's own queries, where nothing else tells them from others in a server's history. */
export const OWN_MARK = "/* metamend */";

export interface QueryLimits {
  readonly seconds: number;
  readonly rows: number;
}

/** The warehouse is up, and this query got no result. */
export interface QueryFailure {
  readonly kind: "invalid" | "refused" | "timeout" | "memory";
  readonly message: string;
  /** The engine may have been reading rows, so its message may quote a cell. */
  readonly whileReading?: boolean;
}

export type QueryResult = ({ readonly ok: true } & Rows) | ({ readonly ok: false } & QueryFailure);

export function pastDeadline(seconds: number): QueryResult {
  return { ok: false, kind: "timeout", message: `The query was stopped after more than ${seconds} s.` };
}

export function lockedError(path: string): InputError {
  return new InputError("database_locked", `${path} is locked by another program. Close it there and try again.`);
}

export interface WarehouseSchema extends Definitions {
  readonly tables: readonly TableSchema[];
  /** Tables that the scope leaves out. A query can still read them. */
  readonly outOfScope?: readonly TableSchema[];
  /** The schema whose tables go by their bare names. */
  readonly defaultSchema: string | null;
  /** What the user should know about how it was read, such as a view that was left out. */
  readonly notes: readonly string[];
}

/** Where SQL runs. Nothing sent through it can change the data or read a file outside it. */
export interface Warehouse {
  readonly dialect: Dialect;
  /** Runs one read-only query. Bad SQL is a result; only an outage throws. */
  query(sql: string, limits?: Partial<QueryLimits>): Promise<QueryResult>;
  schema(): Promise<WarehouseSchema>;
  /** What shows that the account could write, were it not for the guard. Null if nothing does. */
  writeAccess(): Promise<string | null>;
  /** SQL that would set these comments and change nothing else. It is only written. Throws where the engine keeps none. */
  commentScript(comments: readonly Comment[]): Promise<CommentScript>;
  close(): Promise<void>;
}

/** A file or a server, behind the guard, the scope and the default limits that `openWarehouse` puts before it. */
export interface Unguarded extends Omit<Warehouse, "dialect" | "query"> {
  query(sql: string, limits: QueryLimits): Promise<QueryResult>;
}
