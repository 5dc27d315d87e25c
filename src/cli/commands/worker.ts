import { startWorker } from "../../app/perform.js";
import { Site } from "../../app/site.js";
import { redact } from "../../io/secrets.js";
import type { Session } from "../session.js";

/** Runs until the process is ended, or until the server that started it is. */
export function worker(session: Session): Promise<number> {
  if (process.connected === false) process.exit();
  process.on("disconnect", () => process.exit());
  return session.withWorkspace(
    async (workspace) => {
      await startWorker(new Site(workspace), logError(session));
      session.say("Taking jobs. Ctrl-C stops, and a job that is cut short goes on at the next start.");
      return new Promise<number>(() => {});
    },
    { recovers: false },
  );
}

export function logError(session: Session): (error: unknown) => void {
  return (error) =>
    session.note(
      `${new Date().toISOString()} ${redact(error instanceof Error ? (error.stack ?? error.message) : String(error), session.place.env)}`,
    );
}
