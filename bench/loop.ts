// Runs a suite, heals it, approves each effective draft and runs it again, with one model as agent and patcher at
// temperature 0. Any verdict but a pass counts against it. --only NAME picks a project, --budget N bounds the healing,
// and --keep DIR keeps each finished step, so that a slow run can go on. The published figures are from llama.cpp's
// server, with replies cut at 350 tokens. The prompts and guards were adjusted with that model's replies in view, and
// another build of it will give somewhat other figures.
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { healRun } from "../src/app/healing/heal-run.js";
import { withWorkspace } from "../src/app/project/workspace.js";
import { findSample, prepareSample } from "../src/app/samples/samples.js";
import { wilson } from "../src/runs/score/statistics.js";
import { commandLine } from "./cli.js";

export const needsData = true;

/** A model on a CPU takes one request at a time, and may take minutes. */
const SETTINGS = "\ntemperature: 0\nconcurrency: 1\nlimits:\n  modelSeconds: 900\n";

/** Each makes a project in the folder, and gives the path of its suite. */
const PROJECTS = {
  async shop(dir) {
    return (await prepareSample({ dir, env: {}, actor: "bench" }, findSample(undefined))).suite;
  },
  async superhero(dir, data) {
    await commandLine(dir)("init", "--warehouse", join(data, "bird/dev_databases/superhero/superhero.sqlite"));
    const questions = JSON.parse(readFileSync(join(data, "bird/dev.json"), "utf8"))
      .filter(({ db_id }) => db_id === "superhero")
      .map(({ question_id: id, question, SQL: sql }, i) => ({ id, question, sql, holdout: i % 2 === 1 }));
    writeFileSync(join(dir, "suite.json"), JSON.stringify(questions));
    return join(dir, "suite.json");
  },
};

export async function run(data, { model, budget, keep, only }) {
  if (!model) throw new Error("This benchmark needs --model SPEC, as `metamend run` takes it.");
  const root = keep ?? mkdtempSync(join(tmpdir(), "metamend-bench-"));
  try {
    for (const name of only ? [only] : Object.keys(PROJECTS)) {
      mkdirSync(join(root, name), { recursive: true });
      report(name, await loop(name, join(root, name), data, model, budget));
    }
  } finally {
    if (!keep) rmSync(root, { recursive: true, force: true });
  }
}

async function loop(name, dir, data, model, budget) {
  const metamend = commandLine(dir);
  /** With --keep, a step that has ended is not made again. */
  const step = async (label, work) => {
    const path = join(dir, `${label}.json`);
    if (!existsSync(path)) writeFileSync(path, JSON.stringify(await work()));
    return JSON.parse(readFileSync(path, "utf8"));
  };
  const suite = await step("project", async () => {
    const path = await PROJECTS[name](dir, data);
    appendFileSync(join(dir, "metamend.yaml"), SETTINGS);
    return path;
  });
  const runSuite = async () => {
    const result = await metamend("run", suite, "--model", model);
    if (result.status !== "finished") throw new Error(result.note);
    return result;
  };
  const before = await step("before", runSuite);
  // Through the library, because the command's JSON leaves out what the drafts that came to nothing have cost.
  const healing = await step("heal", () =>
    withWorkspace({ dir, env: process.env, actor: "bench" }, async (workspace) => {
      const result = await healRun(workspace, { run: before.id, budget: budget && Number(budget) });
      if (result.outage) throw new Error(result.outage);
      return result;
    }),
  );
  const proposals = await step("review", async () => {
    const supported = ({ status, trial }) => status === "pending" && trial?.outcome === "effective";
    for (const { id } of (await metamend("proposals")).filter(supported)) {
      await metamend("approve", id).catch(async (error) => {
        if (error.code !== "proposal_stale") throw error;
        const redraft = await metamend("redraft", id);
        if (supported(redraft)) await metamend("approve", redraft.id);
      });
    }
    return metamend("proposals");
  });
  const after = await step("after", runSuite);
  const redrafts = proposals.filter(({ id }) => !healing.proposals.some((first) => first.id === id));
  return {
    before,
    proposals,
    after,
    healCalls: redrafts.reduce((sum, { usage }) => sum + usage.calls, healing.usage.calls),
  };
}

/** The 95% Wilson interval. */
function rate(passed, n) {
  const { rate: share, low, high } = wilson(passed, n);
  return `${passed} of ${n}, ${Math.round(100 * share)}% (${Math.round(100 * low)} to ${Math.round(100 * high)})`;
}

function report(name, { before, proposals, after, healCalls }) {
  const passes = (run, id) => run.results.find((result) => result.id === id).verdict === "pass";
  const row = (holdout) => {
    const ids = before.results.filter((result) => result.holdout === holdout).map(({ id }) => id);
    const tally = (test) => ids.filter(test).length;
    return {
      before: rate(
        tally((id) => passes(before, id)),
        ids.length,
      ),
      after: rate(
        tally((id) => passes(after, id)),
        ids.length,
      ),
      fixed: tally((id) => !passes(before, id) && passes(after, id)),
      broken: tally((id) => passes(before, id) && !passes(after, id)),
    };
  };
  const rows = { "open to healing": row(false), "held out": row(true) };
  const counts = (values) =>
    [...new Set(values)].map((value) => `${values.filter((other) => other === value).length} ${value}`).join(", ");
  const proofCalls = proposals.reduce((sum, { proof }) => sum + (proof?.usage.calls ?? 0), 0);
  const healed = rows["open to healing"].fixed + rows["held out"].fixed;
  console.log(`${name}, with ${before.model}. Any verdict but a pass counts against it.`);
  console.table(rows);
  console.log(`Verdicts: ${JSON.stringify(before.summary)}, then ${JSON.stringify(after.summary)}`);
  console.log(
    `Gaps: ${before.gaps.length}. Trials: ${counts(proposals.map(({ trial, status }) => trial?.outcome ?? (status === "asking" ? status : "untried")))}`,
  );
  console.log(`Proofs: ${counts(proposals.flatMap(({ proof }) => proof?.outcome ?? []))}`);
  console.log(
    `Calls: ${healCalls} to draft and try, ${proofCalls} to prove. Per healed question: ${healed ? ((healCalls + proofCalls) / healed).toFixed(1) : "none healed"}\n`,
  );
}
