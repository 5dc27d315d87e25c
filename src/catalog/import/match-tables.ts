import { groupBy, unique } from "../../core/collections.js";
import { findNamed, findTable, tablePath } from "../../core/names.js";
import type { Catalog, Table } from "../catalog.js";
import type { AssetEntry, Told } from "./entry.js";

/** A name in a file that may mean a table of the catalog. */
export interface Claim {
  readonly name: string;
  readonly table: Table;
  /** Higher is likelier. */
  readonly fit: number;
}

export const lastOf = (name: string): string => tablePath(name).at(-1)?.toLowerCase() ?? "";
export const schemaOf = (name: string): string | undefined => tablePath(name).at(-2)?.toLowerCase();

/** dbt puts a prefix before a custom schema's name, which differs between environments. */
export function isCustomSchema(schema: string | undefined, custom = ""): boolean {
  return custom !== "" && `_${schema}`.endsWith(`_${custom.toLowerCase()}`);
}

export function assetsIn<T extends Told>(entries: readonly T[]): (T & AssetEntry)[] {
  return entries.filter((entry): entry is T & AssetEntry => entry.about === "asset");
}

/** Whether the entries have tables of one name in several schemas. */
export function repeatsNames(entries: readonly Told[]): boolean {
  const names = unique(assetsIn(entries).map(({ table }) => table));
  return [...groupBy(names, lastOf).values()].some((same) => unique(same, schemaOf).length > 1);
}

/** The catalog's table for each name in the entries. Where several schemas claim one table, the likeliest has it. */
export function matchTables(entries: readonly Told[], catalog: Catalog, defaultSchema?: string): Map<string, Table> {
  const kept = [...claimsOn(entries, catalog, defaultSchema).values()].flatMap((claims) => {
    const best = claims.find(({ name }) => schemaOf(name) !== undefined);
    return claims.filter(({ name }) => [undefined, schemaOf(best?.name ?? "")].includes(schemaOf(name)));
  });
  return new Map(kept.map(({ name, table }) => [name, table]));
}

/**
 * The claims on each table, the likeliest first. A name's schema may be unknown to the warehouse, as with a dbt
 * project built elsewhere. The table's own schema counts most, and then how well the columns fit.
 */
export function claimsOn(entries: readonly Told[], { tables }: Catalog, defaultSchema?: string): Map<Table, Claim[]> {
  const assets = groupBy(assetsIn(entries), ({ table }) => table);
  const names = entries.flatMap((entry) => {
    if (entry.about !== "asset") return entry.about === "document" ? entry.tables : [];
    return [entry.table, ...(entry.upstream ?? []), ...(entry.foreignKeys ?? []).map((key) => key.table)];
  });
  const byLast = groupBy(tables, ({ name }) => lastOf(name));
  const claims = unique(names).flatMap((name): Claim | [] => {
    const own = assets.get(name) ?? [];
    const candidates = byLast.get(lastOf(name)) ?? [];
    const inSchema = candidates.filter((table) => schemaOf(table.name) === schemaOf(name));
    const custom = own.find(({ customSchema }) => customSchema)?.customSchema;
    const [inCustom, another] = candidates.filter((table) => isCustomSchema(schemaOf(table.name), custom));
    const inDefault =
      schemaOf(name) === defaultSchema?.toLowerCase() ? candidates.filter((table) => !schemaOf(table.name)) : [];
    const table =
      findTable(inSchema, name) ??
      findTable(inDefault, name) ??
      (another ? undefined : inCustom) ??
      findTable(candidates, name);
    if (!table) return [];
    const columns = unique(own.flatMap(({ column }) => column?.toLowerCase() ?? []));
    const fit = columns.reduce((sum, column) => sum + (findNamed(table.columns, column) ? 1 : -1), 0);
    const exact = (schemaOf(table.name) ?? defaultSchema?.toLowerCase()) === schemaOf(name);
    return { name, table, fit: exact ? Number.MAX_SAFE_INTEGER : fit };
  });
  claims.sort((a, b) => b.fit - a.fit);
  return groupBy(claims, ({ table }) => table);
}
