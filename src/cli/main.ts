#!/usr/bin/env node
import { CommanderError } from "commander";
import { codeOf, InputError, MetamendError, messageOf, OutageError } from "../core/errors.js";
import { EXIT } from "./exit-codes.js";
import { SIGNALS } from "./interrupt.js";
import { createProgram } from "./program.js";

// Leaving through exit() lets running commands be ended. A command that listens too stops in its own way.
for (const [name, code] of Object.entries(SIGNALS)) {
  process.on(name, () => {
    if (process.listenerCount(name) === 1) process.exit(code);
  });
}
// A reader such as `head` may leave early. The work goes on unseen, and its outcome is still the exit code.
let outputLost: Error | undefined;
process.stderr.on("error", () => {});
process.stdout.on("error", (error) => {
  if (!["EPIPE", "ECONNRESET"].includes(codeOf(error) ?? "")) outputLost = error;
});
// Output that was wanted and not written, as on a full disk, is no success.
process.on("exit", (code) => {
  if (!outputLost) return;
  console.error(`metamend: The output could not be written: ${outputLost.message}.`);
  if (code === EXIT.ok) process.exitCode = EXIT.outage;
});

async function report(thrown: unknown): Promise<number> {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return EXIT.ok;
  const error = thrown instanceof CommanderError ? usageError(thrown) : thrown;
  const known = error instanceof MetamendError;
  const message = known ? error.message : `Unexpected error: ${messageOf(error)}. Set METAMEND_DEBUG=1 to see where.`;
  if (process.argv.includes("--json")) {
    console.log(JSON.stringify({ error: { code: known ? error.code : "internal", message } }));
  }
  const { printable } = await import("../reports/terminal/layout.js");
  console.error(`metamend: ${printable(message)}`);
  if (process.env.METAMEND_DEBUG) console.error(error);
  if (error instanceof InputError) return EXIT.badInput;
  return !known || error instanceof OutageError ? EXIT.outage : EXIT.failed;
}

function usageError({ code, message }: CommanderError): InputError {
  if (code === "commander.help") return new InputError("usage", "Choose one of the commands above.");
  const problem = message.replace(/^error: /, "").replace("\n", " ");
  return new InputError("usage", /[.)]$/.test(problem) ? problem : `${problem}. See --help.`);
}

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = await report(error);
}
