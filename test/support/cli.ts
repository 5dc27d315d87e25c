import { spawn } from "node:child_process";
import { PassThrough, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { runCommandLine } from "../../src/cli/command-line.js";

const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Starts the built command line as a process, for tests of signals, pipes and services. */
export function start(dir, args, env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd: dir, env: { PATH: process.env.PATH, ...env } });
  let [out, err] = ["", ""];
  child.stdout.setEncoding("utf8").on("data", (text) => (out += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (err += text));
  const ended = new Promise((resolve) => child.on("close", (code) => resolve({ code, out, err })));
  return { child, ended };
}

/** The command line in this process, with none of the developer's keys. */
export function cli(dir, env = {}) {
  // Node reads these only as it starts.
  if (Object.keys(env).some((name) => name.startsWith("NODE_"))) return spawnedCli(dir, env);
  return commands(async (input, ...args) => {
    const printed = { out: "", err: "" };
    const capture = (name) =>
      new Writable({
        write(text, _encoding, done) {
          printed[name] += text;
          done();
        },
      });
    const code = await runCommandLine(args, {
      cwd: () => dir,
      env: { PATH: process.env.PATH, ...env },
      stdin: new PassThrough().end(input),
      stdout: capture("out"),
      stderr: capture("err"),
    });
    return { code, ...printed };
  });
}

/** The same, with a process for each command. */
export function spawnedCli(dir, env = {}) {
  return commands((input, ...args) => {
    const { child, ended } = start(dir, args, env);
    child.stdin.end(input);
    return ended;
  });
}

function commands(typing) {
  const run = (...args) => typing("", ...args);
  const json = async (...args) => {
    const result = await run(...args, "--json");
    return { ...result, value: JSON.parse(result.out) };
  };
  return { run, json, typing };
}
