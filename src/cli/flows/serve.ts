import { lines } from "../../reports/terminal/layout.js";
import { operatorLink } from "../../server/sign-up.js";
import { dropStaleCopies } from "../../server/worker/housekeeping.js";
import { startServer } from "../../web/server.js";
import { USUAL_PORT } from "../arguments.js";
import type { Session } from "../session.js";
import { keepWorker } from "./keep-worker.js";
import { runService } from "./service.js";

const HOUR = 3_600_000;

export interface ServeFlags {
  readonly port?: number | undefined;
  readonly host?: string | undefined;
  readonly worker?: boolean;
  readonly link?: boolean;
}

/** Runs until the process is ended. */
export function serve(
  session: Session,
  { port, host = "127.0.0.1", worker = true, link: linked = true }: ServeFlags,
): Promise<void> {
  return runService(session, { recovers: true }, async (site, log) => {
    const server = await startServer(site, { host, ports: port === undefined ? [USUAL_PORT, 0] : [port], log });
    const { url, signUpIsOpen } = server;
    const link = linked ? `${url}/operator/${await operatorLink(site)}` : null;
    const parts = [server, ...(worker ? [keepWorker(session.place.dir, url)] : [])];
    setInterval(() => dropStaleCopies(site).catch(log.error), HOUR).unref();
    log.info("server started", { url });
    session.finish({ url, link }, (shown, { color }) =>
      lines(
        `Metamend is at ${shown.url}. ${signUpIsOpen ? "Anyone who can reach it may sign up." : "New accounts need an invitation."}`,
        shown.link &&
          `This link signs you in to the project's own workspace. It works once:\n\n  ${color.cyan(shown.link)}\n`,
        "Ctrl-C stops the server.",
      ),
    );
    return { close: () => Promise.all(parts.map((part) => part.close())) };
  });
}
