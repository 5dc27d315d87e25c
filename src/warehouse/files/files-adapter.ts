import type { FileAdapter } from "../adapter.js";
import { DATA_FILE } from "./data-files.js";

export const files: FileAdapter = {
  name: "files",
  dialect: "duckdb",
  title: "a folder of CSV or Parquet files",
  queriesPerProcess: 2,
  recognises: (path, header) => header === null || DATA_FILE.test(path),
  open: async (setup) => (await import("./files-engine.js")).openFiles(setup),
};
