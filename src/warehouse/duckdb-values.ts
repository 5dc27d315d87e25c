import type { DuckDBValue, DuckDBTypeId as TypeId } from "@duckdb/node-api";
import type { Value } from "../core/values.js";
import { duckdb } from "./duckdb-api.js";

const { DuckDBBlobValue, DuckDBDecimalValue, DuckDBTypeId } = duckdb;

const NESTED: ReadonlySet<TypeId> = new Set([
  DuckDBTypeId.LIST,
  DuckDBTypeId.ARRAY,
  DuckDBTypeId.STRUCT,
  DuckDBTypeId.MAP,
]);

export function fromDuckDb(value: DuckDBValue, type: TypeId): Value {
  if (typeof value === "number") {
    if (type === DuckDBTypeId.DOUBLE) return value;
    return type === DuckDBTypeId.FLOAT ? shortestFloat(value) : BigInt(value);
  }
  if (value === null || typeof value !== "object") return value;
  if (value instanceof DuckDBDecimalValue) return { type: "decimal", text: value.toString() };
  if (value instanceof DuckDBBlobValue) return { type: "blob", text: Buffer.from(value.bytes).toString("hex") };
  return NESTED.has(type) ? { type: "nested", text: value.toString() } : value.toString();
}

/** A 32-bit 0.1 arrives as 0.10000000149. The shortest decimal that gives the same bits is what was stored. */
function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
