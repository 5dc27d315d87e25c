import { isDown, LastingOutageError, OutageError } from "../core/errors.js";
import { type CommandOptions, runCommand } from "../io/command.js";
import { PassingOutageError, type Provider } from "./provider.js";

/** A signed-in CLI that reads a prompt on standard input and prints a reply. */
export function commandProvider(command: string, options: CommandOptions): Provider {
  return async ({ system, user }) => {
    const text = await runCommand(command, `${system}\n\n${user}\n`, "model_unavailable", options).catch(
      (error: unknown) => {
        const mayPass = error instanceof OutageError && isDown(error) && !(error instanceof LastingOutageError);
        throw mayPass ? new PassingOutageError(error.code, error.message) : error;
      },
    );
    return { text, tokens: null, version: null };
  };
}
