import { existsSync, readdirSync, renameSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { FieldError, InputError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { DATA_FILE } from "../../warehouse/files/data-files.js";
import { detectSource } from "../../warehouse/source.js";
import type { Connections } from "./connections.js";
import { stemOf, tableNames } from "./table-names.js";

/** Files that have arrived in a folder of their own. */
export interface Arrived {
  /** From the workspace's folder, and on this machine. */
  readonly path: string;
  readonly folder: string;
  /** Each file's name there, and the one that it was sent with. */
  readonly files: ReadonlyMap<string, string>;
}

/** One database file, or CSV and Parquet files, which are renamed to their tables. `earlier` is the upload in use. */
export function uploadedWarehouse(
  { path, folder, files }: Arrived,
  earlier: string | undefined,
): Connections["warehouse"] {
  const names = [...files.keys()];
  const [first = ""] = names;
  const label = (files.get(first) ?? first) + (names.length > 1 ? ` and ${count(names.length - 1, "more file")}` : "");
  if (!names.every((name) => DATA_FILE.test(name))) {
    if (names.length === 1 && isDatabase(join(folder, first))) return { label, path: `${path}/${first}` };
    throw new FieldError("files", "Choose one DuckDB or SQLite file, or any number of CSV and Parquet files.");
  }
  const known =
    earlier !== undefined && existsSync(earlier) && statSync(earlier).isDirectory() ? readdirSync(earlier) : [];
  const tables = [...tableNames(names, known.map(stemOf))];
  // In two steps, since one file's new name may be another's old one.
  for (const [i, [file]] of tables.entries()) renameSync(join(folder, file), join(folder, `.${i}`));
  for (const [i, [file, table]] of tables.entries())
    renameSync(join(folder, `.${i}`), join(folder, table + extname(file)));
  const notes = tables.flatMap(([file, table]) => {
    const sent = files.get(file) ?? file;
    return stemOf(sent) === table ? [] : `"${sent}" is the table ${table}.`;
  });
  return { label, path, notes };
}

function isDatabase(file: string): boolean {
  try {
    return Boolean(detectSource(file));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
