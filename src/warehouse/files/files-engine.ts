import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { groupBy } from "../../core/collections.js";
import { InputError, messageOf } from "../../core/errors.js";
import { fingerprint } from "../../core/fingerprint.js";
import { inScope, type Scope } from "../../core/scope.js";
import { fileError } from "../../io/files/text-file.js";
import { alwaysQuote, quoteText } from "../../sql/quote.js";
import { duckdb } from "../duckdb/duckdb-api.js";
import { DuckDbEngine, NO_EXTENSIONS } from "../duckdb/duckdb-engine.js";
import { DATA_FILE } from "../source.js";
import type { Engine } from "../warehouse.js";
import { loadCsv } from "./csv-loader.js";

interface FileTable {
  readonly name: string;
  readonly path: string;
  readonly files: readonly string[];
  /** In scope. Any other can be queried, as in a database, but is passed over if it cannot be read. */
  readonly needed: boolean;
}

/** Raise this when files are read differently, so that earlier copies are built again. */
const LOADER_VERSION = 5;

/**
 * Opens CSV and Parquet files as one read-only DuckDB database, built in `cacheDir` and kept until a file changes.
 * CSV is copied in, so that it is parsed once; Parquet is read in place through views.
 */
export async function openFiles(path: string, cacheDir: string, memoryMb: number, scope?: Scope): Promise<Engine> {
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
  return DuckDbEngine.open(database, { memoryMb, notes, allowedPaths: files.filter(isParquet) });
}

function isParquet(file: string): boolean {
  return /\.parquet$/i.test(file);
}

/** Each file is a table, and so is each subfolder of Parquet files. */
function findTables(path: string, scope: Scope | undefined): FileTable[] {
  // Hidden files, Spark's markers and Excel's lock files are no data.
  const visible = (entry: string): boolean => !/^(\.|_(?!.*\.(csv|tsv)$)|~\$)/i.test(basename(entry));
  const inside = (folder: string, recursive: boolean): string[] =>
    readdirSync(folder, { recursive, encoding: "utf8" })
      .filter(visible)
      .sort()
      .map((entry) => join(folder, entry));
  const tables = (statSync(path).isDirectory() ? inside(path, false) : [path]).flatMap((entry) => {
    const files = statSync(entry, { throwIfNoEntry: false })?.isDirectory()
      ? inside(entry, true).filter(isParquet)
      : [entry].filter((file) => DATA_FILE.test(file));
    const name = basename(entry).replace(DATA_FILE, "");
    return files.length > 0
      ? [{ name, path: entry, files, needed: !scope || inScope(scope, alwaysQuote(name), "main") }]
      : [];
  });
  if (tables.length === 0) throw fileError(path, null, "the folder has no .csv, .tsv or .parquet files.");
  return [...groupBy(tables, ({ name }) => name.toLowerCase()).values()].flatMap(([first, second]) => {
    if (!second) return first;
    if (!first.needed) return [];
    const both = `${basename(first.path)} and ${basename(second.path)}`;
    throw fileError(path, null, `${both} would both be the table ${first.name}. Rename or move one.`);
  });
}

async function build(database: string, tables: readonly FileTable[], memoryMb: number): Promise<string[]> {
  const memory = `${Math.floor(memoryMb / 2)}MiB`;
  const instance = await duckdb.DuckDBInstance.create(database, { ...NO_EXTENSIONS, memory_limit: memory });
  const connection = await instance.connect();
  try {
    const notes: string[] = [];
    for (const table of tables) {
      try {
        if (table.files.some(isParquet)) await createView(connection, table);
        else notes.push(...(await loadCsv(connection, table.name, table.path)).filter(() => table.needed));
      } catch (error) {
        if (!table.needed) continue;
        if (!(error instanceof InputError) || tables.length === 1) throw error;
        throw new InputError(
          error.code,
          `${error.message} To go on without it, add "${table.name}" to scope.tables.exclude.`,
        );
      }
    }
    await connection.run("CHECKPOINT");
    return notes;
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

async function createView(connection: DuckDBConnection, { name, path, files }: FileTable): Promise<void> {
  // Without this, a folder such as year=2024 above a single file would become one of its columns.
  const partitions = files[0] !== path ? "" : ", hive_partitioning = false";
  const read = `read_parquet([${files.map(quoteText).join(", ")}], union_by_name = true${partitions})`;
  await connection.run(`CREATE VIEW ${alwaysQuote(name)} AS FROM ${read}`).catch((error: unknown) => {
    throw fileError(path, null, `not readable as Parquet. ${messageOf(error).split("\n")[0]}`);
  });
}
