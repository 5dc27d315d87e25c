import { type Log, openLog } from "../app/log.js";
import { EXIT } from "./exit-codes.js";
import { stopOnSignal } from "./interrupt.js";
import type { Session } from "./session.js";

/** At a terminal, only errors. */
export function serviceLog({ place }: Session): Log {
  return openLog(place.env, process.stderr.isTTY ? "error" : "info", (line) => process.stderr.write(line));
}

export interface Service {
  close(): Promise<void>;
}

/** Runs until a signal, or a word from the process that started this one. It then has `seconds` to close. */
export async function runService(log: Log, seconds: number, start: () => Promise<Service>): Promise<number> {
  await stopOnSignal(undefined, async (signal) => {
    const told = new Promise((resolve) => {
      signal.addEventListener("abort", resolve);
      if (process.send) process.once("message", resolve);
    });
    const service = await start();
    await told;
    log.info("stopping");
    setTimeout(() => {
      log.error(`Work was still going on after ${seconds} s (limits.shutdownSeconds). It goes on at the next start.`);
      process.exit(EXIT.outage);
    }, seconds * 1000).unref();
    await service.close();
    return EXIT.ok;
  });
  return EXIT.ok;
}
