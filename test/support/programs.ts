import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** A program that some tests need. `path` is undefined where it is missing. */
export function program(name, folders, howToGet) {
  const path = [...folders, ...process.env.PATH.split(delimiter)].map((folder) => join(folder, name)).find(existsSync);
  return { name, path, howToGet };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a server, waits until `ready` stops throwing, and returns the function that ends it. */
export async function launch(path, args, { ready, signal = "SIGKILL", ...options }) {
  const child = spawn(path, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (text) => (log = (log + text).slice(-2000)));
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill(signal);
    await ended;
  };
  for (let tries = 0; ; tries++) {
    try {
      await ready();
      return stop;
    } catch (error) {
      if (child.exitCode === null && tries < 400) await sleep(250);
      else throw await stop().then(() => new Error(`${path} did not start: ${error.message}\n${log}`));
    }
  }
}
