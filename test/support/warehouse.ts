import { onTestFinished } from "vitest";
import { defaultSettings } from "../../src/app/project/settings.js";
import { files } from "../../src/warehouse/files/files-adapter.js";
import { openWarehouse } from "../../src/warehouse/open-warehouse.js";
import { scratch } from "./scratch.js";

export function connect(source, options = {}) {
  const limits = { seconds: 30, rows: 1_000_000, memoryMb: 1024, processes: 1 };
  return openWarehouse(source, { dir: ".", env: {}, scope: defaultSettings().scope, ...limits, ...options });
}

/** Data files, read in this process, which spares a test of their reading the start of a query process. */
export async function openFiles(path, options = {}) {
  const { schema, query } = await files.open({ path, cacheDir: scratch(), memoryMb: 1024, ...options });
  return { schema, query: (sql) => query(sql, 1000) };
}

/** A warehouse that is closed when the test ends. */
export async function open(source, options = {}) {
  const warehouse = await connect(source, { cacheDir: scratch(), ...options });
  onTestFinished(() => warehouse.close());
  return warehouse;
}
