import { inspect } from "node:util";
import { CommanderError } from "commander";
import { InputError, MetamendError, messageOf, OutageError } from "../core/errors.js";
import { EXIT } from "./exit-codes.js";
import { createProgram } from "./program.js";
import type { Terminal } from "./session.js";

/** Runs one command, reports its error if it has one, and gives the exit code. */
export async function runCommandLine(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    const program = createProgram(terminal);
    await program.parseAsync(args, { from: "user" });
    return program.invocation.exitCode;
  } catch (error) {
    return report(error, args.includes("--json"), terminal);
  }
}

async function report(thrown: unknown, json: boolean, { env, stdout, stderr }: Terminal): Promise<number> {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return EXIT.ok;
  const error = thrown instanceof CommanderError ? usageError(thrown) : thrown;
  const known = error instanceof MetamendError;
  const message = known ? error.message : `Unexpected error: ${messageOf(error)}. Set METAMEND_DEBUG=1 to see where.`;
  if (json) stdout.write(`${JSON.stringify({ error: { code: known ? error.code : "internal", message } })}\n`);
  const { printable } = await import("../reports/terminal/layout.js");
  stderr.write(`metamend: ${printable(message)}\n`);
  if (env.METAMEND_DEBUG) stderr.write(`${inspect(error)}\n`);
  if (error instanceof InputError) return EXIT.badInput;
  return !known || error instanceof OutageError ? EXIT.outage : EXIT.failed;
}

function usageError({ code, message }: CommanderError): InputError {
  if (code === "commander.help") return new InputError("usage", "Choose one of the commands above.");
  const problem = message.replace(/^error: /, "").replace("\n", " ");
  return new InputError("usage", /[.)]$/.test(problem) ? problem : `${problem}. See --help.`);
}
