import type { Rows, Value } from "../values.js";

// As objects, a million rows take several times their own size, and the heap grows to a multiple of that before it
// frees any. So a long result is kept as bytes outside the heap, and a cell becomes a value only while it is read.

type Row = readonly Value[];

/** A result of up to this many rows stays a plain array. */
export const PAGE_ROWS = 2048;

/** Its cells, row after row. Each is a byte for its kind, and then a number's eight bytes or a text's UTF-8. */
export interface Page {
  readonly bytes: Buffer;
  /** Where each cell ends. */
  readonly ends: Uint32Array;
}

export interface Packed {
  readonly length: number;
  readonly width: number;
  readonly pages: readonly Page[];
}

const [NULL, FALSE, TRUE, FLOAT, INTEGER, LONG_INTEGER, TEXT, DECIMAL, BLOB, NESTED] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const TEXT_KINDS = { decimal: DECIMAL, blob: BLOB, nested: NESTED };
const PACKED = Symbol("packed");

/** Gathers an engine's rows, and packs them as they come once they are many. */
export class RowCollector {
  readonly #pages: Page[] = [];
  #open: Row[] = [];
  #length = 0;

  get length(): number {
    return this.#length;
  }

  add(row: Row): void {
    if (this.#open.length === PAGE_ROWS) {
      this.#pages.push(pack(this.#open));
      this.#open = [];
    }
    this.#open.push(row);
    this.#length++;
  }

  /** Gives up the pages that are full. The finished rows then lack them, and their taker puts them back in front. */
  takePages(): Page[] {
    return this.#pages.splice(0);
  }

  finish(): Rows["rows"] {
    if (this.#length <= PAGE_ROWS) return this.#open;
    const pages = [...this.#pages, pack(this.#open)];
    return asRows({ length: this.length, width: this.#open[0]?.length ?? 0, pages });
  }
}

/** Reads as a read-only array does. A row is made anew each time that it is asked for. */
export function asRows(packed: Packed): Rows["rows"] {
  const placeOf = (key: string | symbol): number => {
    const place = typeof key === "string" ? Number(key) : -1;
    return Number.isInteger(place) && place < packed.length ? place : -1;
  };
  return new Proxy<Row[]>([], {
    has: (array, key) => placeOf(key) >= 0 || key in array,
    get(array, key) {
      if (key === PACKED) return packed;
      if (key === "length") return packed.length;
      const place = placeOf(key);
      if (place < 0) return Reflect.get(array, key);
      const row: Value[] = [];
      for (let column = 0; column < packed.width; column++) row.push(cellAt(packed, place, column));
      return row;
    },
  });
}

/** Undefined for a plain array. */
export function packedOf(rows: Rows["rows"]): Packed | undefined {
  return Reflect.get(rows, PACKED);
}

/** Values that are read by their place, and need not all exist at once. An array is one. */
export interface Column {
  readonly length: number;
  at(row: number): Value | undefined;
}

/** The quick way through one column, which reads no other. */
export function columnOf(rows: Rows["rows"], column: number): Column {
  const packed = packedOf(rows);
  return { length: rows.length, at: packed ? (row) => cellAt(packed, row, column) : (row) => rows[row]?.[column] };
}

export function mapColumn(column: Column, read: (value: Value) => Value): Column {
  return { length: column.length, at: (row) => read(column.at(row) ?? null) };
}

export function someValue(column: Column, holds: (value: Value) => boolean): boolean {
  for (let row = 0; row < column.length; row++) if (holds(column.at(row) ?? null)) return true;
  return false;
}

function pack(rows: readonly Row[]): Page {
  const ends = new Uint32Array(rows.length * (rows[0]?.length ?? 0));
  let [size, cell] = [0, 0];
  for (const row of rows) for (const value of row) size += 1 + sizeOf(value);
  const bytes = Buffer.alloc(size);
  let at = 0;
  for (const row of rows) {
    for (const value of row) {
      const kind = kindOf(value);
      bytes[at++] = kind;
      if (typeof value === "number") at = bytes.writeDoubleLE(value, at);
      else if (kind === INTEGER) at = bytes.writeDoubleLE(Number(value), at);
      else if (kind > INTEGER) at += bytes.write(textOf(value), at);
      ends[cell++] = at;
    }
  }
  return { bytes, ends };
}

function kindOf(value: Value): number {
  if (typeof value === "string") return TEXT;
  if (typeof value === "number") return FLOAT;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? INTEGER : LONG_INTEGER;
  if (typeof value === "boolean") return value ? TRUE : FALSE;
  return value === null ? NULL : TEXT_KINDS[value.type];
}

function sizeOf(value: Value): number {
  const kind = kindOf(value);
  return kind < FLOAT ? 0 : kind > INTEGER ? Buffer.byteLength(textOf(value)) : 8;
}

/** An engine marks no decimal as `exact`: the judge does, from its column's type. */
function textOf(value: Value): string {
  return typeof value === "object" && value !== null ? value.text : String(value);
}

function cellAt({ pages, width }: Packed, row: number, column: number): Value {
  const page = pages[Math.floor(row / PAGE_ROWS)];
  const cell = (row % PAGE_ROWS) * width + column;
  if (!page || column >= width) return null;
  const { bytes, ends } = page;
  const start = cell === 0 ? 0 : (ends[cell - 1] ?? 0);
  const kind = bytes[start] ?? NULL;
  if (kind < FLOAT) return kind === NULL ? null : kind === TRUE;
  if (kind === FLOAT) return bytes.readDoubleLE(start + 1);
  if (kind === INTEGER) return BigInt(bytes.readDoubleLE(start + 1));
  const text = bytes.toString(undefined, start + 1, ends[cell]);
  if (kind === TEXT) return text;
  if (kind === LONG_INTEGER) return BigInt(text);
  return { type: kind === DECIMAL ? "decimal" : kind === BLOB ? "blob" : "nested", text };
}
