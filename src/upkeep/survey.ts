import { findNamed } from "../core/names.js";
import { oneLine, shorten } from "../core/prose.js";
import type { Dialect, TableSchema } from "../core/schema.js";
import { type Rows, showValue } from "../core/values.js";
import { hasContact } from "../privacy/contents.js";
import type { Privacy } from "../privacy/privacy.js";
import { unsafeText } from "../privacy/unsafe-text.js";
import type { ColumnRef } from "../sql/atoms/term.js";
import { DIALECTS } from "../sql/dialects/index.js";
import type { Quoting } from "../sql/quoting.js";
import type { Warehouse, WarehouseSchema } from "../warehouse/warehouse.js";

/** The most rows that one probe returns. */
const MAX_ROWS = 1000;

export interface SurveySetup {
  readonly warehouse: Warehouse;
  readonly schema: WarehouseSchema;
  readonly privacy: Privacy;
  readonly limits: Readonly<Record<"probeSeconds" | "sampleRows", number>>;
  /** Takes out the secrets of this installation. */
  readonly redact?: (text: string) => string;
  readonly signal?: AbortSignal | undefined;
}

/** The rows of a table that probes look at. */
export interface Extent {
  /** Stands after FROM, and needs an alias after it. */
  readonly from: string;
  readonly rows: number;
  /** A sample can refute a claim, and can never prove one. */
  readonly isSample: boolean;
}

/** A probe that gave no result, and the reason in a sentence. */
export interface Unread {
  readonly problem: string;
  /** The engine could not make sense of the query. */
  readonly isInvalid?: boolean;
}

/** Bounded, read-only looks at a whole warehouse, for work that no question leads to. Only an outage throws. */
export class Survey {
  readonly dialect: Dialect;
  readonly quote: Quoting;
  readonly schema: WarehouseSchema;
  readonly privacy: Privacy;
  readonly #setup: SurveySetup;
  readonly #warehouse: Warehouse;
  readonly #tables: ReadonlyMap<string, TableSchema>;
  readonly #extents = new Map<string, Promise<Extent | Unread>>();

  constructor(setup: SurveySetup) {
    this.#setup = setup;
    this.#warehouse = setup.privacy.screening(setup.warehouse);
    this.dialect = setup.warehouse.dialect;
    this.quote = DIALECTS[this.dialect].quote;
    this.schema = setup.schema;
    this.privacy = setup.privacy;
    this.#tables = new Map(setup.schema.tables.map((table) => [table.name, table]));
  }

  /** The warehouse's own table, whose name a catalog may have in another case. */
  table(name: string): TableSchema | undefined {
    return this.#tables.get(name) ?? findNamed(this.schema.tables, name);
  }

  /** The whole table, or about `sampleRows` of its rows. A sample is the same for as long as the table is. */
  extent(table: string): Promise<Extent | Unread> {
    const extent = this.#extents.get(table) ?? this.#measure(table);
    this.#extents.set(table, extent);
    return extent;
  }

  /** The one row of a query that gives nothing but counts. It may read personal columns. */
  async counts(sql: string): Promise<number[] | Unread> {
    const result = await this.#run(sql);
    return "problem" in result ? result : (result.rows[0] ?? []).map((value) => Number(showValue(value ?? 0)));
  }

  /** The rows of a query that shows values of these columns. Nothing comes back where any of it may be personal or secret. */
  async values(shown: readonly ColumnRef[], sql: string): Promise<Rows["rows"] | Unread> {
    const withheld = { problem: "Its values are personal or withheld." };
    if (shown.some(({ table, column }) => this.privacy.withholds(table, column))) return withheld;
    const result = await this.#run(sql);
    if ("problem" in result) return result;
    const mask = await this.privacy.rowMask(sql, result);
    const isMasked = result.rows.some((row) =>
      mask(row).some(
        (value, i) =>
          value !== row[i] ||
          (typeof value === "string" && (hasContact(value) || unsafeText(value, this.#setup.redact))),
      ),
    );
    return isMasked ? withheld : result.rows;
  }

  async #measure(table: string): Promise<Extent | Unread> {
    const [name, { sampleRows }] = [this.quote.table(table), this.#setup.limits];
    const sized = async (from: string, isSample: boolean): Promise<Extent | Unread> => {
      const counted = await this.counts(`SELECT COUNT(*) FROM ${from} t`);
      return "problem" in counted ? counted : { from, rows: counted[0] ?? 0, isSample };
    };
    const whole = await sized(name, false);
    if ("rows" in whole && whole.rows <= sampleRows) return whole;
    // What has changed is mostly in the newest rows, which a table's first rows would miss.
    if ("rows" in whole && this.table(table)?.kind === "table") {
      const spread = await sized(`(${DIALECTS[this.dialect].sample(name, Math.ceil(whole.rows / sampleRows))})`, true);
      if ("rows" in spread && spread.rows > 0) return spread;
    }
    return sized(`(SELECT * FROM ${name} LIMIT ${sampleRows})`, true);
  }

  async #run(sql: string): Promise<Rows | Unread> {
    const { signal, limits } = this.#setup;
    signal?.throwIfAborted();
    const result = await this.#warehouse.query(sql, { seconds: limits.probeSeconds, rows: MAX_ROWS });
    if (result.ok) return result;
    const isSlow = result.kind === "timeout";
    return {
      problem: isSlow ? `A probe took more than ${limits.probeSeconds} s.` : shorten(oneLine(result.message), 200),
      isInvalid: result.kind === "invalid",
    };
  }
}
