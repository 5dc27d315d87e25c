import { resolve } from "node:path";
import { parseArgs } from "node:util";

const BENCHMARKS = {
  causes: () => import("./causes.js"),
  check: () => import("./check/all.js"),
  compare: () => import("./compare.js"),
  exploring: () => import("./worlds/exploring.js"),
  impact: () => import("./impact.js"),
  imports: () => import("./imports.js"),
  "large-catalog": () => import("./catalogs/large-catalog.js"),
  "large-result": () => import("./results/large-result.js"),
  learn: () => import("./worlds/learn.js"),
  lineage: () => import("./lineage/all.js"),
  loop: () => import("./loop.js"),
  orchestrators: () => import("./orchestrators.js"),
  ossie: () => import("./ossie.js"),
  "own-answers": () => import("./own-answers.js"),
  predictions: () => import("./predictions.js"),
  removals: () => import("./removals.js"),
  runs: () => import("./runs/all.js"),
  throughput: () => import("./runs/throughput.js"),
  concurrency: () => import("./runs/concurrency.js"),
  scaling: () => import("./runs/scaling.js"),
  retrieval: () => import("./runs/retrieval.js"),
  changed: () => import("./runs/changed.js"),
  startup: () => import("./runs/startup.js"),
  workers: () => import("./runs/workers.js"),
  samples: () => import("./samples.js"),
  superhero: () => import("./superhero.js"),
  trials: () => import("./trials.js"),
  web: () => import("./web.js"),
  worlds: () => import("./worlds/all.js"),
};

const options = Object.fromEntries(
  ["data", "model", "budget", "keep", "only", "promptfoo", "node", "rounds"].map((name) => [name, { type: "string" }]),
);
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const load = BENCHMARKS[positionals[0]];
if (!load) {
  console.error(`Usage: npm run bench -- NAME [--data DIR]\nNAME is one of: ${Object.keys(BENCHMARKS).join(", ")}`);
  process.exit(2);
}
const benchmark = await load();
if (benchmark.needsData && !values.data) {
  console.error("This benchmark needs --data DIR. docs/benchmarks.md says what goes there.");
  process.exit(2);
}
const path = (given) => given && resolve(process.env.INIT_CWD ?? ".", given);
await benchmark.run(path(values.data), { ...values, keep: path(values.keep), promptfoo: path(values.promptfoo) });
