/** A table, or one of its columns. */
export interface Target {
  readonly table: string;
  readonly column: string | null;
}

export function targetName({ table, column }: Target): string {
  return column === null ? table : `${table}.${column}`;
}

/** A table's one name: `orders` in the default schema, else `sales.orders`. A part with a dot in it is quoted. */
export function tableName(path: readonly string[]): string {
  return path.map((part) => (/[."]/.test(part) ? `"${part.replaceAll('"', '""')}"` : part)).join(".");
}

/** The reverse of {@link tableName}. */
export function tablePath(name: string): string[] {
  if (!name.includes('"')) return name.split(".").filter(Boolean);
  return [...name.matchAll(/"((?:[^"]|"")*)"|[^.]+/g)].map((part) => part[1]?.replaceAll('""', '"') ?? part[0]);
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The exact name if there is one, else the name in any case. */
export function findNamed<T extends { readonly name: string }>(items: readonly T[], name: string): T | undefined {
  return items.find((item) => item.name === name) ?? items.find((item) => sameName(item.name, name));
}

/** Like {@link findNamed}, but either side may leave out its schema, as long as only one table fits. */
export function findTable<T extends { readonly name: string }>(tables: readonly T[], name: string): T | undefined {
  const exact = findNamed(tables, name);
  if (exact) return exact;
  const wanted = tablePath(name).reverse();
  const fits = tables.filter((table) =>
    tablePath(table.name)
      .reverse()
      .every((part, i) => sameName(part, wanted[i] ?? part)),
  );
  return fits.length === 1 ? fits[0] : undefined;
}

/** For a file with no header. `place` counts from 0. */
export function unnamedColumn(place: number): string {
  return `column_${place + 1}`;
}

export function isUnnamedColumn(name: string): boolean {
  return /^column_\d+$/.test(name);
}
