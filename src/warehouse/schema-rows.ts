import { z } from "zod";
import { groupBy } from "../core/collections.js";
import { tableName } from "../core/names.js";
import type { TableSchema } from "../core/schema.js";
import type { WarehouseSchema } from "./warehouse.js";

const text = z.string();
const optional = text.nullable().transform((value) => value ?? "");
/** Schema, table, its kind and comment; column, its type and comment. In the columns' order. */
const columnRow = z.tuple([text, text, z.enum(["table", "view"]), optional, text, text, optional]);
/** Schema, table, the key's name, column; for a foreign key, the schema, table and column that it references. */
const keyRow = z.tuple([text, text, text, text, optional, optional, optional]);
const defined = z.enum(["view", "generated", "field", "routine", "invisible"]);
/** What is defined; its schema, table and column (a routine's body), where it has them; the SQL, the field or the routine's name. */
const definitionRow = z.tuple([defined, text, text, text, optional]);

type NameOf = (schema: string, table: string) => string;

/** Builds a schema from the three lists that an engine's system catalog can give. */
export function schemaFromRows(
  defaultSchema: string | null,
  columns: unknown,
  keys: unknown,
  definitions: unknown,
): WarehouseSchema {
  const nameOf: NameOf = (schema, table) => tableName(schema === defaultSchema ? [table] : [schema, table]);
  const all = z.array(definitionRow).parse(definitions);
  const of = (wanted: string) =>
    all
      .filter(([kind]) => kind === wanted)
      .map(([, schema, table, column, value]) => ({ table: nameOf(schema, table), column, value }));
  return {
    views: of("view").map(({ table, value }) => ({ name: table, sql: value })),
    generated: of("generated").map(({ value, ...place }) => ({ ...place, sql: value })),
    fields: of("field").map(({ value, ...place }) => ({ ...place, field: value })),
    routines: of("routine").map(({ value }) => value),
    routineBodies: of("routine").map(({ value, column }) => ({ name: value, sql: column })),
    partlyInvisible: of("invisible").map(({ table }) => table),
    tables: tablesFromRows(nameOf, columns, keys),
    defaultSchema,
    notes: [],
  };
}

function tablesFromRows(nameOf: NameOf, columns: unknown, keys: unknown): TableSchema[] {
  const tables = groupBy(z.array(columnRow).parse(columns), ([schema, table]) => nameOf(schema, table));
  const keysOf = groupBy(z.array(keyRow).parse(keys), ([schema, table]) => nameOf(schema, table));
  // A key may spell a column in another case than its table does.
  const has = (table: string, column: string): boolean =>
    tables.get(table)?.some(([, , , , own]) => own.toLowerCase() === column.toLowerCase()) ?? false;
  return [...tables].map(([name, rows]) => {
    const [[, , kind, description]] = rows;
    // Part of a key is no key, so one that names a column that cannot be read is left out whole.
    const keyParts = [...groupBy(keysOf.get(name) ?? [], ([, , key, , , parent]) => `${key}\0${parent}`).values()]
      .filter((parts) =>
        parts.every(
          ([, , , column, schema, parent, referenced]) =>
            has(name, column) && (parent === "" || has(nameOf(schema, parent), referenced)),
        ),
      )
      .flat();
    const foreign = keyParts.filter(([, , , , , parent]) => parent !== "");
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
