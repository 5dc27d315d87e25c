import type { FileAdapter, ServerAdapter } from "./adapter.js";
import { duckdb } from "./duckdb/duckdb-adapter.js";
import { files } from "./files/files-adapter.js";
import { mysql } from "./mysql/mysql-adapter.js";
import { postgres } from "./postgres/postgres-adapter.js";
import { sqlite } from "./sqlite/sqlite-adapter.js";

// The guard, the limits, the scope and the pools are the same for all, so a new engine needs only its adapter and a
// dialect. Add it to test/support/engines.ts and test/warehouse/contract.test.ts, which must pass on the real engine.

/** The first that recognises a path takes it. */
export const FILE_ADAPTERS: readonly FileAdapter[] = [duckdb, sqlite, files];
export const SERVER_ADAPTERS: readonly ServerAdapter[] = [postgres, mysql];
