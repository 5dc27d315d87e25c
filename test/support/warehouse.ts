import { onTestFinished } from "vitest";
import { FileWarehouse } from "../../src/warehouse/process/file-warehouse.js";
import { scratch } from "./scratch.js";

export async function open(path, options = {}) {
  const limits = { seconds: 30, rows: 1_000_000, memoryMb: 1024, processes: 1 };
  const warehouse = await FileWarehouse.open(path, { ...limits, cacheDir: scratch(), ...options });
  onTestFinished(() => warehouse.close());
  return warehouse;
}
