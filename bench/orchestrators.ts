// Runs the generated Python under the real Airflow, Dagster and Prefect: against bad rows, and then against good ones.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Database from "better-sqlite3";
import { importCatalog } from "../src/app/catalog/fill-catalog.js";
import { scanChecks } from "../src/app/incidents/scan-checks.js";
import { initProject } from "../src/app/project/init.js";
import { withWorkspace } from "../src/app/project/workspace.js";
import { approve } from "../src/app/review/decide.js";
import { alwaysQuote, quoteText } from "../src/sql/quoting.js";
import { ODD } from "../test/support/incidents.js";

const NAME = "guard_night_log_o_clock";
const TOOLS = {
  airflow: {
    packages: ["apache-airflow", "apache-airflow-providers-sqlite"],
    first: ["-m", "airflow", "db", "migrate"],
    code: `import airflow
from airflow.dag_processing.dagbag import DagBag
bag = DagBag("dags")
assert not bag.import_errors, bag.import_errors
version, passed = airflow.__version__, bag.dags["${NAME}"].test().state == "success"`,
  },
  dagster: {
    packages: ["dagster", "sqlalchemy"],
    code: `import dagster
from asset_checks.${NAME} import ASSET, ${NAME}
table = dagster.asset(key=ASSET)(lambda: None)
result = dagster.materialize([table, ${NAME}], raise_on_error=False)
version, passed = dagster.__version__, result.get_asset_check_evaluations()[0].passed`,
  },
  prefect: {
    packages: ["prefect"],
    code: `import prefect
from flows.${NAME} import ${NAME}
version, passed = prefect.__version__, ${NAME}(return_state=True).is_completed()`,
  },
};

export async function run(_, { only }) {
  const dir = mkdtempSync(join(tmpdir(), "metamend-bench-"));
  const path = join(dir, "w.db");
  const [table, column] = [alwaysQuote(ODD.table), alwaysQuote(ODD.column)];
  const fill = (value) =>
    new Database(path)
      .exec(
        `CREATE TABLE IF NOT EXISTS ${table} (${column} TEXT); DELETE FROM ${table}; INSERT INTO ${table} VALUES (${quoteText(value)})`,
      )
      .close();
  fill("bad");
  const place = { dir, env: {}, actor: "bench" };
  await initProject(place, path);
  writeFileSync(
    join(dir, "c.json"),
    JSON.stringify({
      tables: [{ name: ODD.table, checks: [{ check: "accepted_values", column: ODD.column, values: [ODD.value] }] }],
    }),
  );
  const folder = await withWorkspace(place, async (workspace) => {
    await importCatalog(workspace, [join(dir, "c.json")]);
    await scanChecks(workspace, { stacks: Object.keys(TOOLS), option: "hold" });
    return join(dir, (await approve(workspace, (await workspace.proposals.open())[0].id)).proposal.repair.folder);
  });
  const env = {
    ...{ PATH: process.env.PATH, HOME: dir, DO_NOT_TRACK: "1", WAREHOUSE_URL: `sqlite:///${path}` },
    ...{
      AIRFLOW_CONN_WAREHOUSE: JSON.stringify({ conn_type: "sqlite", host: path }),
      AIRFLOW__CORE__LOAD_EXAMPLES: "false",
      AIRFLOW__CORE__DAGS_FOLDER: join(folder, "dags"),
    },
    ...{
      PREFECT_SERVER_ANALYTICS_ENABLED: "false",
      PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS: "180",
      DAGSTER_DISABLE_TELEMETRY: "1",
    },
  };
  const rows = [];
  for (const [name, { packages, first, code }] of Object.entries(TOOLS).filter(([own]) => (only ?? own) === own)) {
    const venv = resolve(".cache", name);
    execFileSync("python3", ["-m", "venv", venv]);
    execFileSync(join(venv, "bin/python"), ["-m", "pip", "install", "--quiet", ...packages], { stdio: "inherit" });
    const python = (...args) =>
      execFileSync(join(venv, "bin/python"), args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
    if (first) python(...first);
    const [bad, good] = ["bad", ODD.value].map((value) => {
      fill(value);
      return /^RESULT (\S+) (\w+)/m.exec(python("-c", `${code}\nprint("\\nRESULT", version, passed)`));
    });
    rows.push({
      tool: name,
      version: bad[1],
      "fails on bad rows": bad[2] === "False",
      "passes on good rows": good[2] === "True",
    });
  }
  console.table(rows);
  rmSync(dir, { recursive: true });
  if (rows.some((row) => Object.values(row).includes(false))) process.exitCode = 1;
}
