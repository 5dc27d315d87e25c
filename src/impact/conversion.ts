import { typeFamily } from "../core/schema.js";
import type { MigrationSql } from "../sql/dialects/dialect.js";

/** A condition that holds for a value which a new type would change. Undefined where no cast leads back to the old one. */
export function changedByType(column: string, from: string, to: string, engine: MigrationSql): string | undefined {
  const { cast, migrations: rules } = engine;
  const asText = (value: string): string => cast(value, rules.textType ?? "text");
  const [old, now] = [typeFamily(from), typeFamily(to)];
  const isOfDay = (type: string): boolean => /^time(tz)?\b/i.test(type);
  const leadsBack = now === "text" || (old === now && old !== "other" && isOfDay(from) === isOfDay(to));
  if (from === "" || !(old === "text" || leadsBack)) return undefined;
  // Not every type can be compared. And a cast may give text a collation that cannot be compared with the column's.
  const byText = old === "text" || old === "other";
  const value = byText ? asText(column) : column;
  const there = (rules.tryCast ?? cast)(value, to);
  const back = byText ? asText(there) : cast(there, from);
  const differs = `${column} is not null and (${there} is null or ${back} <> ${value})`;
  return rules.changedByType ? rules.changedByType({ column, from, to }, differs) : differs;
}
