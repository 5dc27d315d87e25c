import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { groupBy } from "../../core/collections.js";
import { inScope, type Scope } from "../../core/scope.js";
import { fileError } from "../../io/files/file-error.js";
import { alwaysQuote } from "../../sql/quoting.js";

export const DATA_FILE = /\.(csv|tsv|parquet)$/i;

export interface FileTable {
  readonly name: string;
  readonly path: string;
  readonly files: readonly string[];
  /** In scope. Any other can be queried, as in a database, but is passed over if it cannot be read. */
  readonly needed: boolean;
}

export function isParquet(file: string): boolean {
  return /\.parquet$/i.test(file);
}

/** Each file is a table, and so is each subfolder of Parquet files. */
export function findTables(path: string, scope: Scope | undefined): FileTable[] {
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
