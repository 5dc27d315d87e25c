// promptfoo uses its echo provider, and runs and compares both queries in this assertion.
// promptfoo's custom assertion: runs both queries on one shared database, and compares their rows.
import { DuckDBInstance } from "@duckdb/node-api";

const instance = DuckDBInstance.fromCache("shop.duckdb", { access_mode: "READ_ONLY" });

export default async function sameRows(answer, { vars }) {
  const connection = await (await instance).connect();
  const rows = async (sql) => {
    const all = (await connection.runAndReadAll(sql)).getRowsJson();
    return JSON.stringify(all.map((row) => row.map(String).sort()).sort());
  };
  try {
    return (await rows(vars.sql)) === (await rows(answer));
  } finally {
    connection.closeSync();
  }
}
