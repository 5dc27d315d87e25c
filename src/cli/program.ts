import { type Command, Option } from "commander";
import { packageVersion } from "../core/version.js";
import { action, model, Program, port, wholeNumber } from "./arguments.js";
import { addReviewCommands } from "./review-commands.js";
import { addRunCommands } from "./run-commands.js";
import type { Terminal } from "./session.js";
import { addTeamCommands } from "./team-commands.js";

export function createProgram(terminal: Terminal): Program {
  const program = new Program(terminal)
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

  program
    .command("demo")
    .description("run the whole loop on a sample warehouse")
    .option("--approve-all", "approve what the trials support, and print the score before and after")
    .option("--serve", "end in the browser, unless --approve-all or --json is given")
    .option("--port <N>", "with --serve: the port", port)
    .option("--sample <NAME>", "another sample than the main one")
    .option("--start-over", "delete the demo's runs, proposals, memory and accounts, and begin again")
    .addOption(model())
    .action(action(async () => (await import("./commands/demo.js")).demo));
  program
    .command("init")
    .description("start a project, and fill its catalog from the warehouse")
    .requiredOption(
      "--warehouse <SOURCE>",
      "a DuckDB or SQLite file, a folder of CSV or Parquet files, or a postgresql:// or mysql:// URL",
    )
    .addOption(
      new Option("--datahub <GMS_URL>", "use DataHub, through an MCP server that Metamend starts").conflicts(
        "datahubMcp",
      ),
    )
    .option("--datahub-mcp <URL>", "use DataHub, through an MCP server that is running")
    .option("--platform <NAME>", "the warehouse's platform in DataHub (default: found by its tables)")
    .option("--database <NAME>", "its database in DataHub")
    .option("--environment <NAME>", "its environment in DataHub, such as PROD")
    .action(action(async () => (await import("./commands/init.js")).init));
  addCatalogCommands(program.command("catalog").description("import, export, sync and read the catalog"));
  addRunCommands(program);
  addReviewCommands(program);
  addTeamCommands(program);
  program
    .command("mcp")
    .description("serve the catalog read-only over MCP, under DataHub's tool names")
    .option("--port <N>", "over HTTP on loopback, in place of standard input and output (0: any free port)", port)
    .action(action(async () => (await import("./commands/mcp.js")).mcp));
  program
    .command("doctor")
    .description("check the warehouse, the catalog and the model")
    .option("--round-trip <URN>", "also write to this scratch dataset in DataHub, read it back and revert")
    .action(action(async () => (await import("./commands/doctor.js")).doctor));
  return program;
}

function addCatalogCommands(catalog: Command): void {
  const load = () => import("./commands/catalog.js");
  catalog
    .command("import <PATH...>")
    .description("load descriptions, terms, owners, tags and documents from files or folders")
    .action(action(async () => (await load()).importFiles));
  catalog
    .command("export")
    .description("print the catalog as YAML that imports again")
    .addOption(new Option("--datahub", "as a file for DataHub's file source").conflicts("dbt"))
    .option("--platform <NAME>", "with --datahub: the datasets' platform (default: the warehouse's)")
    .option("--database <NAME>", "with --datahub: their database")
    .option("--environment <NAME>", "with --datahub: their environment (default: PROD)")
    .option("--dbt <DIR>", "the approved descriptions, as a patch for this dbt project's YAML files")
    .action(action(async () => (await import("./commands/export.js")).exportCatalog));
  catalog
    .command("sync")
    .description("follow the warehouse's schema, keeping what was written; on DataHub, report what is out of step")
    .action(action(async () => (await load()).sync));
  catalog
    .command("show [TABLE]")
    .description("show the catalog, or one table")
    .action(action(async () => (await load()).show));
  catalog
    .command("history [TABLE]")
    .description("show the latest changes, with who made them")
    .option("--limit <N>", "how many", wholeNumber, 20)
    .action(action(async () => (await load()).history));
}
