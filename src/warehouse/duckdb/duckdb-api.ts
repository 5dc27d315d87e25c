import { createRequire } from "node:module";
import type { DuckDBConnection } from "@duckdb/node-api";

/** Importing it has Node scan each of its CommonJS files for names first, which doubles the wait for a query process. */
export const duckdb: typeof import("@duckdb/node-api") = createRequire(import.meta.url)("@duckdb/node-api");

export const NO_EXTENSIONS = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };

/** Opens a database file of Metamend's own for writing, for as long as the work takes. */
export async function writeTo(
  path: string,
  settings: Record<string, string>,
  work: (connection: DuckDBConnection) => Promise<unknown>,
): Promise<void> {
  const instance = await duckdb.DuckDBInstance.create(path, settings);
  const connection = await instance.connect();
  try {
    await work(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
