import mysql, { type FieldPacket } from "mysql2";
import type { Value, ValueType } from "../../core/values.js";

export type Cell = null | string | number | Buffer | object;

const { Types } = mysql;
const INTEGERS = [Types.TINY, Types.SHORT, Types.INT24, Types.LONG, Types.LONGLONG, Types.YEAR];
const DECIMALS = [Types.DECIMAL, Types.NEWDECIMAL];
const BINARY_CHARSET = 63;
const SET_FLAG = 2048;

const SCALARS = new Map<number, ValueType>([
  [Types.FLOAT, "sixDigits"],
  [Types.BIT, "bits"],
  [Types.TIME, "duration"],
  [Types.JSON, "json"],
  [Types.GEOMETRY, "json"],
  [Types.VECTOR, { each: "float" }],
]);
/** MariaDB sends its own types as text, and names them apart. */
const EXTENDED: Readonly<Record<string, ValueType>> = { json: "json", uuid: "hex", inet4: "address", inet6: "address" };

export function mysqlType(field: FieldPacket): ValueType {
  const { columnType = 0, characterSet, flags, orgTable, extendedFormat, extendedTypeName } = field;
  const known = SCALARS.get(columnType) ?? EXTENDED[extendedFormat ?? extendedTypeName ?? ""];
  if (known) return known;
  if (DECIMALS.includes(columnType)) return orgTable ? "fixed" : null;
  if (Number(flags) & SET_FLAG) return "set";
  const isString = columnType >= Types.TINY_BLOB || columnType === Types.VARCHAR;
  return isString && characterSet === BINARY_CHARSET ? "binary" : null;
}

/** `inDigits`: a BIT column that came as decimal digits. */
export function fromMysql(cell: Cell, { columnType = 0 }: FieldPacket, type: ValueType, inDigits: boolean): Value {
  if (cell === null) return null;
  if (Buffer.isBuffer(cell)) {
    if (columnType !== Types.BIT) return { type: "blob", text: cell.toString("hex") };
    return BigInt(inDigits ? cell.toString() : `0x0${cell.toString("hex")}`);
  }
  if (typeof cell === "object") return { type: "nested", text: JSON.stringify(cell) };
  if (type === "json") return { type: "nested", text: String(cell) };
  if (INTEGERS.includes(columnType)) return BigInt(cell);
  if (!DECIMALS.includes(columnType)) return cell;
  // Of IF(…, bit, 0), MySQL says that it is a decimal and sends the bit's own bytes.
  const text = String(cell);
  return /^-?\d+(\.\d+)?$/.test(text) ? { type: "decimal", text } : BigInt(`0x0${Buffer.from(text).toString("hex")}`);
}

/**
 * A BIT column comes as its bytes, and some expressions of it come as digits, with nothing in the protocol to say which.
 * So the byte `1` of a BIT(8) is 49 or 1. Where the cells fit both, `largest` asks the server for the column's greatest.
 */
export async function bitsInDigits(
  cells: readonly Cell[],
  { columnLength: bits = 64 }: FieldPacket,
  largest: () => Promise<bigint | undefined>,
): Promise<boolean> {
  const all = cells.filter((cell) => Buffer.isBuffer(cell));
  const fitsBytes = (cell: Buffer): boolean =>
    cell.length === Math.ceil(bits / 8) && BigInt(`0x${cell.toString("hex")}`) >> BigInt(bits) === 0n;
  const [first] = all;
  if (!first || !all.every((cell) => /^\d+$/.test(cell.toString("latin1")))) return false;
  if (!all.every(fitsBytes)) return true;
  const greatest = await largest();
  return greatest !== undefined && greatest < 10n ** BigInt(first.length);
}
