import pLimit, { type LimitFunction } from "p-limit";
import { InputError, OutageError } from "../core/errors.js";
import type { Dialect } from "../core/schema.js";
import { guard } from "./guard.js";
import type { ProcessSetup } from "./protocol.js";
import { LimitReached, QueryProcess } from "./query-process.js";
import { detectSource } from "./source.js";
import { pastDeadline, type QueryLimits, type QueryResult, type Warehouse, type WarehouseSchema } from "./warehouse.js";

export interface FileWarehouseOptions extends QueryLimits {
  readonly memoryMb: number;
  readonly processes: number;
  /** Where a folder of CSV files is kept in DuckDB's format. */
  readonly cacheDir: string;
}

/** A DuckDB file, a SQLite file, or CSV and Parquet files, queried through a small pool of child processes. */
export class FileWarehouse implements Warehouse {
  readonly dialect: Dialect;
  readonly #setup: ProcessSetup;
  readonly #limits: QueryLimits;
  readonly #turn: LimitFunction;
  readonly #all = new Set<QueryProcess>();
  readonly #idle: QueryProcess[] = [];
  #closed = false;

  private constructor(path: string, { cacheDir, memoryMb, processes, seconds, rows }: FileWarehouseOptions) {
    this.#setup = { source: detectSource(path), cacheDir, memoryMb };
    this.dialect = this.#setup.source.engine === "sqlite" ? "sqlite" : "duckdb";
    this.#limits = { seconds, rows };
    this.#turn = pLimit(processes);
  }

  /** Opens it at once, so that a missing, locked or damaged file is reported before any work starts. */
  static async open(path: string, options: FileWarehouseOptions): Promise<FileWarehouse> {
    const warehouse = new FileWarehouse(path, options);
    warehouse.#idle.push(await warehouse.#start());
    return warehouse;
  }

  async query(sql: string, limits: Partial<QueryLimits> = {}): Promise<QueryResult> {
    const { seconds, rows } = { ...this.#limits, ...limits };
    try {
      return (
        guard(sql, this.dialect) ??
        (await this.#use((child) => child.ask({ type: "query", sql, maxRows: rows }, seconds)))
      );
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      if (error.limit === "timeout") return pastDeadline(seconds);
      const message = `The query needed more than ${this.#setup.memoryMb} MB (limits.queryMegabytes) and was stopped.`;
      return { ok: false, kind: "memory", message };
    }
  }

  schema(): Promise<WarehouseSchema> {
    return this.#use((child) => child.ask({ type: "schema" }));
  }

  /** Files are opened read-only, whoever owns them. */
  async writeAccess(): Promise<null> {
    return null;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#all].map((child) => child.kill()));
  }

  #use<T>(work: (child: QueryProcess) => Promise<T>): Promise<T> {
    return this.#turn(async () => {
      let child = this.#idle.pop();
      while (child && !child.alive) child = this.#idle.pop();
      child ??= await this.#start().catch((error: unknown) => {
        // It opened before, so whatever stops it now is an outage and not the user's mistake.
        throw error instanceof InputError ? new OutageError("warehouse_unavailable", error.message) : error;
      });
      try {
        return await work(child);
      } finally {
        if (child.alive) this.#idle.push(child);
        else this.#all.delete(child);
      }
    });
  }

  async #start(): Promise<QueryProcess> {
    if (this.#closed) throw new OutageError("warehouse_unavailable", "The warehouse was closed.");
    const child = new QueryProcess();
    this.#all.add(child);
    try {
      await child.ask({ type: "open", setup: this.#setup });
      return child;
    } catch (error) {
      this.#all.delete(child);
      await child.kill();
      if (!(error instanceof LimitReached)) throw error;
      throw new InputError("limit_exceeded", `${this.#setup.source.path} is too large to load. Convert it to Parquet.`);
    }
  }
}
