import { schemaFromRows } from "../schema-rows.js";
import type { WarehouseSchema } from "../warehouse.js";

type TextRows = (string | null)[][];

const SYSTEM = "('mysql', 'information_schema', 'performance_schema', 'sys')";
const inScope = (all: boolean): string => (all ? `TABLE_SCHEMA NOT IN ${SYSTEM}` : "TABLE_SCHEMA = DATABASE()");

/** Invisible columns that the server keeps for itself: a versioned table's period, and MySQL's generated primary key. */
const SERVERS_OWN = `EXTRA LIKE '%INVISIBLE%'
  AND (COALESCE(GENERATION_EXPRESSION, '') IN ('ROW START', 'ROW END') OR (COLUMN_NAME = 'my_row_id' AND COLUMN_KEY = 'PRI'))`;

/** `others`: read other databases' tables too. */
export async function readSchema(ask: (sql: string) => Promise<TextRows>, others: boolean): Promise<WarehouseSchema> {
  const database = (await ask("SELECT DATABASE()"))[0]?.[0];
  const where = `WHERE ${inScope(others || database === null)}`;
  const tables = await ask(
    `SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, TABLE_COMMENT FROM information_schema.TABLES ${where}`,
  );
  const columns = await ask(`
      SELECT TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, COLUMN_TYPE, COLUMN_COMMENT FROM information_schema.COLUMNS ${where}
      AND NOT (${SERVERS_OWN})
      ORDER BY TABLE_SCHEMA, BINARY TABLE_NAME, ORDINAL_POSITION`);
  const keys = await ask(`
      SELECT TABLE_SCHEMA, TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME,
        REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME
      FROM information_schema.KEY_COLUMN_USAGE ${where} AND (CONSTRAINT_NAME = 'PRIMARY' OR REFERENCED_TABLE_NAME IS NOT NULL)
      ORDER BY CONSTRAINT_NAME, ORDINAL_POSITION`);
  // Joined here: on the server, information_schema compares table names in any case.
  const about = new Map(tables.map(([schema, table, ...rest]) => [`${schema}\0${table}`, rest]));
  const rows = columns.map(([schema, table, ...column]) => {
    const [type, comment] = about.get(`${schema}\0${table}`) ?? [];
    return [schema, table, ...(type === "VIEW" ? ["view", ""] : ["table", comment ?? ""]), ...column];
  });
  const definitions: TextRows = [];
  for (const sql of [
    `SELECT 'view', TABLE_SCHEMA, TABLE_NAME, '', VIEW_DEFINITION FROM information_schema.VIEWS ${where}`,
    `SELECT 'generated', TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, GENERATION_EXPRESSION
     FROM information_schema.COLUMNS ${where} AND GENERATION_EXPRESSION NOT IN ('', 'ROW START', 'ROW END')`,
    `SELECT 'invisible', TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, ''
     FROM information_schema.COLUMNS ${where} AND EXTRA LIKE '%INVISIBLE%' AND NOT (${SERVERS_OWN})`,
    `SELECT 'routine', '', '', COALESCE(ROUTINE_DEFINITION, ''), ROUTINE_NAME
     FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA NOT IN ${SYSTEM}`,
  ])
    for (const row of await ask(sql)) definitions.push(row);
  const rowEnds = await ask(`
    SELECT TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME FROM information_schema.COLUMNS ${where} AND GENERATION_EXPRESSION = 'ROW END'`);
  return schemaFromRows(database || null, rows, withoutRowEnd(keys, tables, rowEnds), definitions);
}

/** MariaDB adds the end of a row's life to each key of a versioned table. Queries see only the rows that have not ended. */
function withoutRowEnd(keys: TextRows, tables: TextRows, declared: TextRows): TextRows {
  const ends = new Map([
    ...tables
      .filter(([, , type]) => type === "SYSTEM VERSIONED")
      .map(([schema, table]) => [`${schema}\0${table}`, "row_end"] as const),
    ...declared.map(([schema, table, column]) => [`${schema}\0${table}`, column] as const),
  ]);
  return keys.filter(([schema, table, , column]) => ends.get(`${schema}\0${table}`) !== column);
}
