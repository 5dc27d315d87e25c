import { DuckDBInstance } from "@duckdb/node-api";

export const quote = (name) => `"${name.replaceAll('"', '""')}"`;
/** A changed key can make a recursive view or model endless. */
const PATIENCE = 3000;

/** A warehouse in memory, with no constraints, whose tables can be made again from the file's own as `original`. */
export async function openCopy(path, database) {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1", memory_limit: "1GB", temp_directory: "" });
  const connection = await instance.connect();
  const rows = async (sql) => {
    const timer = setTimeout(() => connection.interrupt(), PATIENCE);
    return (await connection.runAndReadAll(sql).finally(() => clearTimeout(timer))).getRowsJson();
  };
  await connection.run(`ATTACH '${path.replaceAll("'", "''")}' AS original (READ_ONLY);
    ATTACH ':memory:' AS ${quote(database)}; USE ${quote(database)}; COPY FROM DATABASE original TO ${quote(database)} (SCHEMA)`);
  const listed = await rows(`SELECT table_schema, table_name, any_value(table_type) = 'VIEW',
      list([column_name, data_type] ORDER BY ordinal_position)
    FROM information_schema.tables JOIN information_schema.columns USING (table_catalog, table_schema, table_name)
    WHERE table_catalog = 'original' GROUP BY 1, 2 ORDER BY 1, 2`);
  const relations = listed.map(([schema, name, isView, columns]) => ({
    ...{ name, isView, sql: `${quote(schema)}.${quote(name)}` },
    columns: columns.map(([column, type]) => ({ name: column, type })),
  }));
  const restore = ({ sql }, query = `FROM original.${sql}`) => rows(`CREATE OR REPLACE TABLE ${sql} AS ${query}`);
  // A table that a key points to can be replaced only after the one with the key.
  for (let left = relations.filter(({ isView }) => !isView); left.length > 0; ) {
    const refused = [];
    for (const table of left)
      await connection.run(`DROP TABLE ${table.sql}`).then(
        () => restore(table),
        () => refused.push(table),
      );
    if (refused.length === left.length) throw new Error(`${refused[0].name} could not be copied.`);
    left = refused;
  }
  const close = () => {
    connection.closeSync();
    instance.closeSync();
  };
  return { relations, rows, restore, close };
}
