import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { program } from "./programs.js";

export const DBT = program("dbt", [resolve(".cache/dbt/bin")], "Run scripts/install-dbt.sh");

export const DBT_PROJECT = {
  "dbt_project.yml": "name: sky\nprofile: sky\nversion: 1.0.0\nflags: { send_anonymous_usage_stats: false }\n",
  "profiles.yml": "sky: { target: dev, outputs: { dev: { type: duckdb, path: sky.duckdb } } }\n",
};

/** The real dbt, with its telemetry off. `results` reads each node's status. */
export function dbt(dir, ...args) {
  const env = { PATH: process.env.PATH, HOME: dir, DO_NOT_TRACK: "1", DBT_SEND_ANONYMOUS_USAGE_STATS: "false" };
  const results = () => JSON.parse(readFileSync(join(dir, "target", "run_results.json"), "utf8")).results;
  return new Promise((done) =>
    execFile(DBT.path, ["--no-use-colors", ...args], { cwd: dir, env }, (error, out) =>
      done({ code: error?.code ?? 0, out, results }),
    ),
  );
}
