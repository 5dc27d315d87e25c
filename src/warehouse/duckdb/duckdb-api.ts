import { createRequire } from "node:module";

/** Importing it has Node scan each of its CommonJS files for names first, which doubles the wait for a query process. */
export const duckdb: typeof import("@duckdb/node-api") = createRequire(import.meta.url)("@duckdb/node-api");
