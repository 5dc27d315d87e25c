import { typeFamily } from "../core/schema.js";
import { cast } from "../sql/cast.js";
import { lexiconOf, type MigrationDialect } from "./migration/dialect.js";

const INTEGER_BITS: Readonly<Record<string, number>> = {
  tinyint: 8,
  smallint: 16,
  mediumint: 24,
  int: 32,
  integer: 32,
};

/** A condition that holds for a value which a new type would change. Undefined where no cast leads back to the old one. */
export function changedByType(column: string, from: string, to: string, dialect: MigrationDialect): string | undefined {
  const as = (value: string, type: string): string => cast(value, type, lexiconOf(dialect));
  const asText = (value: string): string => as(value, dialect === "snowflake" ? "varchar" : "text");
  const [old, now] = [typeFamily(from), typeFamily(to)];
  const isOfDay = (type: string): boolean => /^time(tz)?\b/i.test(type);
  const leadsBack = now === "text" || (old === now && old !== "other" && isOfDay(from) === isOfDay(to));
  const isShape = dialect === "mysql" && /^(multi)?(geom|point|linestring|polygon)/i.test(from);
  if (from === "" || isShape || !(old === "text" || leadsBack)) return undefined;
  // Postgres cannot compare every type. And a cast gives text the connection's collation, which MySQL will not compare with the column's.
  const byText = old === "text" || old === "other";
  const value = byText ? asText(column) : column;
  const labels = dialect === "mysql" && /^enum\s*(\(.*\))$/is.exec(to)?.[1];
  if (labels) return `${asText(column)} not in ${labels}`;
  // A value that does not convert is NULL in MySQL, and with DuckDB's TRY_CAST. In Postgres it is an error.
  const there = dialect === "duckdb" ? `TRY_${as(value, to)}` : as(value, to);
  const back = byText ? asText(there) : as(there, from);
  const differs = `${column} is not null and (${there} is null or ${back} <> ${value})`;
  // MySQL casts to no integer that is narrower than its widest.
  const bits = dialect === "mysql" ? INTEGER_BITS[/^[a-z]+/.exec(to.toLowerCase())?.[0] ?? ""] : undefined;
  const least = /unsigned/i.test(to) ? 0 : -(2 ** ((bits ?? 0) - 1));
  return bits ? `${differs} or ${column} not between ${least} and ${least + 2 ** bits - 1}` : differs;
}
