import type { DuckDBConnection, DuckDBPreparedStatement } from "@duckdb/node-api";
import { messageOf, OutageError } from "../../core/errors.js";
import { RowCollector } from "../../core/rows/packed-rows.js";
import { fileError } from "../../io/files/file-error.js";
import { viewQuery } from "../../sql/definitions.js";
import { quoteText } from "../../sql/quoting.js";
import type { Engine, FileSetup, SendPage } from "../adapter.js";
import { refuse } from "../guard.js";
import { schemaFromRows } from "../schema-rows.js";
import { lockedError, type QueryResult, type WarehouseSchema } from "../warehouse.js";
import { duckdb, NO_EXTENSIONS } from "./duckdb-api.js";
import { duckDbType, fromDuckDb } from "./duckdb-values.js";

/** `allowedPaths` are the only files that a query may read: those behind the database's own views. */
export async function openDuckDb({ path, memoryMb }: FileSetup, allowedPaths: readonly string[] = []): Promise<Engine> {
  const instance = await duckdb.DuckDBInstance.create(path, {
    ...NO_EXTENSIONS,
    access_mode: "READ_ONLY",
    // DuckDB's own limit is soft, so it sits below the ceiling at which the process is killed.
    memory_limit: `${Math.floor(memoryMb * 0.75)}MiB`,
    temp_directory: "",
    allow_community_extensions: "false",
  }).catch((error: unknown) => {
    const message = messageOf(error);
    throw /set lock|another process/i.test(message) ? lockedError(path) : fileError(path, null, message);
  });
  const first = await instance.connect();
  await first.run(`
    SET GLOBAL TimeZone = 'UTC';
    SET allowed_paths = [${allowedPaths.map(quoteText).join(", ")}];
    SET enable_external_access = false;
    SET lock_configuration = true`);
  first.closeSync();
  const idle: DuckDBConnection[] = [];
  return {
    async query(sql, maxRows, send) {
      const connection = idle.pop() ?? (await instance.connect());
      let result: QueryResult | undefined;
      try {
        result = await select(connection, sql, maxRows, send);
        return result;
      } finally {
        // A connection whose stream was cut short refuses further queries.
        if (result?.ok && !result.truncated) idle.push(connection);
        else connection.closeSync();
      }
    },
    async schema() {
      const connection = await instance.connect();
      return readSchema(connection).finally(() => connection.closeSync());
    },
  };
}

async function readSchema(connection: DuckDBConnection): Promise<WarehouseSchema> {
  const rows = async (sql: string): Promise<(string | null)[][]> => {
    // Each cell that crosses from DuckDB costs far more than its share of one JSON text.
    const texts = (await connection.runAndReadAll(sql)).getRows();
    return texts.flatMap(([text]) => JSON.parse(String(text)));
  };
  const columns = await rows(COLUMNS);
  // A generated column's expression is listed as its default. A true default reads no column, and so does no harm.
  const generated = columns
    .filter((row) => row[7] !== null)
    .map(([schema, table, , , column, , , sql]) => ["generated", schema, table, column, sql]);
  const schema = schemaFromRows("main", columns, await rows(KEYS), [...(await rows(DEFINITIONS)), ...generated]);
  return { ...schema, views: schema.views.map(({ name, sql }) => ({ name, sql: viewQuery(sql, "duckdb") })) };
}

async function select(
  connection: DuckDBConnection,
  sql: string,
  maxRows: number,
  send?: SendPage,
): Promise<QueryResult> {
  let statement: DuckDBPreparedStatement | undefined;
  try {
    // Read-only mode alone is not enough: it lets COPY overwrite the database's own file.
    const statements = await connection.extractStatements(sql);
    if (statements.count !== 1) return refuse(`The SQL holds ${statements.count} statements.`);
    statement = await statements.prepare(0);
    if (statement.statementType !== duckdb.StatementType.SELECT) return refuse("The statement writes.");
    return await readRows(statement, maxRows, send);
  } catch (error) {
    const message = messageOf(error).replace(
      /^Failed to extract statements: |\n+(LINE \d+|Candidate bindings):.*/gs,
      "",
    );
    if (/^(IO|FATAL) Error/.test(message)) throw new OutageError("warehouse_unavailable", message);
    if (/^Permission Error/.test(message)) return refuse("The query reads a file outside the warehouse.");
    const kind = /^Out of Memory/.test(message) ? "memory" : "invalid";
    return { ok: false, kind, message, whileReading: statement !== undefined };
  } finally {
    statement?.destroySync();
  }
}

async function readRows(statement: DuckDBPreparedStatement, maxRows: number, send?: SendPage): Promise<QueryResult> {
  const result = await statement.stream();
  const columns = result.columnNames();
  const own = result.columnTypes();
  const types = own.map(duckDbType);
  const rows = new RowCollector();
  for await (const chunk of result) {
    for (const row of chunk.getRows()) {
      if (rows.length === maxRows) return { ok: true, columns, types, rows: rows.finish(), truncated: true };
      rows.add(own.map((type, i) => fromDuckDb(row[i] ?? null, type)));
    }
    if (send) for (const page of rows.takePages()) await send(page);
  }
  return { ok: true, columns, types, rows: rows.finish(), truncated: false };
}

const OWN = "database_name = current_database()";

/** Each of these gives JSON lists of rows. */
const COLUMNS = `
  SELECT to_json(list(
    [schema_name, table_name, CASE WHEN v.view_oid IS NULL THEN 'table' ELSE 'view' END, COALESCE(t.comment, v.comment),
      column_name, data_type, c.comment, column_default] ORDER BY table_name, column_index))
  FROM (FROM duckdb_columns() WHERE ${OWN} AND NOT internal AND column_name IS NOT NULL) c
  LEFT JOIN (SELECT table_oid, comment FROM duckdb_tables() WHERE ${OWN}) t USING (table_oid)
  LEFT JOIN (SELECT view_oid, comment FROM duckdb_views() WHERE ${OWN}) v ON v.view_oid = c.table_oid
  GROUP BY schema_name ORDER BY schema_name`;

const KEYS = `
  SELECT to_json(list_transform(constraint_column_names, lambda own, i:
    [schema_name, table_name, constraint_index::VARCHAR, own, schema_name, referenced_table, referenced_column_names[i]]))
  FROM duckdb_constraints() WHERE ${OWN} AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')`;

const DEFINITIONS = `
  SELECT to_json([['view', schema_name, view_name, '', sql]]) FROM duckdb_views() WHERE ${OWN} AND NOT internal
  UNION ALL SELECT to_json([['routine', '', '', coalesce(macro_definition, ''), function_name]])
  FROM duckdb_functions() WHERE ${OWN} AND NOT internal`;
