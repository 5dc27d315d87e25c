import type { Catalog } from "../../catalog/catalog.js";
import { groupBy } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { mindsCase, type TableSchema } from "../../core/schema.js";
import type { Workspace } from "../project/workspace.js";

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

export async function findDrift(workspace: Workspace, catalog: Catalog): Promise<Drift> {
  const warehouse = await workspace.warehouse();
  const { tables } = await warehouse.schema();
  const listed = groupBy(catalog.tables, ({ name }) => name.toLowerCase());
  const inOtherCase = tables.flatMap(({ name, columns }) => {
    const twin = findNamed(listed.get(name.toLowerCase()) ?? [], name);
    if (twin && twin.name !== name && mindsCase(warehouse.dialect, "table")) return name;
    const differs = (column: string): boolean => (findNamed(twin?.columns ?? [], column)?.name ?? column) !== column;
    return mindsCase(warehouse.dialect, "column")
      ? columns.filter((column) => differs(column.name)).map((column) => `${name}.${column.name}`)
      : [];
  });
  const onlyIn = (own: readonly TableSchema[], other: readonly TableSchema[]): string[] => {
    const twins = groupBy(other, ({ name }) => name.toLowerCase());
    return own.flatMap(({ name, columns }) => {
      const twin = findNamed(twins.get(name.toLowerCase()) ?? [], name);
      return twin
        ? columns.filter((column) => !findNamed(twin.columns, column.name)).map((column) => `${name}.${column.name}`)
        : name;
    });
  };
  const onlyInWarehouse = onlyIn(tables, catalog.tables);
  const missing = new Set(onlyInWarehouse);
  return {
    matched: tables.filter(({ name }) => !missing.has(name)).length,
    onlyInWarehouse,
    inOtherCase,
    onlyInCatalog: onlyIn(catalog.tables, tables),
  };
}

/** Undefined if there is none. */
export function describeDrift({ onlyInWarehouse, onlyInCatalog, inOtherCase }: Drift): string | undefined {
  const side = (label: string, names: readonly string[]): string[] => {
    const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
    return names.length > 0 ? [`${label}: ${names.slice(0, NAMES_SHOWN).join(", ")}${more}.`] : [];
  };
  return (
    [
      ...side("Only in the warehouse", onlyInWarehouse),
      ...side("Only in the catalog", onlyInCatalog),
      ...side("In another case in the catalog, which an agent cannot query", inOtherCase),
    ].join(" ") || undefined
  );
}
