import type { FileAdapter } from "../adapter.js";
import { commentScript } from "./duckdb-comments.js";

export const duckdb: FileAdapter = {
  name: "duckdb",
  dialect: "duckdb",
  title: "a DuckDB file",
  queriesPerProcess: 2,
  holdsSchema: true,
  recognises: (_, header) => header?.slice(8, 12) === "DUCK",
  open: async (setup) => (await import("./duckdb-engine.js")).openDuckDb(setup),
  commentScript,
  runScript: async (path, script) => (await import("./duckdb-api.js")).writeTo(path, {}, (own) => own.run(script)),
};
