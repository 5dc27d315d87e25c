import { type Column, columnOf, mapColumn, someValue } from "../core/rows/packed-rows.js";
import type { Rows, Value } from "../core/values.js";
import { CellCodes, type Precision } from "./cells.js";
import { type Reader, readerOf, readings, same } from "./values/readings.js";

/** By the place of an actual column: what makes text plain where the collation ignores case, accents or padding. */
export type Folds = readonly (((text: string) => string) | undefined)[];

/** An expected column and an actual one, under one way of reading their values. */
export class Pairing {
  readonly #rows: number;
  readonly #code: () => CellCodes;
  #cells: CellCodes | undefined;
  #complete: Int32Array | null | undefined;

  constructor(
    readonly expected: (row: number) => Value,
    readonly actual: (row: number) => Value,
    rows: number,
    code: () => CellCodes,
  ) {
    this.#rows = rows;
    this.#code = code;
  }

  get cells(): CellCodes {
    this.#cells ??= this.#code();
    return this.#cells;
  }

  /** Of the actual value in this row. -1 for one that the expected column does not have. */
  code(row: number): number {
    return this.cells.codeOf(this.actual(row));
  }

  /** Every row's code, or null if a row has none. */
  complete(): Int32Array | null {
    if (this.#complete !== undefined) return this.#complete;
    // Most pairings fail at once, and those need no room.
    if (this.#rows > 0 && this.code(0) < 0) return null;
    const codes = new Int32Array(this.#rows);
    let row = 0;
    for (; row < codes.length; row++) {
      const code = this.code(row);
      if (code < 0) break;
      codes[row] = code;
    }
    this.#complete = row === codes.length ? codes : null;
    return this.#complete;
  }
}

/** As in SQL, what a value equals can depend on the type that it is compared with. */
export class ExpectedColumn {
  /** Its values, as their own type reads them. */
  readonly plain: CellCodes;
  readonly #result: Rows;
  readonly #index: number;
  readonly #values: Column;
  readonly #precision: Precision;
  readonly #folds: Folds;
  readonly #pairings = new WeakMap<Rows, Pairing[][]>();

  constructor(result: Rows, index: number, precision: Precision = {}, folds: Folds = []) {
    const read = readerOf(result.types?.[index] ?? null);
    this.#result = result;
    this.#index = index;
    this.#values = mapColumn(columnOf(result.rows, index), read);
    this.#precision = precision;
    this.#folds = folds;
    this.plain = new CellCodes(this.#values, precision);
  }

  /** The ways in which it may equal this actual column. One of them must hold for every row. */
  against(actual: Rows, index: number): readonly Pairing[] {
    const known = this.#pairings.get(actual) ?? [];
    this.#pairings.set(actual, known);
    const type = actual.types?.[index] ?? null;
    const values = mapColumn(columnOf(actual.rows, index), readerOf(type));
    known[index] ??= readings(this.#result.types?.[this.#index] ?? null, type, this.#folds[index]).map(
      ([own, other]) =>
        new Pairing(
          (row) => own(this.#values.at(row) ?? null),
          (row) => other(values.at(row) ?? null),
          actual.rows.length,
          () => this.#codeAs(own),
        ),
    );
    return known[index];
  }

  #codeAs(read: Reader): CellCodes {
    const changes = read !== same && someValue(this.#values, (value) => !Object.is(read(value), value));
    return changes ? new CellCodes(mapColumn(this.#values, read), this.#precision) : this.plain;
  }
}
