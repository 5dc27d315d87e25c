// Runs 1,000 questions through the API on Postgres, with a fake model and four calls at a time in each worker. It times
// from the request to the job's end, with workers that have just started, and checks that no question is asked twice.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { apiClient } from "../../test/support/api.js";
import { cli } from "../../test/support/cli.js";
import { PASSWORD, startPostgres } from "../../test/support/databases.js";
import { BIN, expectThat, median, round, verdict } from "./measure.js";
import { inShop, questions, withFakeModel } from "./workload.js";

const [SIZE, CONCURRENCY] = [1000, 4];

async function launch(cwd, env, ...args) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  await new Promise((resolve, reject) => {
    child.once("exit", () => reject(new Error(log)));
    child.stderr.on("data", (text) => {
      log = (log + text).slice(-4000);
      if (/(worker|server) started/.test(log)) resolve();
    });
  });
  return { url: /"url":"([^"]+)"/.exec(log)?.[1], stop: () => child.kill() && once(child, "exit") };
}

export async function run() {
  for (const latency of [500, 200]) await compare(latency);
}

async function compare(latency) {
  const [all, postgres] = [questions(SIZE), await startPostgres()];
  const url = postgres.url("postgres", `postgres:${encodeURIComponent(PASSWORD)}`);
  const times = { 1: [], 4: [] };
  await inShop((_, cwd) =>
    withFakeModel(all, latency, async (model, seen) => {
      const env = { ...model, PATH: process.env.PATH, METAMEND_DATABASE_URL: url, METAMEND_SECRET_KEY: "k".repeat(32) };
      appendFileSync(join(cwd, "metamend.yaml"), `model: openai:fake\nconcurrency: ${CONCURRENCY}\n`);
      await cli(cwd, env).json("state", "move");
      const { value: token } = await cli(cwd, env).json("tokens", "create", "bench", "--scope", "run");
      const server = await launch(cwd, env, "serve", "--port", "0", "--no-worker");
      const { call, finish } = apiClient(server.url, token.secret);
      await call("/suites", { name: "All", questions: all.map(({ answer, ...question }) => question) });
      // One worker's time hardly varies.
      for (const size of [4, 1, 4, 4]) {
        const workers = await Promise.all(Array.from({ length: size }, () => launch(cwd, env, "worker")));
        Object.assign(seen, { asked: [], mostOpen: 0 });
        const started = performance.now();
        const job = await finish(await call("/runs", { suite: "All" }));
        times[size].push((performance.now() - started) / 1000);
        const { summary } = (await call(`/runs/${job.run}`)).body;
        await Promise.all(workers.map(({ stop }) => stop()));
        expectThat(
          summary?.pass === SIZE && seen.asked.length === SIZE && seen.mostOpen === size * CONCURRENCY,
          `${summary?.pass} passes, ${seen.asked.length} calls, ${seen.mostOpen} at once`,
        );
      }
      await server.stop();
    }),
  ).finally(postgres.stop);
  console.log(
    `${SIZE} questions, a fake model of ${latency} ms, ${CONCURRENCY} calls at a time in each worker, from the request to the job's end.`,
  );
  for (const [size, taken] of Object.entries(times))
    console.log(
      `${size} at work: ${taken.map((seconds) => round(seconds)).join(", ")} s. The ideal is ${(SIZE * latency) / 1000 / CONCURRENCY / size} s.`,
    );
  const ratio = median(times[1]) / median(times[4]);
  verdict("four workers against one", round(ratio), ratio >= 3.2, "at least 3.2");
}
