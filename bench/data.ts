// Under --data DIR:
//   bird/             dev.json, dev_databases/superhero/, descriptions_only/, and answers-gpt-3.5.jsonl, which is the run
//                     without hints as lines of {"id", "sql"}
//   spider/           dev.json, test_queries.csv, mysql/ (14 databases as DDL and CSV) and database/ (SQLite files)
//   defog/            defog_data/ (7 Postgres dumps with their metadata) and data/ (the questions)
//   ossie/            osi-schema.json, tpcds_semantic_model.yaml and flights.yaml, from Ossie's commit 88e0011
//   dbt-jaffle-shop/  manifest.json, catalog.json and jaffle_shop.duckdb
//   datahub/          showcase-ecommerce/, mce_files/, glossary/, and showcase-downstream.json, computed from the first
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
