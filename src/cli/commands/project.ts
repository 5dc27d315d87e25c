import { Option } from "commander";
import type { InitOptions } from "../../app/project/init.js";
import type { LocationChoice } from "../../catalog/datahub/read/locate.js";
import { count } from "../../core/prose.js";
import { model, port, several, wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import type { DemoFlags } from "../flows/demo.js";

export function addStart(program: Cli): void {
  program
    .add("demo", "run the whole loop on a sample warehouse")
    .option("--approve-all", "approve what the trials support, and print the score before and after")
    .option("--serve", "end in the browser, unless --approve-all or --json is given")
    .option("--port <N>", "with --serve: the port", port)
    .option("--sample <NAME>", "another sample than the main one")
    .option("--start-over", "delete the demo's runs, proposals, memory and accounts, and begin again")
    .addOption(model())
    .runs(async (session, flags: DemoFlags) => (await import("../flows/demo.js")).demo(session, flags));

  const datahub = new Option("--datahub <GMS_URL>", "use DataHub, through an MCP server that Metamend starts");
  program
    .add("init", "start a project, and fill its catalog from the warehouse")
    .requiredOption(
      "--warehouse <SOURCE>",
      "a DuckDB or SQLite file, a folder of CSV or Parquet files, or a postgresql:// or mysql:// URL",
    )
    .addOption(datahub.conflicts("datahubMcp"))
    .option("--datahub-mcp <URL>", "use DataHub, through an MCP server that is running")
    .option("--platform <NAME>", "the warehouse's platform in DataHub (default: found by its tables)")
    .option("--database <NAME>", "its database in DataHub")
    .option("--environment <NAME>", "its environment in DataHub, such as PROD")
    .runs(async (session, { warehouse, ...flags }: InitOptions & { warehouse: string }) => {
      const { initProject } = await import("../../app/project/init.js");
      const { SETTINGS_FILE } = await import("../../app/project/settings.js");
      const { isServerUrl } = await import("../../warehouse/server/address.js");
      const made = await initProject(
        session.place,
        isServerUrl(warehouse) ? warehouse : session.path(warehouse),
        flags,
      );
      session.note(...made.notes);
      const size = `${count(made.tables, "table")} with ${count(made.columns, "column")}`;
      session.finish(
        { project: session.place.dir, ...made },
        () => `Wrote ${SETTINGS_FILE}. The warehouse has ${size}.`,
      );
      if (flags.datahub ?? flags.datahubMcp) session.next("Check each connection", "doctor");
      else session.next("Load descriptions that you already have", "catalog import PATH");
      session.next("Then run a suite of questions", "run SUITE");
    });
}

interface ExportFlags extends LocationChoice {
  readonly datahub?: boolean;
  readonly dbt?: string;
  readonly tests: boolean;
  readonly comments?: boolean;
  readonly ossie?: boolean;
}

export function addCatalog(program: Cli): void {
  const catalog = program.add("catalog", "import, export, sync and read the catalog");
  const load = () => import("./catalog.js");
  catalog
    .add("import <PATH...>", "load descriptions, terms, owners, tags and documents from files or folders")
    .runs(async (session, paths: string[]) => (await load()).importFiles(session, paths));

  catalog
    .add("export", "print the catalog as YAML that imports again")
    .addOption(new Option("--datahub", "as a file for DataHub's file source").conflicts("dbt"))
    .option("--platform <NAME>", "with --datahub: the datasets' platform (default: the warehouse's)")
    .option("--database <NAME>", "with --datahub: their database")
    .option("--environment <NAME>", "with --datahub: their environment (default: PROD)")
    .option("--dbt <DIR>", "the approved descriptions and terms, with tests for them, as a patch for this dbt project")
    .option("--no-tests", "with --dbt: add, change and take out no tests")
    .addOption(
      new Option("--comments", "as SQL that sets the warehouse's own comments; it is not run").conflicts([
        "dbt",
        "datahub",
      ]),
    )
    .addOption(new Option("--ossie", "as an Apache Ossie semantic model").conflicts(["dbt", "datahub", "comments"]))
    .inProject(async (session, workspace, flags: ExportFlags) => {
      if (flags.ossie) return (await load()).printOssie(session, workspace);
      if (flags.comments) return (await load()).printComments(session, workspace);
      const { exportForDataHub, exportWhole } = await import("../../app/catalog/export.js");
      if (flags.datahub) return session.emit(await exportForDataHub(workspace, flags));
      if (flags.dbt === undefined) {
        const { toCatalogFile } = await import("../../catalog/import/catalog-file.js");
        const whole = await exportWhole(workspace);
        return session.emit(whole, toCatalogFile(whole));
      }
      const { exportForDbt } = await import("../../app/catalog/export-dbt.js");
      const result = await exportForDbt(workspace, session.path(flags.dbt), flags);
      session.note(
        ...result.skipped.map(({ target, reason }) => `Left out ${target}. ${reason}`),
        result.files.length > 0
          ? `The patch changes ${count(result.files.length, "file")}. Apply it in the dbt project's folder with "patch -p1".`
          : "There is nothing to add to the dbt project.",
      );
      session.emit(result, result.patch);
    });

  catalog
    .add("sync", "follow the warehouse's schema, keeping what was written; on DataHub, report what is out of step")
    .runs(async (session) => (await load()).sync(session));
  catalog
    .add("check", "hold what the catalog says against the data; exits with 1 if anything is stale")
    .option("--table <NAME>", "only this table (repeatable)", several)
    .inProject(async (session, workspace, flags: { table?: string[] }) =>
      (await import("../flows/check.js")).checkAndShow(session, workspace, flags.table),
    );
  catalog
    .add("learn [LOG...]", "propose what the data, views, saved queries and these query logs show")
    .option("--table <NAME>", "only about this table (repeatable)", several)
    .option("--limit <N>", "the most learned proposals that may wait at once (default: 10)", wholeNumber)
    .inProject(async (session, workspace, given: string[], flags: { table?: string[]; limit?: number }) => {
      const { learnAndShow } = await import("../flows/learn.js");
      const logs = given.map((path) => session.path(path));
      await learnAndShow(session, workspace, { logs, tables: flags.table, limit: flags.limit });
    });
  catalog
    .add("show [TABLE]", "show the catalog, or one table")
    .runs(async (session, table?: string) => (await load()).show(session, table));
  catalog
    .add("untag <TARGET> <TAG>", "take a mistaken tag off a table or a column, which may show its values")
    .requiredOption("--reason <TEXT>", "why, for the audit log")
    .runs(async (session, target: string, tag: string, flags: { reason: string }) =>
      (await load()).untagTarget(session, target, tag, flags.reason),
    );
  catalog
    .add("history [TABLE]", "show the latest changes, with who made them")
    .option("--limit <N>", "how many", wholeNumber, 20)
    .runs(async (session, table: string | undefined, flags: { limit: number }) =>
      (await load()).history(session, table, flags),
    );
}
