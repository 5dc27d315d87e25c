import { type Rows, showValue, type Value } from "../core/values.js";
import { hasContact } from "../privacy/contents.js";
import type { Privacy } from "../privacy/privacy.js";
import { type Literal, QUOTING, type Quoting } from "../sql/quote.js";
import type { ColumnRef } from "../sql/resolve.js";
import type { QueryResult, Warehouse } from "../warehouse/warehouse.js";
import type { Deadline } from "./deadline.js";

/** The most queries that one diagnosis runs, experiments included. */
export const MAX_PROBES = 30;
/** The rules may not use these up while they look for suspects. */
const KEPT_FOR_EXPERIMENTS = 10;
const VALUES_READ = 200;
/** Longer text is prose or a payload, and no value that a catalog would list. */
const MAX_VALUE_LENGTH = 80;

export interface ProbeSetup {
  readonly warehouse: Warehouse;
  readonly privacy: Privacy;
  readonly seconds: number;
  /** Set for a diagnosis, whose experiments may each take as long as the agent's own query. */
  readonly diagnosis?: { readonly deadline: Deadline; readonly querySeconds: number };
  /** Shared by the diagnoses of one run. */
  readonly cache: Map<string, Promise<QueryResult>>;
}

export interface ColumnValues {
  /** The commonest first. */
  readonly values: readonly Literal[];
  readonly distinct: number;
}

/** Read-only looks at the warehouse for one diagnosis. Each gives undefined where it may not or cannot look. */
export class Probes {
  readonly #setup: ProbeSetup;
  readonly #quote: Quoting;
  readonly #asked = new Set<string>();
  readonly #tried = new Map<string, boolean>();
  /** Set once a probe has been refused, or its result dropped, because of personal values. */
  withheld = false;

  constructor(setup: ProbeSetup) {
    this.#setup = setup;
    this.#quote = QUOTING[setup.warehouse.dialect];
  }

  async values(ref: ColumnRef): Promise<ColumnValues | undefined> {
    const rows = await this.#read(
      ref,
      (column) => `${column}, COUNT(*) OVER ()`,
      (column) => `${column} IS NOT NULL GROUP BY ${column} ORDER BY COUNT(*) DESC, ${column} LIMIT ${VALUES_READ}`,
    );
    const values = rows && this.#listable(rows);
    return values && { values, distinct: Number(rows[0]?.[1] ?? 0) };
  }

  /** The stored values that are this text but for case, spaces and punctuation. */
  async spellings(ref: ColumnRef, text: string): Promise<readonly Literal[] | undefined> {
    const pieces = text.toLowerCase().match(/[a-z0-9]/g) ?? [];
    const pattern = this.#quote.literal({ type: "text", value: `%${pieces.join("%")}%` });
    const rows = await this.#read(
      ref,
      (column) => column,
      (column) => `LOWER(${column}) LIKE ${pattern} GROUP BY ${column} ORDER BY LENGTH(${column}), ${column} LIMIT 50`,
    );
    return (rows && this.#listable(rows))?.filter(({ value }) => plainText(value) === plainText(text));
  }

  /** Whether the engine itself finds a row with this value. */
  async finds(ref: ColumnRef, value: Literal): Promise<boolean | undefined> {
    const rows = await this.#read(
      ref,
      () => "1",
      (column) => `${column} = ${this.#quote.literal(value)} LIMIT 1`,
    );
    return rows && rows.length === 1;
  }

  async range(ref: ColumnRef): Promise<readonly [string, string] | undefined> {
    const rows = await this.#read(
      ref,
      (column) => `MIN(${column}), MAX(${column})`,
      (column) => `${column} IS NOT NULL`,
    );
    const [low = null, high = null] = rows?.[0] ?? [];
    return low === null ? undefined : [showValue(low), showValue(high)];
  }

  /** How many rows a table has, and how many of them meet a condition. */
  async share(table: string, condition = "1 = 1"): Promise<{ rows: number; matching: number } | undefined> {
    const sql = `SELECT COUNT(*), COUNT(CASE WHEN ${condition} THEN 1 END) FROM ${this.#quote.table(table)}`;
    const [row] = (await this.#cached(sql))?.rows ?? [];
    return row && { rows: Number(row[0]), matching: Number(row[1]) };
  }

  /** Those of a table's columns that hold this text in some row, in any case. */
  async holding(table: string, columns: readonly string[], text: string): Promise<string[]> {
    const { privacy } = this.#setup;
    const open = hasContact(text) ? [] : columns.filter((column) => !privacy.withholds(table, column));
    if (open.length === 0) return [];
    const wanted = `LOWER(${this.#quote.literal({ type: "text", value: text })})`;
    const counts = open.map(
      (column) => `COUNT(CASE WHEN LOWER(${this.#quote.column(table, column)}) = ${wanted} THEN 1 END)`,
    );
    const [row] = (await this.#cached(`SELECT ${counts.join(", ")} FROM ${this.#quote.table(table)}`))?.rows ?? [];
    return open.filter((_, i) => Number(row?.[i]) > 0);
  }

  /** How many rows have a value in the column, and how many values there are. */
  async repeats({ table, column }: ColumnRef): Promise<{ rows: number; distinct: number } | undefined> {
    const name = this.#quote.column(table, column);
    const [row] =
      (await this.#cached(`SELECT COUNT(${name}), COUNT(DISTINCT ${name}) FROM ${this.#quote.table(table)}`))?.rows ??
      [];
    return row && { rows: Number(row[0]), distinct: Number(row[1]) };
  }

  /** How many rows have a value in one column, and how many of those values the other column has. */
  async overlap(from: ColumnRef, to: ColumnRef): Promise<{ rows: number; matching: number } | undefined> {
    const { table, name } = this.#quote;
    const keys = `(SELECT DISTINCT ${name(to.column)} AS k FROM ${table(to.table)}) b`;
    const own = `a.${name(from.column)}`;
    const sql = `SELECT COUNT(${own}), COUNT(b.k) FROM ${table(from.table)} a LEFT JOIN ${keys} ON b.k = ${own}`;
    const [row] = (await this.#cached(sql))?.rows ?? [];
    return row && { rows: Number(row[0]), matching: Number(row[1]) };
  }

  /** Runs an edited query, once, under the same limits as the agent's own. Its rows are only judged, and never kept. */
  async gives(sql: string, accepts: (result: Rows) => Promise<boolean>): Promise<boolean> {
    if (!this.#tried.has(sql) && this.#allow(sql, MAX_PROBES)) {
      const { warehouse, diagnosis } = this.#setup;
      const result = await warehouse.query(
        sql,
        diagnosis && { seconds: diagnosis.deadline.allow(diagnosis.querySeconds) },
      );
      this.#tried.set(sql, result.ok && !result.truncated && (await accepts(result)));
    }
    return this.#tried.get(sql) ?? false;
  }

  async #read(
    { table, column }: ColumnRef,
    select: (column: string) => string,
    where: (column: string) => string,
  ): Promise<Rows["rows"] | undefined> {
    const { privacy } = this.#setup;
    if (privacy.withholds(table, column)) return this.#withhold();
    const name = this.#quote.column(table, column);
    const sql = `SELECT ${select(name)} FROM ${this.#quote.table(table)} WHERE ${where(name)}`;
    const result = await this.#cached(sql);
    if (!result) return undefined;
    const mask = await privacy.rowMask(sql, result);
    return result.rows.some((row) => mask(row).some((value, i) => value !== row[i])) ? this.#withhold() : result.rows;
  }

  #withhold(): undefined {
    this.withheld = true;
  }

  async #cached(sql: string): Promise<Rows | undefined> {
    const { cache, warehouse, seconds } = this.#setup;
    if (!this.#allow(sql, MAX_PROBES - KEPT_FOR_EXPERIMENTS)) return undefined;
    const pending = cache.get(sql) ?? warehouse.query(sql, { seconds, rows: VALUES_READ });
    cache.set(sql, pending);
    const result = await pending.catch((error: unknown) => {
      cache.delete(sql);
      throw error;
    });
    return result.ok ? result : undefined;
  }

  /** Cached probes count too, so that a diagnosis does not depend on which ones came before it. */
  #allow(sql: string, most: number): boolean {
    this.#setup.diagnosis?.deadline.allow();
    if (this.#asked.size < most) this.#asked.add(sql);
    return this.#asked.has(sql);
  }

  #listable(rows: Rows["rows"]): Literal[] | undefined {
    const values = rows.flatMap(([value = null]) => toLiteral(value) ?? []);
    if (values.length < rows.length) return undefined;
    return values.filter(({ value }) => value.length <= MAX_VALUE_LENGTH && !/\p{Cc}/u.test(value));
  }
}

function toLiteral(value: Value): Literal | undefined {
  if (typeof value === "string") return { type: "text", value };
  return typeof value === "bigint" || typeof value === "number" ? { type: "number", value: String(value) } : undefined;
}

/** Text without its case, accents, spaces and punctuation. */
export function plainText(text: string): string {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  // A code such as '+' is nothing but punctuation.
  return plain || text.trim();
}
