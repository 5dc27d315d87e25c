import { newId } from "../../core/fingerprint.js";
import { type Log, openLog } from "../../server/log.js";
import { Site } from "../../server/site.js";
import { withLease } from "../../store/lease.js";
import { EXIT } from "../exit-codes.js";
import { stopOnSignal } from "../interrupt.js";
import type { Session } from "../session.js";

const WRONG_KEY =
  "Users' workspaces were saved under another key, and will not open. Set METAMEND_SECRET_KEY to that key, or to the text of the old .metamend/secret.key.";

export interface Service {
  close(): Promise<unknown>;
}

/** Runs until a signal, or a word from the process that started this one. It then has a limited time to close. */
export function runService(
  session: Session,
  { servedAt, ...opening }: { recovers: boolean; servedAt?: string },
  start: (site: Site, log: Log) => Promise<Service>,
): Promise<void> {
  const { env, stderr } = session.terminal;
  // At a terminal, only errors.
  const log = openLog(env, stderr.isTTY ? "error" : "info", (line) => stderr.write(line));
  return session.withWorkspace(async (workspace) => {
    const site = new Site(workspace, servedAt);
    const seconds = site.settings.limits.shutdownSeconds;
    if (!(await site.keyFits())) log.error(WRONG_KEY);
    const run = async (signal: AbortSignal): Promise<number> => {
      const told = new Promise((resolve) => {
        signal.addEventListener("abort", resolve);
        if (process.send) process.once("message", resolve);
      });
      const service = await start(site, log);
      await told;
      log.info("stopping");
      setTimeout(() => {
        log.error(`Work was still going on after ${seconds} s (limits.shutdownSeconds). It goes on at the next start.`);
        process.exit(EXIT.outage);
      }, seconds * 1000).unref();
      await service.close();
      return EXIT.ok;
    };
    // The lease only tells other commands that the state is in use.
    await withLease(workspace.store, newId("service"), 0, () => stopOnSignal(undefined, run));
  }, opening);
}
