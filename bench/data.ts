import { readFileSync } from "node:fs";
import { join } from "node:path";

export function databasePath(data, { set, db_id }) {
  return join(data, set, set === "bird" ? "dev_databases" : "database", db_id, `${db_id}.sqlite`);
}

export function readLines(path) {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
