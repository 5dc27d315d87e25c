import type { Table } from "../catalog/catalog.js";
import { type Bounds, type Check, isNumeric } from "../catalog/checks.js";
import { findNamed } from "../core/names.js";
import { type Dialect, typeFamily } from "../core/schema.js";
import { DIALECTS } from "../sql/dialects/index.js";

/** How SQL is spelt where it will stand: as it is, or in a dbt model. */
export interface Spelling {
  readonly dialect: Dialect;
  /** Makes finished SQL safe in its file. */
  escape(sql: string): string;
  /** The table that a relationship points to. */
  parent(check: Check & { readonly demand: { readonly kind: "relationship" } }): string;
}

export function plainSpelling(dialect: Dialect): Spelling {
  return { dialect, escape: (sql) => sql, parent: ({ demand }) => DIALECTS[dialect].quote.table(demand.table) };
}

/** Whether each row passes or fails by itself. */
export function isRowCheck({ demand }: Check): boolean {
  return ["not_null", "unique", "accepted_values", "range", "relationship"].includes(demand.kind);
}

/** Writes grounded checks on one table as SQL. The rows are called `t`. */
export class CheckSql {
  constructor(
    readonly table: Table,
    readonly spelling: Spelling,
    /** What the rows are read from. */
    readonly from: string = DIALECTS[spelling.dialect].quote.table(table.name),
  ) {}

  name(name: string): string {
    return this.spelling.escape(DIALECTS[this.spelling.dialect].quote.name(name));
  }

  text(value: string): string {
    return this.spelling.escape(DIALECTS[this.spelling.dialect].quote.literal({ type: "text", value }));
  }

  /** True for a failing row, and false for any other. Never NULL, so its opposite loses no row. */
  fails(check: Check): string {
    const { demand } = check;
    const name = this.name(check.column ?? "");
    const column = `t.${name}`;
    const given = (condition: string, nullFails = false): string =>
      nullFails ? `(${column} IS NULL OR ${condition})` : `${column} IS NOT NULL AND ${condition}`;
    const value = (text: string): string => this.#value(check.column, text);
    const filter = this.#filter(check);
    let condition = `${column} IS NULL`;
    if (demand.kind === "accepted_values")
      condition = given(`${column} NOT IN (${demand.values.map(value).join(", ")})`, demand.nullFails);
    else if (demand.kind === "range") condition = given(outside(column, demand, value), demand.nullFails);
    else if (demand.kind === "unique") {
      const among = `d.${name} IS NOT NULL${filter && ` AND ${filter}`}`;
      condition = given(
        `${column} IN (SELECT d.${name} FROM ${this.from} AS d WHERE ${among} GROUP BY d.${name} HAVING COUNT(*) > 1)`,
      );
    } else if (demand.kind === "relationship") {
      const parent = demand.table === this.table.name ? this.from : this.spelling.parent({ ...check, demand });
      condition = given(
        `NOT EXISTS (SELECT 1 FROM ${parent} AS p WHERE p.${this.name(demand.references)} = ${column})`,
      );
    }
    return filter ? `${condition} AND ${filter}` : condition;
  }

  /** A query for one number, which is 0 while the check holds. Undefined where SQL cannot tell. */
  failures(check: Check): string | undefined {
    const { demand, column } = check;
    if (isRowCheck(check)) return `SELECT COUNT(*) AS failures\nFROM ${this.from} AS t\nWHERE ${this.fails(check)}`;
    const filter = this.#filter(check);
    const flag = (condition: string): string => `SELECT CASE WHEN ${condition} THEN 1 ELSE 0 END AS failures`;
    const rows = `\nFROM ${this.from} AS t${filter && `\nWHERE ${filter}`}`;
    if (demand.kind === "row_count") return flag(outside("COUNT(*)", demand, String)) + rows;
    if (demand.kind === "sql")
      return `${flag(`m.metric IS NULL OR ${outside("m.metric", demand, String)}`)}\nFROM (SELECT (${this.spelling.escape(demand.statement)}) AS metric) AS m`;
    if (demand.kind !== "freshness" || demand.hours === null || column === null) return undefined;
    const { time } = DIALECTS[this.spelling.dialect];
    const isText = typeFamily(findNamed(this.table.columns, column)?.type ?? "") === "text";
    const newest = `MAX(${time.moment(`t.${this.name(column)}`, isText)})`;
    const limit = time.minutesAgo(Math.ceil(demand.hours * 60));
    return flag(`${newest} IS NULL OR ${newest} < ${limit}`) + rows;
  }

  #filter({ filter }: Check): string {
    return filter === null ? "" : `COALESCE((${this.spelling.escape(filter)}), FALSE)`;
  }

  #value(column: string | null, value: string): string {
    const type = findNamed(this.table.columns, column ?? "")?.type ?? "";
    const family = type === "" ? "other" : typeFamily(type);
    if (family !== "text" && /^(true|false)$/i.test(value)) return value.toUpperCase();
    return family !== "text" && family !== "time" && isNumeric(value) ? value : this.text(value);
  }
}

function outside(measure: string, { min, max }: Bounds, write: (value: string) => string): string {
  const sides = [
    min && `${measure} ${min.strict ? "<=" : "<"} ${write(min.value)}`,
    max && `${measure} ${max.strict ? ">=" : ">"} ${write(max.value)}`,
  ];
  return `(${sides.filter(Boolean).join(" OR ")})`;
}

/** The rows, with one of each exact copy among those whose key is repeated. Rows that pass may well be alike, and all stay. */
export function withoutCopies(sql: CheckSql, checks: readonly Check[]): string {
  const keys = checks.filter(({ demand }) => demand.kind === "unique");
  const repeated = keys.map((check) => `(${sql.fails(check)})`).join(" OR ");
  const copied = [`(${repeated})`, ...keys.flatMap(({ column }) => speltAlike(sql, column ?? ""))].join(" AND ");
  const rows = `t.* FROM ${sql.from} AS t WHERE`;
  return `(\n  SELECT ${rows} NOT (${copied})\n  UNION ALL\n  SELECT DISTINCT ${rows} ${copied}\n)`;
}

/** Where collations hold "a", "A" and "ä" equal, so DISTINCT may only see a key whose rows have the same bytes. */
function speltAlike(sql: CheckSql, column: string): string[] {
  const texts = sql.table.columns.filter(({ type }) => typeFamily(type) === "text");
  const { hashBytes } = DIALECTS[sql.spelling.dialect].results;
  if (!hashBytes || texts.length === 0) return [];
  const key = sql.name(column);
  const differs = texts.map(({ name }) => `COUNT(DISTINCT ${hashBytes(`d.${sql.name(name)}`)}) > 1`).join(" OR ");
  const mixed = `SELECT d.${key} FROM ${sql.from} AS d WHERE d.${key} IS NOT NULL GROUP BY d.${key} HAVING ${differs}`;
  return [`(t.${key} IS NULL OR t.${key} NOT IN (${mixed}))`];
}
