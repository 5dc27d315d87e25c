import { type ChildProcess, fork } from "node:child_process";
import { operatorLink } from "../../app/joining.js";
import { Site } from "../../app/site.js";
import { startServer } from "../../web/server.js";
import type { Session } from "../session.js";
import { logError } from "./worker.js";

const USUAL_PORT = 4280;
const RESTART_MILLISECONDS = 1000;

export interface ServeOptions {
  readonly port?: number | undefined;
  readonly host?: string | undefined;
}

/** Runs until the process is ended. */
export function serve(session: Session, { port, host = "127.0.0.1" }: ServeOptions): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const site = new Site(workspace);
    const { url, signUpIsOpen } = await startServer(site, {
      host,
      ports: port === undefined ? [USUAL_PORT, 0] : [port],
      onError: logError(session),
    });
    const link = `${url}/operator/${await operatorLink(site)}`;
    keepWorker(session.place.dir);
    session.finish({ url, link }, (shown, { color }) =>
      [
        `Metamend is at ${shown.url}. ${signUpIsOpen ? "Anyone who can reach it may sign up." : "New accounts need an invitation."}`,
        "This link signs you in to the project's own workspace. It works once:",
        `\n  ${color.cyan(shown.link)}\n`,
        "Ctrl-C stops the server.",
      ].join("\n"),
    );
    return new Promise<number>(() => {});
  });
}

/** Jobs have a process of their own, so that judging a million rows never holds up a page. */
function keepWorker(dir: string): void {
  const child: ChildProcess = fork(new URL("../main.js", import.meta.url), ["-C", dir, "worker"], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  child.once("exit", () => setTimeout(keepWorker, RESTART_MILLISECONDS, dir));
}
