import type { Dialect, TableSchema } from "../core/schema.js";
import type { Rows } from "../core/values.js";

export interface QueryLimits {
  readonly seconds: number;
  readonly rows: number;
}

/** The warehouse is up, and this query got no result. */
export interface QueryFailure {
  readonly kind: "invalid" | "refused" | "timeout" | "memory";
  readonly message: string;
}

export type QueryResult = ({ readonly ok: true } & Rows) | ({ readonly ok: false } & QueryFailure);

export interface WarehouseSchema {
  readonly tables: readonly TableSchema[];
  /** What the user should know about how it was read, such as a view that was left out. */
  readonly notes: readonly string[];
}

/** Where SQL runs. Nothing sent through it can change the data or read a file outside it. */
export interface Warehouse {
  readonly dialect: Dialect;
  /** Runs one read-only query. Bad SQL is a result; only an outage throws. */
  query(sql: string, limits?: Partial<QueryLimits>): Promise<QueryResult>;
  schema(): Promise<WarehouseSchema>;
  close(): Promise<void>;
}

/** One engine's connection, inside a query process. */
export interface Engine {
  query(sql: string, maxRows: number): Promise<QueryResult>;
  schema(): Promise<WarehouseSchema>;
}
