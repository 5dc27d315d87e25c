// The catalog is bare, and the causes are model-labelled. VERBOSE=1 prints each disagreement. The referee cannot tell
// that a question is ambiguous, so it gives most of those to the agent.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inProject } from "./cli.js";
import { databasePath, readLines } from "./data.js";

export const needsData = true;

const FAULTS = ["catalog", "agent", "suite", "unknown"];

/** Diagnoses labelled wrong answers on a bare catalog, and compares the referee with the labels. */
export async function run(data) {
  const cases = readLines(join(data, "failure-causes.jsonl")).map((item, id) => ({ ...item, id }));
  const matrix = {};
  for (const db of new Set(cases.map(({ db_id }) => db_id))) {
    const own = cases.filter(({ db_id }) => db_id === db);
    const { results } = await inProject(async (metamend, dir) => {
      writeFileSync(
        join(dir, "suite.json"),
        JSON.stringify(own.map(({ id, question, expected_sql }) => ({ id, question, sql: expected_sql }))),
      );
      writeFileSync(join(dir, "answers.json"), JSON.stringify(own.map(({ id, sql }) => ({ id, sql }))));
      await metamend("init", "--warehouse", databasePath(data, own[0]));
      return metamend("run", "suite.json", "--answers", "answers.json");
    });
    own.forEach((item, i) => {
      const { diagnosis, verdict } = results[i];
      const [gap] = diagnosis?.gaps ?? [];
      item.gap = gap && `${gap.table}.${gap.column}`.toLowerCase();
      item.found = diagnosis?.fault ?? verdict;
      for (const row of [`${db}: ${item.fault}`, `all: ${item.fault}`]) {
        matrix[row] ??= Object.fromEntries([...FAULTS, "not failed"].map((fault) => [fault, 0]));
        matrix[row][diagnosis?.fault ?? "not failed"]++;
      }
      if (process.env.VERBOSE && (item.fault === "catalog" ? !item.targets.includes(item.gap) : item.gap)) {
        console.log(
          `${item.question}\n  expected ${item.expected_sql}\n  agent    ${item.sql}\n  label    ${item.fault}: ${item.why}\n  referee  ${item.found}: ${gap?.evidence.join(" ") ?? diagnosis?.reason}`,
        );
      }
    });
  }
  console.log("Rows are model-labelled causes, and columns the referee's.");
  console.table(Object.fromEntries(Object.entries(matrix).sort()));
  const [catalog, others] = [true, false].map((wanted) =>
    cases.filter(({ fault }) => (fault === "catalog") === wanted),
  );
  console.log(
    `First gap on a listed target: ${catalog.filter(({ targets, gap }) => targets.includes(gap)).length} of ${catalog.length}`,
  );
  console.log(`A gap opened for another cause: ${others.filter(({ gap }) => gap).length} of ${others.length}`);
}
