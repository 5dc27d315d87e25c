import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { InputError, inSetup, messageOf } from "../../core/errors.js";
import { fingerprint } from "../../core/fingerprint.js";
import { fileError } from "../../io/files/file-error.js";
import { alwaysQuote, quoteText } from "../../sql/quoting.js";
import type { Engine, FileSetup } from "../adapter.js";
import { NO_EXTENSIONS, writeTo } from "../duckdb/duckdb-api.js";
import { openDuckDb } from "../duckdb/duckdb-engine.js";
import { loadCsv } from "./csv-loader.js";
import { type FileTable, findTables, isParquet } from "./data-files.js";

/** Raise this when files are read differently, so that earlier copies are built again. */
const LOADER_VERSION = 6;

/**
 * Opens CSV and Parquet files as one read-only DuckDB database, built in `cacheDir` and kept until a file changes.
 * CSV is copied in, so that it is parsed once; Parquet is read in place through views.
 */
export async function openFiles({ path, cacheDir, memoryMb, scope }: FileSetup): Promise<Engine> {
  const tables = findTables(path, scope);
  const files = tables.flatMap((table) => table.files);
  const state = files.map((file) => {
    const found = statSync(file, { throwIfNoEntry: false });
    return [file, found?.size, found?.mtimeMs];
  });
  const name = `files_${fingerprint([LOADER_VERSION, state, tables.map(({ needed }) => needed)]).slice(0, 16)}`;
  const database = join(cacheDir, `${name}.duckdb`);
  const notesFile = join(cacheDir, `${name}.notes`);
  if (!existsSync(database)) {
    mkdirSync(cacheDir, { recursive: true });
    const draft = join(cacheDir, `${name}_${process.pid}.duckdb`);
    try {
      writeFileSync(notesFile, (await build(draft, tables, memoryMb)).join("\n"));
      renameSync(draft, database);
    } finally {
      for (const file of [draft, `${draft}.wal`]) rmSync(file, { force: true });
    }
    for (const old of readdirSync(cacheDir).filter((file) => file.startsWith("files_") && !file.startsWith(name))) {
      rmSync(join(cacheDir, old), { force: true, recursive: true });
    }
  }
  const notes = readFileSync(notesFile, "utf8").split("\n").filter(Boolean);
  const engine = await openDuckDb({ path: database, cacheDir, memoryMb }, files.filter(isParquet));
  return { ...engine, schema: async () => ({ ...(await engine.schema()), notes }) };
}

async function build(database: string, tables: readonly FileTable[], memoryMb: number): Promise<string[]> {
  const notes: string[] = [];
  await writeTo(database, { ...NO_EXTENSIONS, memory_limit: `${Math.floor(memoryMb / 2)}MiB` }, async (connection) => {
    for (const table of tables) {
      try {
        if (table.files.some(isParquet)) await createView(connection, table);
        else notes.push(...(await loadCsv(connection, table.name, table.path)).filter(() => table.needed));
      } catch (error) {
        if (!table.needed) continue;
        if (!(error instanceof InputError) || tables.length === 1) throw error;
        const step = inSetup(
          `To go on without it, add "${table.name}" to scope.tables.exclude.`,
          "Correct it or leave it out, and upload all of the files again.",
        );
        throw new InputError(error.code, error.message, step);
      }
    }
    await connection.run("CHECKPOINT");
  });
  return notes;
}

async function createView(connection: DuckDBConnection, { name, path, files }: FileTable): Promise<void> {
  // Without this, a folder such as year=2024 above a single file would become one of its columns.
  const partitions = files[0] !== path ? "" : ", hive_partitioning = false";
  const read = `read_parquet([${files.map(quoteText).join(", ")}], union_by_name = true${partitions})`;
  await connection.run(`CREATE VIEW ${alwaysQuote(name)} AS FROM ${read}`).catch((error: unknown) => {
    throw fileError(path, null, `not readable as Parquet. ${messageOf(error).split("\n")[0]}`);
  });
}
