import type { Catalog } from "../../catalog/catalog.js";
import { groupBy } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import type { TableSchema } from "../../core/schema.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Warehouse } from "../../warehouse/warehouse.js";

const NAMES_SHOWN = 8;

/** Tables and columns that only one side has. A table stands for its columns. */
export interface Drift {
  /** How many tables both have. */
  readonly matched: number;
  readonly onlyInWarehouse: readonly string[];
  readonly onlyInCatalog: readonly string[];
  /** The catalog has these in another case, on an engine that minds. */
  readonly inOtherCase: readonly string[];
}

export async function findDrift(warehouse: Warehouse, catalog: Catalog): Promise<Drift> {
  const { tables } = await warehouse.schema();
  const { mindsCase } = DIALECTS[warehouse.dialect];
  const pairs = paired(tables, catalog.tables);
  const inOtherCase = pairs.flatMap(([{ name, columns }, twin]) => {
    if (twin && twin.name !== name && mindsCase.table) return name;
    const differs = (column: string): boolean => (findNamed(twin?.columns ?? [], column)?.name ?? column) !== column;
    return columns.flatMap((column) => (mindsCase.column && differs(column.name) ? `${name}.${column.name}` : []));
  });
  const matched = pairs.filter(([, twin]) => twin).length;
  return {
    matched,
    onlyInWarehouse: unpaired(pairs),
    inOtherCase,
    onlyInCatalog: unpaired(paired(catalog.tables, tables)),
  };
}

type Pairs = [own: TableSchema, twin: TableSchema | undefined][];

function paired(own: readonly TableSchema[], other: readonly TableSchema[]): Pairs {
  const twins = groupBy(other, ({ name }) => name.toLowerCase());
  return own.map((table) => [table, findNamed(twins.get(table.name.toLowerCase()) ?? [], table.name)]);
}

function unpaired(pairs: Pairs): string[] {
  return pairs.flatMap(([{ name, columns }, twin]) =>
    twin ? columns.flatMap((column) => (findNamed(twin.columns, column.name) ? [] : `${name}.${column.name}`)) : name,
  );
}

/** Undefined if there is none. */
export function describeDrift({ onlyInWarehouse, onlyInCatalog, inOtherCase }: Drift): string | undefined {
  const side = (label: string, names: readonly string[]): string[] => {
    const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
    return names.length > 0 ? [`${label}: ${names.slice(0, NAMES_SHOWN).join(", ")}${more}.`] : [];
  };
  const sides = [
    ...side("Only in the warehouse", onlyInWarehouse),
    ...side("Only in the catalog", onlyInCatalog),
    ...side("In another case in the catalog, which an agent cannot query", inOtherCase),
  ];
  return sides.join(" ") || undefined;
}
