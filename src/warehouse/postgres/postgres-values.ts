import pg from "pg";
import { moneyValue, type Value, type ValueType } from "../../core/values.js";

const { builtins: Oid } = pg.types;
const RECORD = 2249;
const NAME = 19;
const INTEGERS: readonly number[] = [Oid.INT2, Oid.INT4, Oid.INT8, Oid.OID];

/** The types that say nothing more as a result's own column, where their values are not left as text. */
const INNER_ONLY: readonly ValueType[] = ["number", "boolean", "text", "padded", "caseless"];

const SCALARS = new Map<number, ValueType>([
  ...INTEGERS.map((oid) => [oid, "number"] as const),
  [Oid.NUMERIC, "number"],
  [Oid.FLOAT4, "float32"],
  [Oid.FLOAT8, "float"],
  [Oid.BOOL, "boolean"],
  [Oid.TEXT, "text"],
  [Oid.VARCHAR, "text"],
  [NAME, "text"],
  [Oid.BPCHAR, "padded"],
  [Oid.BYTEA, "bytes"],
  [Oid.DATE, "local"],
  [Oid.TIMESTAMP, "local"],
  [Oid.TIMESTAMPTZ, "instant"],
  [Oid.INTERVAL, "duration"],
  [Oid.TIME, "duration"],
  [Oid.TIMETZ, "duration"],
  [Oid.JSON, "json"],
  [Oid.JSONB, "json"],
  [Oid.UUID, "hex"],
  [Oid.MACADDR, "hex"],
  [Oid.MACADDR8, "hex"],
  [Oid.INET, "address"],
  [Oid.CIDR, "address"],
  [Oid.BIT, "bits"],
  [Oid.VARBIT, "bits"],
  [RECORD, { row: [] }],
]);

/** A multirange is found through JSON, since servers before 14 lack its column. */
const describe = (oid: number): string => `
  SELECT t.typname, t.typtype, NULLIF(t.typbasetype, 0), CASE WHEN t.typlen = -1 THEN NULLIF(t.typelem, 0) END,
    (SELECT rngsubtype FROM pg_range r WHERE rngtypid = t.oid OR to_jsonb(r) ->> 'rngmultitypid' = t.oid::text),
    (SELECT string_agg(atttypid::text, ',' ORDER BY attnum) FROM pg_attribute
     WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped),
    scale(0::money::numeric)
  FROM pg_type t WHERE t.oid = ${oid}`;

export interface Column {
  readonly type: ValueType;
  read(text: string): Value;
}

type Ask = (sql: string) => Promise<(string | null)[][]>;

/** Reads a result's text by its columns' types. One that is made of others is looked up, once. */
export class PostgresTypes {
  readonly #known = new Map(SCALARS);
  readonly #ask: Ask;

  constructor(ask: Ask) {
    this.#ask = ask;
  }

  async column({ dataTypeID: oid, dataTypeModifier }: pg.FieldDef): Promise<Column> {
    const type = await this.#type(oid);
    const read = (text: string): Value => toValue(text, oid, type);
    // Like a float, a numeric of no declared scale may be NaN, or the result of a division.
    if (oid === Oid.NUMERIC) return { type: dataTypeModifier < 0 ? "float" : "fixed", read };
    return { type: INNER_ONLY.includes(type) ? null : type, read };
  }

  async #type(oid: number): Promise<ValueType> {
    if (!this.#known.has(oid)) this.#known.set(oid, await this.#lookUp(oid));
    return this.#known.get(oid) ?? null;
  }

  async #lookUp(oid: number): Promise<ValueType> {
    const [name, kind, base, item, bound, fields, places] = (await this.#ask(describe(oid)))[0] ?? [];
    if (oid === Oid.MONEY) return { money: Number(places) };
    if (base) return this.#type(Number(base));
    if (item) return { each: await this.#type(Number(item)) };
    if (bound) return { range: await this.#type(Number(bound)) };
    if (kind !== "c") return name === "citext" ? "caseless" : "text";
    const row: ValueType[] = [];
    for (const field of fields?.split(",") ?? []) row.push(await this.#type(Number(field)));
    return { row };
  }
}

function toValue(text: string, oid: number, type: ValueType): Value {
  if (INTEGERS.includes(oid)) return BigInt(text);
  if (oid === Oid.NUMERIC) return /\d/.test(text) ? { type: "decimal", text } : Number(text);
  if (type === "float" || type === "float32") return Number(text);
  if (type === "boolean") return text === "t";
  if (type === "bytes") return { type: "blob", text: text.slice(2) };
  // The padding of char(n) is no part of its value.
  if (type === "padded") return text.replace(/(?<! ) +$/, "");
  if (type === "json") return { type: "nested", text };
  if (typeof type !== "object" || type === null || "range" in type) return text;
  return "money" in type ? (moneyValue(text, type.money) ?? text) : { type: "nested", text };
}
