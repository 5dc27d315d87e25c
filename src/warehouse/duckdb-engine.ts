import { type DuckDBConnection, DuckDBInstance, StatementType } from "@duckdb/node-api";
import { z } from "zod";
import { groupBy } from "../core/collections.js";
import { messageOf, OutageError } from "../core/errors.js";
import { tableName } from "../core/names.js";
import type { TableSchema } from "../core/schema.js";
import type { Value } from "../core/values.js";
import { fileError } from "../io/text-file.js";
import { quoteText } from "../sql/quote.js";
import { fromDuckDb } from "./duckdb-values.js";
import { refuse } from "./guard.js";
import { lockedError } from "./source.js";
import type { Engine, QueryResult, WarehouseSchema } from "./warehouse.js";

export const NO_EXTENSIONS = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };

export interface DuckDbOptions {
  readonly memoryMb: number;
  /** The only files that a query may read: those behind the database's own views. */
  readonly allowedPaths?: readonly string[];
  readonly notes?: readonly string[];
}

export class DuckDbEngine implements Engine {
  readonly #instance: DuckDBInstance;
  readonly #notes: readonly string[];

  private constructor(instance: DuckDBInstance, notes: readonly string[]) {
    this.#instance = instance;
    this.#notes = notes;
  }

  static async open(path: string, options: DuckDbOptions): Promise<DuckDbEngine> {
    const instance = await DuckDBInstance.create(path, {
      ...NO_EXTENSIONS,
      access_mode: "READ_ONLY",
      // DuckDB's own limit is soft, so it sits below the ceiling at which the process is killed.
      memory_limit: `${Math.floor(options.memoryMb * 0.75)}MiB`,
      temp_directory: "",
      allow_community_extensions: "false",
    }).catch((error: unknown) => {
      const message = messageOf(error);
      throw /set lock|another process/i.test(message) ? lockedError(path) : fileError(path, null, message);
    });
    const connection = await instance.connect();
    await connection.run(`
      SET GLOBAL TimeZone = 'UTC';
      SET allowed_paths = [${(options.allowedPaths ?? []).map(quoteText).join(", ")}];
      SET enable_external_access = false;
      SET lock_configuration = true`);
    connection.closeSync();
    return new DuckDbEngine(instance, options.notes ?? []);
  }

  async query(sql: string, maxRows: number): Promise<QueryResult> {
    // A connection each: one whose stream was cut short refuses further queries.
    const connection = await this.#instance.connect();
    try {
      return await select(connection, sql, maxRows);
    } catch (error) {
      const message = messageOf(error).replace(
        /^Failed to extract statements: |\n+(LINE \d+|Candidate bindings):.*/gs,
        "",
      );
      if (/^(IO|FATAL) Error/.test(message)) throw new OutageError("warehouse_unavailable", message);
      if (/^Permission Error/.test(message)) return refuse("The query reads a file outside the warehouse.");
      return { ok: false, kind: /^Out of Memory/.test(message) ? "memory" : "invalid", message };
    } finally {
      connection.closeSync();
    }
  }

  async schema(): Promise<WarehouseSchema> {
    const connection = await this.#instance.connect();
    try {
      return { tables: await readTables(connection), notes: this.#notes };
    } finally {
      connection.closeSync();
    }
  }
}

async function select(connection: DuckDBConnection, sql: string, maxRows: number): Promise<QueryResult> {
  // Read-only mode alone is not enough: it lets COPY overwrite the database's own file.
  const statements = await connection.extractStatements(sql);
  if (statements.count !== 1) return refuse(`The SQL holds ${statements.count} statements.`);
  const statement = await statements.prepare(0);
  if (statement.statementType !== StatementType.SELECT) return refuse("The statement writes.");
  const result = await statement.stream();
  const columns = result.columnNames();
  const types = columns.map((_, i) => result.columnTypeId(i));
  const rows: Value[][] = [];
  for await (const chunk of result) {
    for (const row of chunk.getRows()) {
      if (rows.length === maxRows) return { ok: true, columns, rows, truncated: true };
      rows.push(types.map((type, i) => fromDuckDb(row[i] ?? null, type)));
    }
  }
  return { ok: true, columns, rows, truncated: false };
}

const text = z.string();
const comment = z
  .string()
  .nullable()
  .transform((value) => value ?? "");
const tableRow = z.tuple([text, text, z.enum(["table", "view"]), comment]);
const columnRow = z.tuple([text, text, text, text, comment]);
const keyRow = z.tuple([text, text, z.array(text), text.nullable(), z.array(text)]);

async function readTables(connection: DuckDBConnection): Promise<TableSchema[]> {
  const own = "database_name = current_database()";
  const nameOf = (schema: string, table: string): string => tableName(schema === "main" ? [table] : [schema, table]);
  const read = async <Row extends [string, string, ...unknown[]]>(row: z.ZodType<Row>, sql: string) => {
    const rows = z.array(row).parse((await connection.runAndReadAll(sql)).getRowsJson());
    return groupBy(rows, ([schema, table]) => nameOf(schema, table));
  };
  const tables = await read(
    tableRow,
    `SELECT schema_name, table_name, 'table', comment FROM duckdb_tables() WHERE ${own} AND NOT internal UNION ALL
     SELECT schema_name, view_name, 'view', comment FROM duckdb_views() WHERE ${own} AND NOT internal ORDER BY 1, 2`,
  );
  const columns = await read(
    columnRow,
    `SELECT schema_name, table_name, column_name, data_type, comment FROM duckdb_columns()
     WHERE ${own} AND NOT internal AND column_name IS NOT NULL ORDER BY column_index`,
  );
  const keys = await read(
    keyRow,
    `SELECT schema_name, table_name, constraint_column_names, referenced_table, referenced_column_names
     FROM duckdb_constraints() WHERE ${own} AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')
     ORDER BY constraint_index`,
  );
  return [...tables].map(([name, [[schema, , kind, description]]]) => ({
    name,
    kind,
    description,
    columns: (columns.get(name) ?? []).map(([, , name, type, description]) => ({ name, type, description })),
    primaryKey: keys.get(name)?.find(([, , , parent]) => parent === null)?.[2] ?? [],
    foreignKeys: (keys.get(name) ?? []).flatMap(([, , columns, parent, references]) =>
      parent === null ? [] : [{ columns, table: nameOf(schema, parent), references }],
    ),
  }));
}
