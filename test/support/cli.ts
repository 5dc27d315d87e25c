import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Starts the built command line with none of the developer's keys. */
export function start(dir, args, env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd: dir, env: { PATH: process.env.PATH, ...env } });
  let [out, err] = ["", ""];
  child.stdout.setEncoding("utf8").on("data", (text) => (out += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (err += text));
  const ended = new Promise((resolve) => child.on("close", (code) => resolve({ code, out, err })));
  return { child, ended };
}

export function cli(dir, env = {}) {
  const typing = (input, ...args) => {
    const { child, ended } = start(dir, args, env);
    child.stdin.end(input);
    return ended;
  };
  const run = (...args) => typing("", ...args);
  const json = async (...args) => {
    const result = await run(...args, "--json");
    return { ...result, value: JSON.parse(result.out) };
  };
  return { run, json, typing };
}
