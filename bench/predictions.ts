import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { groupBy } from "../src/core/collections.js";
import { inProject } from "./cli.js";
import { databasePath, readLines } from "./data.js";

export const needsData = true;

const CLASSES = ["extra columns", "column order", "duplicates", "row order", "ties", "tolerance", "empty", "unclassed"];

/**
 * The class of a disagreement, worked out from the two raw results and never from the judge's own words.
 * Only a tie rests on the judge's verdict, and then the expected query must have ORDER BY or LIMIT.
 */
function classOf(db, expectedSql, { sql, label }, { verdict, diagnosis }) {
  const rowsOf = (query) =>
    db
      .prepare(
        query
          .replace(/"([^"]*)"/g, (all, text) =>
            db.names.has(text.toLowerCase()) ? all : `'${text.replaceAll("'", "''")}'`,
          )
          .replace(/;\s*$/, ""),
      )
      .raw()
      .all();
  let expected, actual;
  try {
    [expected, actual] = [expectedSql, sql].map(rowsOf);
  } catch {
    return "unclassed";
  }
  const bag = (rows, cell = String) => rows.map((row) => JSON.stringify(row.map(cell).sort())).sort();
  const same = (a, b) => [...a].join() === [...b].join();
  if (verdict === "unjudged") {
    if (expected.length + actual.length === 0) return "empty";
    return diagnosis?.cause === "cut-tie" && /\blimit\b/i.test(expectedSql) ? "ties" : "unclassed";
  }
  const sameRows = same(bag(expected), bag(actual));
  const sorted = /\border by\b/i.test(expectedSql);
  if (label === "right") {
    if (sameRows) return sorted ? "row order" : "unclassed";
    return same(new Set(bag(expected)), new Set(bag(actual))) ? "duplicates" : "unclassed";
  }
  if (actual[0].length > expected[0].length) return "extra columns";
  const inPlace = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  if (sameRows)
    return sorted && (db.set === "spider" || same(inPlace(expected), inPlace(actual))) ? "ties" : "column order";
  const coarse = (cell) => (typeof cell === "number" ? cell.toPrecision(3) : String(cell));
  return same(bag(expected, coarse), bag(actual, coarse)) ? "tolerance" : "unclassed";
}

/** Judges and diagnoses every published prediction, and classes each disagreement with its computed label. */
export async function run(data) {
  const table = {};
  const faults = {};
  for (const set of ["bird", "spider"]) {
    const questions = new Map(
      JSON.parse(readFileSync(join(data, set, "dev.json"), "utf8")).map((item) => [item.question_id, item]),
    );
    const counts = { predictions: 0, agree: 0, ...Object.fromEntries(CLASSES.map((name) => [name, 0])) };
    for (const [db_id, own] of groupBy(readLines(join(data, set, "predictions.jsonl")), (item) => item.db_id)) {
      const path = databasePath(data, { set, db_id });
      const suite = own.map(({ id }, i) => ({
        id: i,
        question: questions.get(id).question,
        sql: questions.get(id).SQL ?? questions.get(id).query,
      }));
      const { results } = await inProject(async (metamend, dir) => {
        writeFileSync(join(dir, "suite.json"), JSON.stringify(suite));
        writeFileSync(
          join(dir, "answers.json"),
          JSON.stringify(own.map(({ sql }, id) => ({ id, sql: sql?.trim() || null }))),
        );
        await metamend("init", "--warehouse", path);
        return metamend("run", "suite.json", "--answers", "answers.json");
      });
      const db = Object.assign(new Database(path, { readonly: true }), { set });
      const names = db.prepare("SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c").raw().all();
      db.names = new Set(names.flat().map((name) => name.toLowerCase()));
      own.forEach((item, i) => {
        const { verdict, reason, diagnosis } = results[i];
        const outcome =
          verdict === (item.label === "right" ? "pass" : "fail")
            ? "agree"
            : classOf(db, suite[i].sql, item, results[i]);
        counts.predictions++;
        counts[outcome]++;
        if (verdict === "fail") faults[diagnosis.fault] = (faults[diagnosis.fault] ?? 0) + 1;
        if (process.env.VERBOSE && (outcome === "unclassed" || diagnosis?.gaps.length > 0)) {
          const found = diagnosis?.gaps[0]
            ? `${diagnosis.gaps[0].rule} ${diagnosis.gaps[0].confirmed}: ${diagnosis.reason}`
            : reason;
          console.log(
            [outcome, item.label, verdict, found, suite[i].question, suite[i].sql, item.sql]
              .join(" | ")
              .replace(/\s+/g, " "),
          );
        }
      });
      db.close();
    }
    table[set] = counts;
  }
  console.table(table);
  console.log("The referee's faults for the failures:", faults);
}
