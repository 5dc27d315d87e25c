import { unique } from "../core/collections.js";
import { OutageError } from "../core/errors.js";
import { showValue } from "../core/values.js";
import { DIALECTS } from "../sql/dialects/index.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { type Place, placesInValue } from "./contents.js";

const ROWS = 200;

/** The shapes of columns' first values. Neither a name nor a type tells that a text column holds JSON, or addresses. */
export class Samples {
  readonly #warehouse: Warehouse;
  readonly #places = new Map<string, Promise<Place[] | undefined>>();

  constructor(warehouse: Warehouse) {
    this.#warehouse = warehouse;
  }

  /** Undefined if the column could not be read. No value is kept. */
  placesIn(table: string, column: string): Promise<Place[] | undefined> {
    const { quote } = DIALECTS[this.#warehouse.dialect];
    const name = quote.column(table, column);
    const sql = `SELECT ${name} FROM ${quote.table(table)} WHERE ${name} IS NOT NULL LIMIT ${ROWS}`;
    const places = this.#places.get(sql) ?? this.#read(sql);
    this.#places.set(sql, places);
    return places;
  }

  async #read(sql: string): Promise<Place[] | undefined> {
    try {
      const result = await this.#warehouse.query(sql);
      if (!result.ok) return undefined;
      const places = result.rows.flatMap(([value = null]) => placesInValue(showValue(value)));
      return unique(places, (place) => JSON.stringify(place));
    } catch (error) {
      if (!(error instanceof OutageError)) throw error;
      this.#places.delete(sql);
      return undefined;
    }
  }
}
