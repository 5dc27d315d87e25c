import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "../../src/warehouse/run-script.js";
import { inProject } from "../cli.js";
import { BIN, expectThat, measure, round, verdict } from "../runs/measure.js";

const ROWS = 1_000_000;
const AIM_MEGABYTES = 1000;

/** A key, a text and a time that never repeat, a text that does, an amount in cents and a float with gaps. */
const TABLE = `
  CREATE TABLE payments AS SELECT
    range AS id,
    'PAY-' || upper(left(md5(range::VARCHAR), 16)) AS reference,
    ['card', 'bank transfer', 'voucher', 'direct debit'][1 + (hash(range) % 4)::INTEGER] AS method,
    TIMESTAMP '2024-01-01' + INTERVAL (range * 37) SECOND AS paid_at,
    (100 + hash(range + 1) % 500000)::INTEGER AS amount,
    CASE WHEN range % 20 > 0 THEN (hash(range + 2) % 1000000007) / 1000000007 END AS risk
  FROM range(${ROWS})`;

const select = (amount, rest) =>
  `SELECT id, reference, method, paid_at, CAST(${amount} AS DECIMAL(12, 2)) AS amount, risk FROM payments ${rest}`;

const CASES = {
  unsorted: ["List every payment, with its amount in dollars.", ""],
  sorted: ["List every payment, with its amount in dollars, sorted by its reference.", "ORDER BY reference"],
};

/** So that a slow machine does all the work too. */
const LIMITS = `limits: { queryRows: ${ROWS}, querySeconds: 900, probeSeconds: 900, diagnosisSeconds: 3600 }`;

/** One whole `run`, in which the answer leaves the amount in cents and the referee proves that by an experiment. */
async function wrongAnswer(dir, [question, rest]) {
  writeFileSync(join(dir, "suite.jsonl"), JSON.stringify({ id: "q", question, sql: select("amount / 100", rest) }));
  writeFileSync(join(dir, "answers.jsonl"), JSON.stringify({ id: "q", sql: select("amount", rest) }));
  const command = [process.execPath, BIN, "run", "suite.jsonl", "--answers", "answers.jsonl", "--json"];
  const { seconds, megabytes, output, errors } = await measure(command, { cwd: dir });
  const [attempt] = JSON.parse(output).results?.[0].attempts ?? [];
  const isProven = attempt?.diagnosis?.gaps.some(({ rule, confirmed }) => rule === "undocumented-unit" && confirmed);
  expectThat(isProven && attempt.difference.changed === ROWS, errors + output.slice(0, 2000));
  return { seconds: round(seconds, 1), megabytes: Math.round(megabytes) };
}

export function run(_, { only }) {
  return inProject(async (metamend, dir) => {
    await runScript("duckdb", join(dir, "payments.duckdb"), TABLE);
    await metamend("init", "--warehouse", "payments.duckdb");
    writeFileSync(join(dir, "metamend.yaml"), `\n${LIMITS}\n`, { flag: "a" });
    console.log("A wrong result of 1,000,000 rows and 6 columns. Memory is the sum of each process's peak.");
    for (const name of only ? [only] : Object.keys(CASES)) {
      const { seconds, megabytes } = await wrongAnswer(dir, CASES[name]);
      verdict(name, `${megabytes} MB, in ${seconds} s`, megabytes <= AIM_MEGABYTES, `${AIM_MEGABYTES} MB`);
    }
  });
}
