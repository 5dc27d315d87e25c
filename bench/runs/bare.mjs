// The floor: both queries of each question, one after another on one connection. Nothing is judged or stored.
import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";

const connection = await (await DuckDBInstance.create("shop.duckdb", { access_mode: "READ_ONLY" })).connect();
let queries = 0;
for (const { sql, answer } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  for (const query of [sql, answer]) {
    (await connection.runAndReadAll(query)).getRows();
    queries++;
  }
}
console.log(queries);
