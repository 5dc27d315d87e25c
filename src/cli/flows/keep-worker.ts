import { type ChildProcess, fork } from "node:child_process";
import { getPriority, setPriority } from "node:os";
import type { Service } from "./service.js";

const RESTART_MILLISECONDS = 1000;
/** It has a third of the usual claim to a busy core. Any less, and the server would wait long for the store's lock. */
const NICER_BY = 5;

/** Jobs have a process of their own, so that judging a million rows never holds up a page. */
export function keepWorker(dir: string, url: string): Service {
  let child: ChildProcess | undefined;
  let timer: NodeJS.Timeout | undefined;
  let onExit = (): void => {
    timer = setTimeout(start, RESTART_MILLISECONDS);
  };
  function start(): void {
    child = fork(new URL("../main.js", import.meta.url), ["-C", dir, "worker", "--served-at", url], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    makeWay(child);
    child.once("exit", () => {
      child = undefined;
      onExit();
    });
  }
  start();
  return {
    close: () =>
      new Promise<void>((resolve) => {
        clearTimeout(timer);
        onExit = resolve;
        // Not a signal: a terminal's Ctrl-C has reached it too, and a second would end it at once.
        if (child) child.send("stop", () => {});
        else resolve();
      }),
  };
}

/** Where cores are short, pages come before jobs. The worker's query processes inherit this. */
function makeWay({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) setPriority(pid, Math.min(getPriority() + NICER_BY, 19));
  } catch {
    // The system may not allow it, and the jobs run all the same.
  }
}
