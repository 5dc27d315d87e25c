import { Option } from "commander";
import { port, USUAL_ADDRESS, USUAL_PORT } from "../arguments.js";
import type { Cli } from "../command.js";
import type { ServeFlags } from "../flows/serve.js";

export function addServer(program: Cli): void {
  program
    .add("serve", "serve the pages and the API, and print a sign-in link")
    .option("--port <N>", `listen on this port (default: ${USUAL_PORT}, or any free one)`, port)
    .option("--host <ADDRESS>", "listen on this address (default: 127.0.0.1)")
    .option("--no-worker", "leave the jobs to other processes")
    .option("--no-link", "print no sign-in link, which keeps it out of logs")
    .runs(async (session, flags: ServeFlags) => (await import("../flows/serve.js")).serve(session, flags));

  // It runs until the process is ended, or until the server that started it is.
  program
    .add("worker", "work on queued jobs, beside the worker that serve starts")
    .addOption(new Option("--served-at <URL>").default(USUAL_ADDRESS).hideHelp())
    .runs(async (session, { servedAt }: { servedAt: string }) => {
      const { startWorker } = await import("../../server/worker/start-worker.js");
      const { runService } = await import("../flows/service.js");
      if (process.connected === false) process.exit();
      process.on("disconnect", () => process.exit());
      // Or a worker that fails to start would never end, and so never be started again.
      process.channel?.unref();
      await runService(session, { recovers: false, servedAt }, async (site, log) => {
        const running = await startWorker(site, log);
        log.info("worker started");
        if (session.terminal.stdout.isTTY)
          session.say("Taking jobs. Ctrl-C stops, and a job that is cut short goes on at the next start.");
        return running;
      });
    });

  program.add("sign-in", "print a new link that signs you in as the operator").inProject(async (session, workspace) => {
    const { operatorLink } = await import("../../server/sign-up.js");
    const { Site } = await import("../../server/site.js");
    const known = workspace.settings.server.url;
    const url = known ?? USUAL_ADDRESS;
    session.finish(
      { link: `${url}/operator/${await operatorLink(new Site(workspace))}` },
      ({ link }, { color }) => `This link signs you in as the operator. It works once:\n\n  ${color.cyan(link)}`,
    );
    if (!known) session.note(`If your server is not at ${url}, change that part of the link, or set server.url.`);
  });

  program
    .add("reset-password", "give an account a new random password, and print it")
    .argument("<EMAIL>", "the account's email address")
    .inProject(async (session, { store }, email: string) => {
      const { Accounts } = await import("../../accounts/accounts.js");
      const password = await new Accounts(store.db).resetPassword(email);
      const news = "is signed out everywhere, and can change this password under Account";
      session.finish({ email, password }, (shown) => `${shown.email} ${news}:\n\n  ${password}`);
    });
}
