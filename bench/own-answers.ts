// Each database is loaded into a throwaway server: Defog's into Postgres, and Spider's into MariaDB. An answer is
// unjudged if it has no rows or cuts a tie, and MariaDB does not always cut a tie the same way twice.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import mysql from "mysql2";
import { readSuite } from "../src/suites/read-suite.js";
import { MARIADB, POSTGRES, startMariaDb, startPostgres } from "../test/support/databases.js";
import { inProject } from "./cli.js";

export const needsData = true;

const DEFOG_SUITES = ["questions_gen_postgres.csv", "instruct_basic_postgres.csv", "instruct_advanced_postgres.csv"];

/** Submits each accepted query of each question as that question's answer. */
async function submit(url, suite, db) {
  const { questions } = await readSuite(suite, { db, maxQuestions: 1e6, maxMegabytes: 50 });
  return inProject(async (metamend, dir) => {
    await metamend("init", "--warehouse", url);
    const results = [];
    for (let round = 0; questions.some(({ sql }) => sql[round]); round++) {
      const answers = questions
        .filter(({ sql }) => sql[round])
        .map(({ id, sql }) => JSON.stringify({ id, sql: sql[round] }));
      writeFileSync(join(dir, "answers.jsonl"), answers.join("\n"));
      const run = await metamend("run", suite, "--db", db, "--answers", "answers.jsonl");
      results.push(...run.results.map((result) => ({ ...result, db })));
    }
    return { questions: questions.length, results };
  });
}

async function defog(data, server) {
  const runs = [];
  for (const db of readdirSync(join(data, "defog/defog_data"))) {
    const url = await server.create(db, readFileSync(join(data, `defog/defog_data/${db}/${db}.sql`), "utf8"));
    for (const suite of DEFOG_SUITES.map((name) => join(data, "defog/data", name))) {
      if (parse(readFileSync(suite), { columns: true }).some((row) => row.db_name === db))
        runs.push(await submit(url, suite, db));
    }
  }
  return runs;
}

async function spider(data, server) {
  const root = join(data, "spider/mysql");
  const runs = [];
  for (const db of readdirSync(root).filter((name) => !name.includes("."))) {
    const inserts = readdirSync(join(root, db, "data")).flatMap((file) => {
      const [columns, ...rows] = parse(readFileSync(join(root, db, "data", file)));
      const values = rows.map((row) => row.map((cell) => (cell === "NULL" ? null : cell)));
      return rows.length > 0
        ? mysql.format("INSERT INTO ?? (??) VALUES ?;", [file.replace(".csv", ""), columns, values])
        : [];
    });
    const script = `SET foreign_key_checks = 0, sql_mode = ''; ${readFileSync(join(root, db, "schema.sql"), "utf8")} ${inserts.join("\n")}`;
    runs.push(await submit(await server.create(db, script), join(root, "test_queries.csv"), db));
  }
  return runs;
}

export async function run(data) {
  const sets = {
    "Defog on Postgres": [POSTGRES, startPostgres, defog],
    // Spider's queries spell table names in any case.
    "Spider on MariaDB": [MARIADB, () => startMariaDb({ flags: ["--lower-case-table-names=1"] }), spider],
  };
  const rows = {};
  for (const [name, [needed, start, load]] of Object.entries(sets)) {
    if (!needed.path) throw new Error(needed.howToGet);
    const server = await start();
    const runs = await load(data, server).finally(() => server.stop());
    const results = runs.flatMap((each) => each.results);
    const empty = results.filter(({ verdict, reason }) => verdict === "unjudged" && reason.includes("no rows"));
    const others = results.filter((result) => result.verdict !== "pass" && !empty.includes(result));
    for (const { db, id, verdict, reason } of others) console.log(`${name}, ${db} ${id}: ${verdict}. ${reason}`);
    const count = (verdict) => results.filter((result) => result.verdict === verdict).length;
    rows[name] = {
      questions: runs.reduce((sum, each) => sum + each.questions, 0),
      queries: results.length,
      pass: count("pass"),
      fail: count("fail"),
      "unjudged: no rows": empty.length,
      "unjudged: other": count("unjudged") - empty.length,
      error: count("error"),
    };
  }
  console.table(rows);
}
