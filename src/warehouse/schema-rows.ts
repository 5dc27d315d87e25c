import { z } from "zod";
import { groupBy } from "../core/collections.js";
import { tableName } from "../core/names.js";
import type { TableSchema } from "../core/schema.js";
import type { WarehouseSchema } from "./warehouse.js";

const text = z.string();
const optional = text.nullable().transform((value) => value ?? "");
type Optional = string | null;
/** Schema, table, its kind and comment; column, its type and comment. In the columns' order. */
type ColumnRow = readonly [string, string, TableSchema["kind"], Optional, string, string, Optional];
/** There may be a million, so they are checked where they are, and not copied. */
const columnRows = z.custom<ColumnRow[]>((rows) => Array.isArray(rows) && rows.every(isColumnRow));
/** Schema, table, the key's name, column; for a foreign key, the schema, table and column that it references. */
const keyRow = z.tuple([text, text, text, text, optional, optional, optional]);
const defined = z.enum(["view", "generated", "field", "routine", "invisible"]);
/** What is defined; its schema, table and column (a routine's body), where it has them; the SQL, the field or the routine's name. */
const definitionRow = z.tuple([defined, text, text, text, optional]);

function isColumnRow(row: unknown): boolean {
  if (!Array.isArray(row) || row.length < 7 || (row[2] !== "table" && row[2] !== "view")) return false;
  return row.every((cell, i) => typeof cell === "string" || (cell === null && (i === 3 || i >= 6)));
}

type NameOf = (schema: string, table: string) => string;

/** Builds a schema from the three lists that an engine's system catalog can give. */
export function schemaFromRows(
  defaultSchema: string | null,
  columns: unknown,
  keys: unknown,
  definitions: unknown,
): WarehouseSchema {
  let last = { schema: "", table: "", name: "" };
  // A table's rows come together.
  const nameOf: NameOf = (schema, table) => {
    if (schema !== last.schema || table !== last.table)
      last = { schema, table, name: tableName(schema === defaultSchema ? [table] : [schema, table]) };
    return last.name;
  };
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
  const tables = groupBy(columnRows.parse(columns), (row) => nameOf(row[0], row[1]));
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
      description: description ?? "",
      columns: rows.map((row) => ({ name: row[4], type: row[5], description: row[6] ?? "" })),
      primaryKey: keyParts.filter(([, , , , , parent]) => parent === "").map(([, , , column]) => column),
      foreignKeys: [...groupBy(foreign, ([, , key]) => key).values()].map((parts) => ({
        columns: parts.map(([, , , column]) => column),
        table: nameOf(parts[0][4], parts[0][5]),
        references: parts.map(([, , , , , , column]) => column),
      })),
    };
  });
}
