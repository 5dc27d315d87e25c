import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expectThat, measure, round, sideBySide, verdict } from "./measure.js";
import { inJaffleShop, inShop, JAFFLE_KINDS, questions, timedRun, writeWorkload } from "./workload.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function promptfoo(cwd, home, node, all, passes) {
  const config = {
    prompts: ["{{answer}}"],
    providers: ["echo"],
    defaultTest: { assert: [{ type: "javascript", value: `file://${here("promptfoo-assertion.mjs")}` }] },
    tests: all.map((vars) => ({ vars })),
  };
  writeFileSync(join(cwd, "promptfoo.json"), JSON.stringify(config));
  const off = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"].map((name) => [
    `PROMPTFOO_DISABLE_${name}`,
    "true",
  ]);
  const env = { ...Object.fromEntries(off), PROMPTFOO_CONFIG_DIR: join(cwd, ".promptfoo"), HOME: cwd };
  const entry = join(home, "node_modules/promptfoo/dist/src/entrypoint.js");
  const quiet = ["--no-table", "--no-progress-bar", "--no-cache"];
  return async () => {
    const measured = await measure(
      [node, "--import", here("offline.mjs"), entry, "eval", "-c", "promptfoo.json", ...quiet],
      { cwd, env },
    );
    expectThat(measured.output.includes(`${passes.toLocaleString("en-US")} passed`), measured.output + measured.errors);
    return measured;
  };
}

function ours(cwd, name, all, passes) {
  writeWorkload(cwd, name, all);
  return () => timedRun(cwd, [`${name}.jsonl`, "--answers", `${name}-answers.jsonl`], passes);
}

const bare = (cwd, file) => async () => {
  const measured = await measure([process.execPath, here("bare.mjs"), file, "right.json"], { cwd });
  expectThat(Number(measured.output) === 2000, measured.errors);
  return measured;
};

/** Prints the figures, and gives a way to hold one contender against another. */
async function race(title, contenders, { rounds = 5 }) {
  const figures = await sideBySide(contenders, Number(rounds));
  console.log(`1,000 questions with ready-made answers, ${title}`);
  console.table(figures);
  return (one, other, what = "seconds") => round(figures[one][what] / figures[other][what]);
}

const atMost = (what, figure, aim) => verdict(what, figure, figure <= aim, `at most ${aim}`);

export async function run(data, options) {
  await inShop(async (_metamend, cwd) => {
    // 100 answers have another number in them, and 75 of those change the result.
    const wrong = questions(1000, 10);
    const contenders = {
      bare: bare(cwd, "shop.duckdb"),
      right: ours(cwd, "right", questions(1000), 1000),
      wrong: ours(cwd, "wrong", wrong, 925),
      ...(options.promptfoo && {
        promptfoo: promptfoo(cwd, options.promptfoo, options.node ?? process.execPath, wrong, 925),
      }),
    };
    const ratio = await race(
      "all right, or 75 wrong and diagnosed. promptfoo gets the wrong ones",
      contenders,
      options,
    );
    atMost("right answers against the bare script", ratio("right", "bare"), 1.3);
    atMost("wrong answers against right ones", ratio("wrong", "right"), 1.25);
    if (!options.promptfoo)
      return console.log("promptfoo was not measured. docs/benchmarks.md says how to install it, for --promptfoo DIR.");
    atMost("time against promptfoo", ratio("wrong", "promptfoo"), 0.33);
    const memory = ratio("wrong", "promptfoo", "megabytes");
    verdict("memory against promptfoo", memory, memory < 1, "under 1");
  });
  if (!data) return console.log("The jaffle shop was not measured. It needs --data DIR.");
  await inJaffleShop(data, async (_metamend, cwd) => {
    const contenders = {
      bare: bare(cwd, "jaffle_shop.duckdb"),
      right: ours(cwd, "right", questions(1000, 0, JAFFLE_KINDS), 1000),
    };
    const ratio = await race("all right, on the jaffle shop's orders", contenders, options);
    atMost("right answers against the bare script", ratio("right", "bare"), 1.3);
  });
}
