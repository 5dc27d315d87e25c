import { type ChildProcess, fork } from "node:child_process";
import { operatorLink } from "../../app/joining.js";
import { Site } from "../../app/site.js";
import { lines } from "../../reports/layout.js";
import { startServer } from "../../web/server.js";
import { EXIT } from "../exit-codes.js";
import { runService, type Service, serviceLog } from "../service.js";
import type { Session } from "../session.js";

const USUAL_PORT = 4280;
const RESTART_MILLISECONDS = 1000;

export interface ServeOptions {
  readonly port?: number | undefined;
  readonly host?: string | undefined;
  readonly worker?: boolean;
  readonly link?: boolean;
}

/** Runs until the process is ended. */
export function serve(
  session: Session,
  { port, host = "127.0.0.1", worker = true, link: linked = true }: ServeOptions,
): Promise<number> {
  const log = serviceLog(session);
  return session.withWorkspace((workspace) =>
    runService(log, workspace.settings.limits.shutdownSeconds, async () => {
      const site = new Site(workspace);
      const server = await startServer(site, { host, ports: port === undefined ? [USUAL_PORT, 0] : [port], log });
      const { url, signUpIsOpen } = server;
      const link = linked ? `${url}/operator/${await operatorLink(site)}` : null;
      const parts = [server, ...(worker ? [keepWorker(session.place.dir)] : [])];
      log.info("server started", { url });
      session.finish({ url, link }, (shown, { color }) =>
        lines(
          `Metamend is at ${shown.url}. ${signUpIsOpen ? "Anyone who can reach it may sign up." : "New accounts need an invitation."}`,
          shown.link &&
            `This link signs you in to the project's own workspace. It works once:\n\n  ${color.cyan(shown.link)}\n`,
          "Ctrl-C stops the server.",
        ),
      );
      return { close: () => Promise.all(parts.map((part) => part.close())).then(() => {}) };
    }),
  );
}

export function signIn(session: Session): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const url = workspace.settings.server.url?.replace(/\/$/, "") ?? `http://127.0.0.1:${USUAL_PORT}`;
    const link = `${url}/operator/${await operatorLink(new Site(workspace))}`;
    session.finish(
      { link },
      (shown, { color }) => `This link signs you in as the operator. It works once:\n\n  ${color.cyan(shown.link)}`,
    );
    return EXIT.ok;
  });
}

/** Jobs have a process of their own, so that judging a million rows never holds up a page. */
function keepWorker(dir: string): Service {
  let child: ChildProcess | undefined;
  let timer: NodeJS.Timeout | undefined;
  let onExit = (): void => {
    timer = setTimeout(start, RESTART_MILLISECONDS);
  };
  function start(): void {
    child = fork(new URL("../main.js", import.meta.url), ["-C", dir, "worker"], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    child.once("exit", () => {
      child = undefined;
      onExit();
    });
  }
  start();
  return {
    close: () =>
      new Promise((resolve) => {
        clearTimeout(timer);
        onExit = resolve;
        // Not a signal: a terminal's Ctrl-C has reached it too, and a second would end it at once.
        if (child) child.send("stop", () => {});
        else resolve();
      }),
  };
}
