import type { Dialect } from "../../core/schema.js";
import type { Scope } from "../../core/scope.js";
import { guard } from "../guard.js";
import { detectSource } from "../source.js";
import {
  pastDeadline,
  type QueryLimits,
  type QueryResult,
  type Warehouse,
  type WarehouseSchema,
} from "../warehouse.js";
import { ProcessPool } from "./process-pool.js";
import { LimitReached, type QueryProcess } from "./query-process.js";

export interface FileWarehouseOptions extends QueryLimits {
  readonly memoryMb: number;
  readonly processes: number;
  /** Where a folder of CSV files is kept in DuckDB's format. */
  readonly cacheDir: string;
  readonly scope?: Scope;
}

/** A DuckDB file, a SQLite file, or CSV and Parquet files, queried through a small pool of child processes. */
export class FileWarehouse implements Warehouse {
  readonly dialect: Dialect;
  readonly #pool: ProcessPool;
  readonly #options: FileWarehouseOptions;

  private constructor(path: string, options: FileWarehouseOptions) {
    const { cacheDir, memoryMb, processes, scope } = options;
    const source = detectSource(path);
    this.dialect = source.engine === "sqlite" ? "sqlite" : "duckdb";
    this.#pool = new ProcessPool({ source, cacheDir, memoryMb, scope }, processes);
    this.#options = options;
  }

  static async open(path: string, options: FileWarehouseOptions): Promise<FileWarehouse> {
    const warehouse = new FileWarehouse(path, options);
    await warehouse.#pool.open();
    return warehouse;
  }

  async query(sql: string, limits: Partial<QueryLimits> = {}): Promise<QueryResult> {
    const { seconds = this.#options.seconds, rows = this.#options.rows } = limits;
    return guard(sql, this.dialect) ?? this.#run(sql, { seconds, rows }, false);
  }

  schema(): Promise<WarehouseSchema> {
    const use = { alone: false, shared: false };
    const read = (child: QueryProcess): Promise<WarehouseSchema> => child.ask({ type: "schema" });
    return this.#pool.use(use, read).catch((error: unknown) => {
      if (!use.shared) throw error;
      return this.#pool.use({ alone: true, shared: false }, read);
    });
  }

  /** Files are opened read-only, whoever owns them. */
  async writeAccess(): Promise<null> {
    return null;
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  /** A query that shared its process may have been stopped for the other's fault, so it is then run again alone. */
  async #run(sql: string, { seconds, rows }: QueryLimits, alone: boolean): Promise<QueryResult> {
    const use = { alone, shared: false };
    try {
      const result = await this.#pool.use(use, (child) => child.ask({ type: "query", sql, maxRows: rows }, seconds));
      if (result.ok || result.kind !== "memory" || !use.shared) return result;
    } catch (error) {
      if (error instanceof LimitReached && error.limit === "timeout") return pastDeadline(seconds);
      if (!use.shared) {
        if (!(error instanceof LimitReached)) throw error;
        const message = `The query needed more than ${this.#options.memoryMb} MB (limits.queryMegabytes) and was stopped.`;
        return { ok: false, kind: "memory", message };
      }
    }
    return this.#run(sql, { seconds, rows }, true);
  }
}
