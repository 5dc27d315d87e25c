// A thread inside each query process. It keeps running while a query blocks the main thread.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { OUT_OF_MEMORY } from "./protocol.js";

const ceiling = Number(workerData) * 2 ** 20;
const parent = process.ppid;

setInterval(() => {
  const tooLarge = process.memoryUsage.rss() > ceiling;
  if (tooLarge) writeSync(2, OUT_OF_MEMORY);
  if (tooLarge || !isAlive(parent)) process.kill(process.pid, "SIGKILL");
}, 50);

function isAlive(pid: number): boolean {
  try {
    return process.ppid === pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}
