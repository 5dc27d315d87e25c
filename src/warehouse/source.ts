import { closeSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../core/errors.js";
import { fileError, unreadable } from "../io/files/text-file.js";

export interface Source {
  readonly engine: "duckdb" | "sqlite" | "files";
  readonly path: string;
}

export const DATA_FILE = /\.(csv|tsv|parquet)$/i;

/** Tells the engine from the file's first bytes, since both kinds are often named `.db`. */
export function detectSource(path: string): Source {
  const header = Buffer.alloc(16);
  try {
    if (statSync(path).isDirectory() || DATA_FILE.test(path)) return { engine: "files", path };
    const file = openSync(path, "r");
    readSync(file, header);
    closeSync(file);
  } catch (error) {
    throw unreadable(path, error);
  }
  if (header.toString("latin1") === "SQLite format 3\0") return { engine: "sqlite", path };
  if (header.toString("latin1", 8, 12) === "DUCK") return { engine: "duckdb", path };
  throw fileError(path, null, "not a DuckDB file, a SQLite file, or a folder of CSV or Parquet files.");
}

export function lockedError(path: string): InputError {
  return new InputError("database_locked", `${path} is locked by another program. Close it there and try again.`);
}
