import type { FileAdapter } from "../adapter.js";

export const sqlite: FileAdapter = {
  name: "sqlite",
  dialect: "sqlite",
  title: "a SQLite file",
  // A query blocks its process.
  queriesPerProcess: 1,
  recognises: (_, header) => header === "SQLite format 3\0",
  open: async ({ path }) => new (await import("./sqlite-engine.js")).SqliteEngine(path),
  async runScript(path, script) {
    const database = new (await import("better-sqlite3")).default(path);
    try {
      database.exec(script);
    } finally {
      database.close();
    }
  },
};
