import type { FileAdapter, ServerAdapter } from "./adapter.js";
import { duckdb } from "./duckdb/duckdb-adapter.js";
import { files } from "./files/files-adapter.js";
import { mysql } from "./mysql/mysql-adapter.js";
import { postgres } from "./postgres/postgres-adapter.js";
import { sqlite } from "./sqlite/sqlite-adapter.js";

/** The first that recognises a path takes it. */
export const FILE_ADAPTERS: readonly FileAdapter[] = [duckdb, sqlite, files];
export const SERVER_ADAPTERS: readonly ServerAdapter[] = [postgres, mysql];
