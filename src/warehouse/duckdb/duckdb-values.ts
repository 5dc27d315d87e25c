import type { DuckDBType, DuckDBValue, DuckDBTypeId as TypeId } from "@duckdb/node-api";
import { shortestFloat, showValue, type Value, type ValueType } from "../../core/values.js";
import { duckdb } from "./duckdb-api.js";

const { DuckDBTypeId: Id } = duckdb;

// The driver would write instants in this machine's zone, and the session's is UTC.
duckdb.DuckDBTimestampTZValue.timezoneOffsetInMinutes = 0;

const SCALARS: Partial<Record<TypeId, ValueType>> = {
  [Id.FLOAT]: "float32",
  [Id.DOUBLE]: "float",
  [Id.DECIMAL]: "fixed",
  [Id.DATE]: "local",
  [Id.TIMESTAMP]: "local",
  [Id.TIMESTAMP_S]: "local",
  [Id.TIMESTAMP_MS]: "local",
  [Id.TIMESTAMP_NS]: "local",
  [Id.TIMESTAMP_TZ]: "instant",
  [Id.TIMESTAMP_TZ_NS]: "instant",
  [Id.INTERVAL]: "duration",
  [Id.TIME]: "duration",
  [Id.TIME_NS]: "duration",
  [Id.TIME_TZ]: "duration",
  [Id.UUID]: "hex",
  [Id.BIT]: "bits",
  [Id.BLOB]: "bytes",
};

export function duckDbType(type: DuckDBType): ValueType {
  switch (type.typeId) {
    case Id.LIST:
    case Id.ARRAY:
    case Id.MAP:
      return { each: duckDbType(type.valueType) };
    case Id.STRUCT:
      if (type.isTuple) return { row: type.entryTypes.map(duckDbType) };
      return { fields: new Map(type.entryNames.map((name) => [name, duckDbType(type.typeForEntry(name))])) };
    // Either may hold a list or a record.
    case Id.UNION:
    case Id.VARIANT:
      return { fields: new Map() };
    default:
      return type.alias === "JSON" ? "json" : (SCALARS[type.typeId] ?? null);
  }
}

/** Lists, maps and structs become JSON, which keeps their fields' names and tells text from the rest. */
export function fromDuckDb(value: DuckDBValue, type: DuckDBType | undefined): Value {
  if (typeof value === "string") return type?.alias === "JSON" ? { type: "nested", text: value } : value;
  if (typeof value === "number") {
    if (type?.typeId === Id.FLOAT) return shortestFloat(value);
    return type?.typeId === Id.DOUBLE || !Number.isInteger(value) ? value : BigInt(value);
  }
  if (value === null || typeof value !== "object") return value;
  if (value instanceof duckdb.DuckDBDecimalValue) return { type: "decimal", text: value.toString() };
  if ("bytes" in value) return { type: "blob", text: Buffer.from(value.bytes).toString("hex") };
  if (value instanceof duckdb.DuckDBVariantValue) return fromDuckDb(value.value, value.type);
  if (value instanceof duckdb.DuckDBUnionValue) return fromDuckDb(value.value, partType(type, value.tag));
  if ("items" in value)
    return { type: "nested", text: `[${value.items.map((item, i) => asJson(item, partType(type, i))).join(", ")}]` };
  if (value instanceof duckdb.DuckDBStructValue) return record(Object.entries(value.entries), type);
  if (value instanceof duckdb.DuckDBMapValue) {
    const keyType = type?.typeId === Id.MAP ? type.keyType : undefined;
    return record(
      value.entries.map((entry) => [showValue(fromDuckDb(entry.key, keyType)), entry.value]),
      type,
    );
  }
  // The driver writes some infinite times as if they were dates.
  const text = value.toString();
  return "isFinite" in value && !value.isFinite ? (/^-|BC/.test(text) ? "-infinity" : "infinity") : text;
}

function record(fields: readonly (readonly [string, DuckDBValue])[], type: DuckDBType | undefined): Value {
  const spelt = fields.map(([name, value]) => `${JSON.stringify(name)}: ${asJson(value, partType(type, name))}`);
  return { type: "nested", text: `{${spelt.join(", ")}}` };
}

function partType(type: DuckDBType | undefined, place: string | number): DuckDBType | undefined {
  if (type?.typeId === Id.STRUCT) return typeof place === "number" ? type.entryTypes[place] : type.typeForEntry(place);
  if (type?.typeId === Id.UNION) return type.memberTypeForTag(String(place));
  return type && "valueType" in type ? type.valueType : undefined;
}

function asJson(given: DuckDBValue, type: DuckDBType | undefined): string {
  const value = fromDuckDb(given, type);
  if (typeof value === "object" && value !== null) return value.type === "blob" ? `"\\\\x${value.text}"` : value.text;
  const isText = typeof value === "string" || (typeof value === "number" && !Number.isFinite(value));
  return isText ? JSON.stringify(String(value)) : String(value);
}
