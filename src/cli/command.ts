import { Command } from "commander";
import type { Workspace } from "../app/project/workspace.js";
import { EXIT } from "./exit-codes.js";
import type { Session, Terminal } from "./session.js";

/** The exit code, or nothing for success. */
type Exit = Promise<number> | Promise<number | undefined> | Promise<void>;

/** A command that runs against a terminal. Its handler imports what it needs as it runs, which keeps --help quick. */
export class Cli extends Command {
  constructor(
    name: string | undefined,
    /** Shared by the program and all of its commands. */
    readonly invocation: { readonly terminal: Terminal; exitCode: number },
  ) {
    super(name);
  }

  override createCommand(name?: string): Cli {
    return new Cli(name, this.invocation);
  }

  add(name: string, description: string, { isDefault = false } = {}): Cli {
    return this.command(name, { isDefault }).description(description);
  }

  /** The handler is given the command's arguments, and then its flags. */
  runs<Args extends unknown[]>(handler: (session: Session, ...args: Args) => Exit): void {
    this.action(async (...args) => {
      const { Session } = await import("./session.js");
      const session = new Session(this.invocation.terminal, this.optsWithGlobals());
      this.invocation.exitCode = (await handler(session, ...(args as Args))) ?? EXIT.ok;
    });
  }

  /** The same, with the project's workspace open. */
  inProject<Args extends unknown[]>(handler: (session: Session, workspace: Workspace, ...args: Args) => Exit): void {
    this.runs((session, ...args: Args) =>
      session.withWorkspace(async (workspace) => (await handler(session, workspace, ...args)) ?? EXIT.ok, {
        recovers: this.#recovers,
      }),
    );
  }

  /** The same, for a command that prints proposals, lessons or the audit log. */
  inReview<Args extends unknown[]>(handler: (session: Session, workspace: Workspace, ...args: Args) => Exit): void {
    this.inProject(async (session, workspace, ...args: Args) => {
      await session.screen(workspace);
      return (await handler(session, workspace, ...args)) ?? EXIT.ok;
    });
  }

  #recovers = true;

  /** For a command that must leave a half-done write as it finds it. */
  withoutRecovery(): this {
    this.#recovers = false;
    return this;
  }
}
