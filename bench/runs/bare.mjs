// The floor: both queries of each question, one after another on one connection. Nothing is judged or stored.
import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";

const [file, suite] = process.argv.slice(2);
const connection = await (await DuckDBInstance.create(file, { access_mode: "READ_ONLY" })).connect();
let queries = 0;
for (const { sql, answer } of JSON.parse(readFileSync(suite, "utf8"))) {
  for (const query of [sql, answer]) {
    (await connection.runAndReadAll(query)).getRows();
    queries++;
  }
}
console.log(queries);
