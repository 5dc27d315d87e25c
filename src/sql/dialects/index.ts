import type { Dialect } from "../../core/schema.js";
import type { SqlDialect } from "./dialect.js";
import { duckdb } from "./duckdb.js";
import { mysql } from "./mysql.js";
import { postgres } from "./postgres.js";
import { sqlite } from "./sqlite.js";

/** By the name under which each is stored and shown. */
export const DIALECTS: Readonly<Record<Dialect, SqlDialect>> = { duckdb, sqlite, postgres, mysql };
