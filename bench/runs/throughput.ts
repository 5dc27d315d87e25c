import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expectThat, measure, round, sideBySide, verdict } from "./measure.js";
import { inShop, questions, timedRun, writeWorkload } from "./workload.js";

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

export async function run(_, options) {
  await inShop(async (_metamend, cwd) => {
    for (const [title, wrongEvery, passes] of [
      ["every answer right", 0, 1000],
      ["75 answers wrong, which Metamend also diagnoses", 10, 925],
    ]) {
      const all = questions(1000, wrongEvery);
      writeWorkload(cwd, "suite", all);
      const bare = async () => {
        const measured = await measure([process.execPath, here("bare.mjs"), "suite.json"], { cwd });
        expectThat(Number(measured.output) === 2000, measured.errors);
        return measured;
      };
      const contenders = {
        metamend: () => timedRun(cwd, ["suite.jsonl", "--answers", "suite-answers.jsonl"], passes),
        bare,
        ...(options.promptfoo && {
          promptfoo: promptfoo(cwd, options.promptfoo, options.node ?? process.execPath, all, passes),
        }),
      };
      const figures = await sideBySide(contenders, Number(options.rounds ?? 5));
      console.log(`1,000 questions with ready-made answers, ${title}`);
      console.table(figures);
      const ratio = (other, what) => round(figures.metamend[what] / figures[other][what]);
      verdict("time against the bare script", ratio("bare", "seconds"), ratio("bare", "seconds") <= 2, "at most 2");
      if (!options.promptfoo) {
        console.log("promptfoo was not measured. docs/benchmarks.md says how to install it, for --promptfoo DIR.");
        continue;
      }
      verdict(
        "time against promptfoo",
        ratio("promptfoo", "seconds"),
        ratio("promptfoo", "seconds") <= 0.5,
        "at most 0.5",
      );
      verdict(
        "memory against promptfoo",
        ratio("promptfoo", "megabytes"),
        ratio("promptfoo", "megabytes") < 1,
        "under 1",
      );
    }
  });
}
