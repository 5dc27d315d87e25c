import { Site } from "../../server/site.js";
import { startWorker } from "../../server/worker/start-worker.js";
import { runService, serviceLog } from "../service.js";
import type { Session } from "../session.js";

/** Runs until the process is ended, or until the server that started it is. */
export function worker(session: Session): Promise<number> {
  if (process.connected === false) process.exit();
  process.on("disconnect", () => process.exit());
  // Or a worker that fails to start would never end, and so never be started again.
  process.channel?.unref();
  const log = serviceLog(session);
  return session.withWorkspace(
    (workspace) => {
      const site = new Site(workspace);
      return runService(site, log, async () => {
        const running = await startWorker(site, log);
        log.info("worker started");
        if (session.terminal.stdout.isTTY)
          session.say("Taking jobs. Ctrl-C stops, and a job that is cut short goes on at the next start.");
        return running;
      });
    },
    { recovers: false },
  );
}
