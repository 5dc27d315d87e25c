// A time is of the whole command, from its start to its printed JSON. Memory is the sum of each process's peak, read
// from Linux's /proc.
import { spawn } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export { BIN } from "../cli.js";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const round = (value, digits = 2) => Number(value.toFixed(digits));

/** Notes the peak memory of a process and of each of its descendants. Linux alone has these files. */
function notePeaks(pid, peaks) {
  try {
    const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
    if (peak) peaks.set(pid, Number(peak) / 1024);
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const children = readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8");
      for (const child of children.split(" ").filter(Boolean)) notePeaks(child, peaks);
    }
  } catch {
    // It has ended.
  }
}

/** A command's wall time, and the sum of its processes' peak memory. Its output goes to a file, as in CI. */
export function measure([program, ...args], { cwd, env = {} }) {
  const path = join(cwd, "output.txt");
  const output = openSync(path, "w");
  const started = performance.now();
  const child = spawn(program, args, {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", output, "pipe"],
  });
  const peaks = new Map();
  const watch = setInterval(() => notePeaks(child.pid, peaks), 50);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => {
      const seconds = (performance.now() - started) / 1000;
      clearInterval(watch);
      closeSync(output);
      const megabytes = [...peaks.values()].reduce((sum, peak) => sum + peak, 0);
      resolve({ seconds, megabytes, code, errors, output: readFileSync(path, "utf8") });
    });
  });
}

/** Each contender in turn, round after round, so that a busy moment falls on all alike. The first round only warms up. */
export async function sideBySide(contenders, rounds) {
  const taken = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let i = 0; i <= rounds; i++) {
    for (const [name, run] of Object.entries(contenders)) {
      const { seconds, megabytes } = await run();
      if (i > 0) taken[name].push({ seconds, megabytes });
    }
  }
  const summary = (all) => ({
    seconds: round(median(all.map(({ seconds }) => seconds)), 3),
    megabytes: Math.round(median(all.map(({ megabytes }) => megabytes))),
  });
  return Object.fromEntries(Object.entries(taken).map(([name, all]) => [name, summary(all)]));
}

export function verdict(what, figure, holds, aim) {
  console.log(`${holds ? "holds " : "MISSED"}  ${what}: ${figure} (aim: ${aim})`);
}

export function expectThat(holds, problem) {
  if (!holds) throw new Error(`The benchmark did not do its work: ${problem}`);
}
