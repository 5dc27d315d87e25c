#!/usr/bin/env node
import { codeOf } from "../core/errors.js";
import { runCommandLine } from "./command-line.js";
import { EXIT } from "./exit-codes.js";
import { SIGNALS } from "./interrupt.js";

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
  if (!["EPIPE", "ECONNRESET"].includes(codeOf(error))) outputLost = error;
});
// Output that was wanted and not written, as on a full disk, is no success.
process.on("exit", (code) => {
  if (!outputLost) return;
  console.error(`metamend: The output could not be written: ${outputLost.message}.`);
  if (code === EXIT.ok) process.exitCode = EXIT.outage;
});

process.exitCode = await runCommandLine(process.argv.slice(2), process);
