import { z } from "zod";
import { groupBy } from "../core/collections.js";
import { tableName } from "../core/names.js";
import type { TableSchema } from "../core/schema.js";

const text = z.string();
const optional = z
  .string()
  .nullable()
  .transform((value) => value ?? "");
/** Schema, table, its kind and comment; column, its type and comment. In the columns' order. */
const columnRow = z.tuple([text, text, z.enum(["table", "view"]), optional, text, text, optional]);
/** Schema, table, the key's name, column; for a foreign key, the schema, table and column that it references. */
const keyRow = z.tuple([text, text, text, text, optional, optional, optional]);

/** Builds tables from the two lists that every engine's system catalog can give. */
export function tablesFromRows(defaultSchema: string | null, columns: unknown, keys: unknown): TableSchema[] {
  const nameOf = (schema: string, table: string): string =>
    tableName(schema === defaultSchema ? [table] : [schema, table]);
  const tables = groupBy(z.array(columnRow).parse(columns), ([schema, table]) => nameOf(schema, table));
  const keysOf = groupBy(z.array(keyRow).parse(keys), ([schema, table]) => nameOf(schema, table));
  return [...tables].map(([name, rows]) => {
    const [[, , kind, description]] = rows;
    const keyParts = keysOf.get(name) ?? [];
    const foreign = keyParts.filter(([, , , , schema, parent]) => tables.has(nameOf(schema, parent)));
    return {
      name,
      kind,
      description,
      columns: rows.map(([, , , , column, type, comment]) => ({ name: column, type, description: comment })),
      primaryKey: keyParts.filter(([, , , , , parent]) => parent === "").map(([, , , column]) => column),
      foreignKeys: [...groupBy(foreign, ([, , key]) => key).values()].map((parts) => ({
        columns: parts.map(([, , , column]) => column),
        table: nameOf(parts[0][4], parts[0][5]),
        references: parts.map(([, , , , , , column]) => column),
      })),
    };
  });
}
