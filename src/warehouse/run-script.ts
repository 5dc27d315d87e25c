/** Builds or changes a database file of Metamend's own, such as a sample. Never given a user's file. */
export async function runScript(engine: "duckdb" | "sqlite", path: string, script: string): Promise<void> {
  if (engine === "sqlite") {
    const { default: Database } = await import("better-sqlite3");
    const database = new Database(path);
    try {
      database.exec(script);
    } finally {
      database.close();
    }
    return;
  }
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  try {
    await connection.run(script);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
