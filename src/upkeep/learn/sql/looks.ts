import type { StoredValue } from "../../../claims/kinds/values.js";
import { count } from "../../../core/prose.js";
import { showValue } from "../../../core/values.js";
import { type ColumnValues, isListable, type Probes, toLiteral } from "../../../referee/evidence/probes.js";
import { bareName, type ColumnRef } from "../../../sql/atoms/term.js";
import type { Survey } from "../../survey.js";

const VALUES_READ = 200;

export interface Share {
  readonly rows: number;
  readonly matching: number;
  readonly isSample: boolean;
}

/**
 * The referee's probes, on a survey's samples. Their SQL has each column under its table's bare name, as a query's atoms
 * are written. Each gives undefined where it may not or cannot look.
 */
export class Looks implements Pick<Probes, "share" | "repeats" | "values" | "range"> {
  readonly #survey: Survey;
  readonly #asked = new Map<string, Promise<unknown>>();

  constructor(survey: Survey) {
    this.#survey = survey;
  }

  name({ table, column }: ColumnRef): string {
    return `${this.#survey.quote.name(bareName(table))}.${this.#survey.quote.name(column)}`;
  }

  /** The one row of counts that a SELECT list gives. `rest` follows the table. */
  async counts(table: string, select: string, rest = ""): Promise<(number[] & { isSample: boolean }) | undefined> {
    const extent = await this.#extent(table);
    const counts = extent && (await this.#counts(`SELECT ${select} FROM ${extent.from} ${rest}`));
    return extent && counts && Object.assign(counts, { isSample: extent.isSample });
  }

  async share(table: string, condition = "1 = 1"): Promise<Share | undefined> {
    const counts = await this.counts(table, `COUNT(*), COUNT(CASE WHEN ${condition} THEN 1 END)`);
    return counts && { rows: counts[0] ?? 0, matching: counts[1] ?? 0, isSample: counts.isSample };
  }

  async repeats(table: string, key: readonly string[], where = "1 = 1"): ReturnType<Probes["repeats"]> {
    const [extent, columns] = [await this.#extent(table), key.map((column) => this.name({ table, column }))];
    const filled = columns.map((column) => `${column} IS NOT NULL`).join(" AND ");
    const groups = `SELECT COUNT(*) AS n FROM ${extent?.from} WHERE ${filled} AND (${where}) GROUP BY ${columns.join(", ")}`;
    const [rows, distinct] = (extent && (await this.#counts(`SELECT SUM(n), COUNT(*) FROM (${groups}) g`))) ?? [];
    return rows === undefined || distinct === undefined ? undefined : { rows, distinct };
  }

  /** In a sample, `distinct` is one more than was seen, since other rows may have other values. */
  async values(ref: ColumnRef, { where = "1 = 1" }: { where?: string } = {}): Promise<ColumnValues | undefined> {
    const name = this.name(ref);
    const rest = `WHERE ${name} IS NOT NULL AND (${where}) GROUP BY ${name} ORDER BY 3 DESC, 1 LIMIT ${VALUES_READ}`;
    const rows = await this.#values(ref, `${name}, COUNT(*) OVER (), COUNT(*)`, rest);
    const stored = (rows ?? []).flatMap(([value = null, , n = null]): StoredValue | [] => {
      const literal = toLiteral(value);
      return literal ? { ...literal, rows: Number(showValue(n)) } : [];
    });
    if (!rows || stored.length < rows.length) return undefined;
    const unseen = (await this.#extent(ref.table))?.isSample ? 1 : 0;
    return { stored: stored.filter(isListable), distinct: Number(showValue(rows[0]?.[1] ?? 0)) + unseen };
  }

  /** Of the column, or of an expression on it. */
  async range(ref: ColumnRef, where = "1 = 1", sql = this.name(ref)): ReturnType<Probes["range"]> {
    const [low = null, high = null] =
      (await this.#values(ref, `MIN(${sql}), MAX(${sql})`, `WHERE ${where}`))?.[0] ?? [];
    return low === null ? undefined : [showValue(low), showValue(high)];
  }

  async #values(ref: ColumnRef, select: string, rest: string) {
    const extent = await this.#extent(ref.table);
    const sql = `SELECT ${select} FROM ${extent?.from} ${rest}`;
    return extent && this.#once(sql, () => this.#survey.values([ref], sql));
  }

  #counts(sql: string): Promise<number[] | undefined> {
    return this.#once(sql, () => this.#survey.counts(sql));
  }

  async #once<T>(sql: string, run: () => Promise<readonly T[] | object>): Promise<T[] | undefined> {
    if (!this.#asked.has(sql)) this.#asked.set(sql, run());
    const result = await this.#asked.get(sql);
    return Array.isArray(result) ? [...result] : undefined;
  }

  async #extent(table: string): Promise<{ from: string; isSample: boolean } | undefined> {
    const extent = await this.#survey.extent(table);
    const alias = this.#survey.quote.name(bareName(table));
    return "problem" in extent ? undefined : { from: `${extent.from} ${alias}`, isSample: extent.isSample };
  }
}

/** Such as "12 of a sample of 900 rows". */
export function someOf(some: number, { rows, isSample }: Pick<Share, "rows" | "isSample">): string {
  return `${some.toLocaleString("en-US")} of ${isSample ? "a sample of " : ""}${count(rows, "row")}`;
}
