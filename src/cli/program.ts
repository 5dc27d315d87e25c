import { packageVersion } from "../core/version.js";
import { Cli } from "./command.js";
import { addDoctor } from "./commands/doctor.js";
import { addDrafts } from "./commands/drafts.js";
import { addHeal } from "./commands/heal.js";
import { addImpact } from "./commands/impact.js";
import { addIncidents } from "./commands/incidents.js";
import { addMcp } from "./commands/mcp.js";
import { addMemory } from "./commands/memory.js";
import { addCatalog, addStart } from "./commands/project.js";
import { addReview } from "./commands/review.js";
import { addRun } from "./commands/run.js";
import { addStoredRuns } from "./commands/runs.js";
import { addSchedule } from "./commands/schedule.js";
import { addServer } from "./commands/server.js";
import { addState } from "./commands/state.js";
import { addSuite } from "./commands/suite.js";
import { addTokens } from "./commands/tokens.js";
import type { Terminal } from "./session.js";

/** In the order of --help. */
const COMMANDS = [
  addStart,
  addCatalog,
  addRun,
  addStoredRuns,
  addSuite,
  addHeal,
  addImpact,
  addIncidents,
  addSchedule,
  addDrafts,
  addReview,
  addMemory,
  addServer,
  addTokens,
  addState,
  addMcp,
  addDoctor,
];

export function createProgram(terminal: Terminal): Cli {
  const program = new Cli("metamend", { terminal, exitCode: 0 })
    .description("Find out why a text-to-SQL agent fails, fix the catalog, and prove that it worked.")
    .version(packageVersion())
    .option("-C, --project <DIR>", "the project's folder (default: this one)")
    .option("--json", "print one JSON value, and progress on standard error")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      outputError: () => {},
    })
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}
