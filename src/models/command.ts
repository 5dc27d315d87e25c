import { isDown, LastingOutageError, OutageError } from "../core/errors.js";
import { type CommandOptions, runCommand } from "../io/command.js";
import { type Completion, PassingOutageError, type Prompt, type Provider } from "./provider.js";

/** A signed-in CLI that reads a prompt on standard input and prints a reply. */
export class CommandProvider implements Provider {
  readonly #command: string;
  readonly #options: CommandOptions;

  constructor(command: string, options: CommandOptions) {
    this.#command = command;
    this.#options = options;
  }

  async complete({ system, user }: Prompt): Promise<Completion> {
    try {
      const text = await runCommand(this.#command, `${system}\n\n${user}\n`, "model_unavailable", this.#options);
      return { text, tokens: null, version: null };
    } catch (error) {
      const mayPass = error instanceof OutageError && isDown(error) && !(error instanceof LastingOutageError);
      throw mayPass ? new PassingOutageError(error.code, error.message) : error;
    }
  }
}
