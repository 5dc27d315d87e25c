// Starts the real server with 1,000 and with 100,000 stored attempts, and takes the median of 60 requests for each
// page. The first view of a run from the command line indexes it, and is not timed. Comparing two runs reads until it
// has a page of differences, so it grows with runs that have none. Then 20 users run the sample while the operator's
// query runs away until its deadline.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { withWorkspace } from "../src/app/project/workspace.js";
import { chunks } from "../src/core/collections.js";
import { RunIndex } from "../src/runs/stored/run-index.js";
import { idIn, WebUser } from "../test/support/web-user.js";
import { inProject } from "./cli.js";

const BIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const SIZES = [1000, 100_000];
const RUNS = 10;
const SAMPLES = 60;
const USERS = 20;
const RUNAWAY = "SELECT COUNT(*) FROM range(1000000) a, range(1000000) b WHERE hash(a.range + b.range) = 7";

const quantile = (times, share) =>
  Number(times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)].toFixed(1));

async function timed(user, path) {
  const started = performance.now();
  const { status } = await user.send(path);
  if (status !== 200) throw new Error(`${path} answered ${status}.`);
  return performance.now() - started;
}

/** The real `serve`, with its worker, on the sample. */
function serving(prepare, work) {
  return inProject(async (metamend, dir) => {
    await metamend("demo");
    const prepared = await withWorkspace({ dir, env: {}, actor: "bench" }, prepare);
    const server = spawn(process.execPath, [BIN, "-C", dir, "--json", "serve", "--port", "0"], {
      env: { ...process.env, GEMINI_API_KEY: "", METAMEND_LOG_LEVEL: "error" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    try {
      const { url, link } = JSON.parse((await once(server.stdout, "data"))[0]);
      const operator = new WebUser(url);
      await operator.submit(new URL(link).pathname);
      return await work(operator, prepared);
    } finally {
      server.kill();
      await once(server, "exit");
    }
  });
}

/** Ten runs that share the attempts, which are copies of the sample's. One question in twenty changes its verdict in each run. */
const storeAttempts =
  (size) =>
  async ({ runs, store }) => {
    const { id, createdAt, status, note, ...plan } = await runs.record();
    const { results } = await runs.load();
    const asked = await runs.questions(id);
    const questions = Array.from({ length: size / RUNS }, (_, i) => ({
      ...asked[i % asked.length],
      id: `q${i}`,
      question: `${asked[i % asked.length].question} ${i}`,
    }));
    const ids = [];
    for (let run = 0; run < RUNS; run++) {
      const run_id = await runs.start(plan, questions);
      const rows = questions.map((question, i) => {
        const [attempt] = results[i % 20 === run ? 0 : i % asked.length].attempts;
        return {
          workspace_id: store.workspaceId,
          run_id,
          question_id: question.id,
          repeat: 0,
          verdict: attempt.verdict,
          body: JSON.stringify(attempt),
        };
      });
      for (const part of chunks(rows, 500)) await store.db.insertInto("attempts").values(part).execute();
      await runs.setStatus(run_id, "finished", null);
      // As the worker does at the end of each run.
      await new RunIndex(store).overview(await runs.record(run_id));
      ids.push(run_id);
    }
    return ids;
  };

async function pagesOf(user, [run, other]) {
  return {
    overview: "/",
    runs: "/runs",
    "a run": `/runs/${run}`,
    "a run, filtered": `/runs/${run}?verdict=fail&fault=catalog`,
    "two runs compared": `/runs/${run}/compare?with=${other}`,
    "a question": `/runs/${run}/question?id=q6`,
    queue: "/review",
    "a proposal": `/review/${idIn(await user.get("/review"), "p")}`,
    catalog: "/catalog",
  };
}

function bySize() {
  return serving(storeAttempts(SIZES[0]), (small, smallRuns) =>
    serving(storeAttempts(SIZES[1]), async (large, largeRuns) => {
      const pages = [await pagesOf(small, smallRuns), await pagesOf(large, largeRuns)];
      const rows = {};
      for (const name of Object.keys(pages[0])) {
        const times = [[], []];
        for (let i = 0; i < SAMPLES; i++)
          for (const [side, user] of [small, large].entries()) times[side].push(await timed(user, pages[side][name]));
        const [few, many] = times.map((own) => quantile(own, 0.5));
        rows[name] = { "1,000 attempts": few, "100,000 attempts": many, ratio: Number((many / few).toFixed(2)) };
      }
      return rows;
    }),
  );
}

function underLoad() {
  return serving(storeAttempts(SIZES[0]), async (operator, runs) => {
    const paths = Object.values(await pagesOf(operator, runs));
    const users = await Promise.all(
      Array.from({ length: USERS }, async (_, i) => {
        const user = await new WebUser(operator.url).signUp(`user${i}@example.com`);
        await user.submit("/account/sample");
        return user;
      }),
    );
    const browse = async (goesOn) => {
      const times = [];
      while (goesOn(times)) {
        times.push(await timed(operator, paths[times.length % paths.length]));
        await sleep(50);
      }
      return {
        pages: times.length,
        median: quantile(times, 0.5),
        "95th percentile": quantile(times, 0.95),
        slowest: quantile(times, 1),
      };
    };
    const idle = await browse((times) => times.length < 100);
    const runaway = await operator.submit("/suites", {
      file: new File([JSON.stringify([{ question: "How many?", sql: RUNAWAY }])], "runaway.json"),
    });
    const start = async (user, suite) => user.follow(await user.post(`${suite}/run`));
    const started = performance.now();
    let ended;
    const all = Promise.all([
      start(operator, runaway.path),
      ...users.map(async (user) => start(user, `/suites/${idIn(await user.get("/suites"), "s")}`)),
    ]).finally(() => (ended = performance.now()));
    const loaded = await browse(() => !ended);
    const [stopped, ...others] = await all;
    const right = others.filter(({ text }) => text.includes("10 of 33 passed")).length;
    console.log(
      `${right} of ${USERS} runs ended with the sample's score, within ${Math.round((ended - started) / 1000)} s. The runaway query was stopped: ${stopped.text.includes("limits.querySeconds")}.`,
    );
    return { idle, "under load": loaded };
  });
}

export async function run() {
  console.log(`Milliseconds for a page, as the median of ${SAMPLES}. The baseline agent, and no model.`);
  console.table(await bySize());
  console.table(await underLoad());
}
