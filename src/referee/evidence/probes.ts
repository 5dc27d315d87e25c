import type { StoredValue } from "../../claims/kinds/values.js";
import { isRecord } from "../../core/collections.js";
import { type Rows, showValue, type Value } from "../../core/values.js";
import { plainText } from "../../core/words.js";
import { hasContact } from "../../privacy/contents.js";
import type { Privacy } from "../../privacy/privacy.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Literal, Quoting } from "../../sql/quoting.js";
import type { QueryResult, Warehouse } from "../../warehouse/warehouse.js";
import type { Deadline } from "../deadline.js";

/** The most probes that one diagnosis runs. */
export const MAX_PROBES = 50;
const VALUES_READ = 200;
/** Longer text is prose or a payload, and no value that a catalog would list. */
const MAX_VALUE_LENGTH = 80;
const MAX_KEYS = 15;

export interface ProbeSetup {
  readonly warehouse: Warehouse;
  readonly privacy: Privacy;
  readonly seconds: number;
  readonly deadline?: Deadline;
  /** Shared by the diagnoses of one run. */
  readonly cache: Map<string, Promise<QueryResult>>;
}

export interface ColumnValues {
  /** The commonest first. */
  readonly stored: readonly StoredValue[];
  readonly distinct: number;
}

/** Read-only looks at the warehouse for one diagnosis. Each gives undefined where it may not or cannot look. */
export class Probes {
  readonly #setup: ProbeSetup;
  readonly #quote: Quoting;
  readonly #asked = new Set<string>();
  /** Set once a probe has been refused, or its result dropped, because of personal values. */
  withheld = false;

  constructor(setup: ProbeSetup) {
    this.#setup = setup;
    this.#quote = DIALECTS[setup.warehouse.dialect].quote;
  }

  /** `where` picks the rows. `dated` names the column that gives each value its first and last day. */
  async values(
    ref: ColumnRef,
    { where = "1 = 1", dated }: { where?: string; dated?: string | undefined } = {},
  ): Promise<ColumnValues | undefined> {
    const time = dated && this.#quote.column(ref.table, dated);
    const rows = await this.#read(
      ref,
      (column) => `${column}, COUNT(*) OVER (), COUNT(*)${time ? `, MIN(${time}), MAX(${time})` : ""}`,
      (column) =>
        `${column} IS NOT NULL AND (${where}) GROUP BY ${column} ORDER BY COUNT(*) DESC, ${column} LIMIT ${VALUES_READ}`,
    );
    const stored = rows?.flatMap(([value = null, , count, first = null, last = null]): StoredValue[] => {
      const literal = toLiteral(value);
      const days = first === null || last === null ? undefined : ([dayOf(first), dayOf(last)] as const);
      return literal ? [{ ...literal, rows: Number(count), ...(days && { days }) }] : [];
    });
    if (!rows || !stored || stored.length < rows.length) return undefined;
    return { stored: stored.filter(isListable), distinct: Number(rows[0]?.[1] ?? 0) };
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
    return rows
      ?.flatMap(([value = null]) => toLiteral(value) ?? [])
      .filter((own) => isListable(own) && plainText(own.value) === plainText(text));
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

  async range(ref: ColumnRef, where = "1 = 1"): Promise<readonly [string, string] | undefined> {
    const rows = await this.#read(
      ref,
      (column) => `MIN(${column}), MAX(${column})`,
      (column) => `${column} IS NOT NULL AND (${where})`,
    );
    const [low = null, high = null] = rows?.[0] ?? [];
    return low === null ? undefined : [showValue(low), showValue(high)];
  }

  /** The JSON objects among a sample of a column's values. */
  async documents(ref: ColumnRef): Promise<string[] | undefined> {
    const rows = await this.#read(
      ref,
      (column) => column,
      (column) => `${column} IS NOT NULL LIMIT ${VALUES_READ}`,
    );
    return rows?.map(([value = null]) => showValue(value)).filter((text) => keysOf(text).length > 0);
  }

  /** The keys that several of a sample's documents have. One that a single row has may be a value in disguise. */
  async keys(ref: ColumnRef): Promise<string[] | undefined> {
    const all = (await this.documents(ref))?.flatMap(keysOf);
    const shared = all?.filter((key, i) => /^[\p{L}_][\w.-]{0,59}$/u.test(key) && all.indexOf(key) < i);
    const keys = shared && [...new Set(shared)].sort();
    return keys && keys.length <= MAX_KEYS ? keys : undefined;
  }

  /** How many rows a table has, and how many of them meet a condition. */
  async share(table: string, condition = "1 = 1"): Promise<{ rows: number; matching: number } | undefined> {
    const [rows, matching] =
      (await this.counts(
        `SELECT COUNT(*), COUNT(CASE WHEN ${condition} THEN 1 END) FROM ${this.#quote.table(table)}`,
      )) ?? [];
    return rows === undefined || matching === undefined ? undefined : { rows, matching };
  }

  /** Those of a table's columns that hold this text in some row, in any case. */
  async holding(table: string, columns: readonly string[], text: string): Promise<string[]> {
    const { privacy } = this.#setup;
    const open = hasContact(text) ? [] : columns.filter((column) => !privacy.withholds(table, column));
    if (open.length === 0) return [];
    const wanted = `LOWER(${this.#quote.literal({ type: "text", value: text })})`;
    const tests = open.map(
      (column) => `COUNT(CASE WHEN LOWER(${this.#quote.column(table, column)}) = ${wanted} THEN 1 END)`,
    );
    const counts = await this.counts(`SELECT ${tests.join(", ")} FROM ${this.#quote.table(table)}`);
    return open.filter((_, i) => (counts?.[i] ?? 0) > 0);
  }

  /** How many rows have a value in each of these columns, and how many different keys they make. */
  async repeats(
    table: string,
    key: readonly string[],
    where = "1 = 1",
  ): Promise<{ rows: number; distinct: number } | undefined> {
    const columns = key.map((column) => this.#quote.column(table, column));
    const filled = columns.map((column) => `${column} IS NOT NULL`).join(" AND ");
    const groups = `SELECT COUNT(*) AS n FROM ${this.#quote.table(table)} WHERE ${filled} AND (${where}) GROUP BY ${columns.join(", ")}`;
    const [rows, distinct] = (await this.counts(`SELECT SUM(n), COUNT(*) FROM (${groups}) g`)) ?? [];
    return rows === undefined || distinct === undefined ? undefined : { rows, distinct };
  }

  /** How many rows of one table find a partner in another. */
  async overlap(from: string, to: string, condition: string): Promise<{ rows: number; matching: number } | undefined> {
    const { table } = this.#quote;
    const partnered = `SELECT COUNT(*) FROM ${table(from)} WHERE EXISTS (SELECT 1 FROM ${table(to)} WHERE ${condition})`;
    const [rows, matching] = (await this.counts(`SELECT (SELECT COUNT(*) FROM ${table(from)}), (${partnered})`)) ?? [];
    return rows === undefined || matching === undefined ? undefined : { rows, matching };
  }

  /** The one row of a query that gives nothing but counts. */
  async counts(sql: string): Promise<number[] | undefined> {
    return (await this.#cached(sql))?.rows[0]?.map((value) => (value === null ? 0 : Number(showValue(value))));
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
    const { cache, warehouse, seconds, deadline } = this.#setup;
    deadline?.allow();
    // Cached probes count too, so that a diagnosis does not depend on which ones came before it.
    if (this.#asked.size < MAX_PROBES) this.#asked.add(sql);
    if (!this.#asked.has(sql)) return undefined;
    const pending = cache.get(sql) ?? warehouse.query(sql, { seconds, rows: VALUES_READ });
    cache.set(sql, pending);
    const result = await pending.catch((error: unknown) => {
      cache.delete(sql);
      throw error;
    });
    return result.ok ? result : undefined;
  }
}

export function toLiteral(value: Value): Literal | undefined {
  if (typeof value === "string") return { type: "text", value };
  if (typeof value === "bigint" || typeof value === "number") return { type: "number", value: String(value) };
  if (typeof value !== "object" || value === null || value.type === "nested") return undefined;
  return value.type === "decimal"
    ? { type: "number", value: String(Number(value.text)) }
    : { type: "text", value: showValue(value) };
}

export function isListable({ value }: Literal): boolean {
  return value.length <= MAX_VALUE_LENGTH && !/\p{Cc}/u.test(value);
}

function dayOf(value: Value): string {
  return showValue(value).slice(0, 10);
}

function keysOf(document: string): string[] {
  try {
    return pathsIn(JSON.parse(document));
  } catch {
    return [];
  }
}

function pathsIn(value: unknown): string[] {
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]) =>
    isRecord(inner) ? pathsIn(inner).map((path) => `${key}.${path}`) : key,
  );
}
