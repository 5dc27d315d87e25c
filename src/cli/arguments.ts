import { Command, InvalidArgumentError, Option } from "commander";
import type { Session, Terminal } from "./session.js";

export class Program extends Command {
  exitCode = 0;

  constructor(readonly terminal: Terminal) {
    super("metamend");
  }
}

// Each command's code is loaded only when it runs, which keeps --help quick.

type Handler<Args extends unknown[]> = (session: Session, ...args: Args) => Promise<number>;

export function action<Args extends unknown[]>(load: () => Promise<Handler<Args>>) {
  return async function (this: Command, ...args: Args): Promise<void> {
    const [handler, { Session }] = await Promise.all([load(), import("./session.js")]);
    const program = (this.parent?.parent ?? this.parent) as Program;
    program.exitCode = await handler(new Session(program.terminal, this.optsWithGlobals()), ...args);
  };
}

export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1 to 9999.");
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a port from 0 to 65535.");
}

export const model = (): Option => new Option("--model <SPEC>", "gemini:NAME, openai:NAME, command:CMD or none");
export const agent = (): Option => new Option("--agent <URL|command:CMD>", "your own agent");

export const budget = (): Option =>
  new Option("--budget <CALLS>", "the most calls to the model and the agent (default: limits.healCalls)").argParser(
    amount(0),
  );

export function amount(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,12}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number${least > 0 ? `, ${least} or more` : ""}.`);
  };
}

/** For a flag that may be given several times. */
export function several(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** Values with commas between them, or the flag several times. */
export function listed(text: string, earlier: readonly string[] = []): string[] {
  const values = text.split(",").flatMap((value) => value.trim() || []);
  if (values.length === 0) throw new InvalidArgumentError("It is empty.");
  return [...earlier, ...values];
}

/** The same, where each value is one of these. */
export function among(choices: readonly string[]): typeof listed {
  return (text, earlier) => {
    const values = listed(text, earlier);
    if (values.every((value) => choices.includes(value))) return values;
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  };
}
