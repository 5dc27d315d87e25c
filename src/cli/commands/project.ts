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
    .option(
      "--approve-all",
      "approve, unread, each draft whose trial is effective, and print the score before and after",
    )
    .option("--serve", "end in the browser, unless --approve-all or --json is given")
    .option("--port <N>", "with --serve, listen on this port", port)
    .option("--sample <NAME>", "use another sample than the main one")
    .option(
      "--start-over",
      "delete the demo's runs, proposals, memory, audit log and accounts, and build its warehouse again",
    )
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
    .option("--platform <NAME>", "look for the warehouse on this DataHub platform (default: found by its tables)")
    .option("--database <NAME>", "look for it in this DataHub database")
    .option("--environment <NAME>", "look for it in this DataHub environment, such as PROD")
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
    .add("import", "load descriptions, terms, owners, tags and documents")
    .argument("<PATH...>", "the files or folders, such as a catalog in YAML, a spreadsheet or dbt's target folder")
    .runs(async (session, paths: string[]) => (await load()).importFiles(session, paths));

  catalog
    .add("export", "print the catalog as YAML, or for another tool")
    .addOption(new Option("--datahub", "print a file for DataHub's file source").conflicts("dbt"))
    .option("--platform <NAME>", "with --datahub, put the datasets on this platform (default: the warehouse's)")
    .option("--database <NAME>", "with --datahub, put them in this database")
    .option("--environment <NAME>", "with --datahub, put them in this environment (default: PROD)")
    .option(
      "--dbt <DIR>",
      "print a patch that gives this dbt project the approved descriptions and terms, and tests for them",
    )
    .option("--no-tests", "with --dbt, leave the project's tests as they are")
    .addOption(
      new Option("--comments", "print SQL that sets the warehouse's own comments, without running it").conflicts([
        "dbt",
        "datahub",
      ]),
    )
    .addOption(new Option("--ossie", "print an Apache Ossie semantic model").conflicts(["dbt", "datahub", "comments"]))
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
    .add("sync", "follow the warehouse's schema, or on DataHub report the differences")
    .runs(async (session) => (await load()).sync(session));
  catalog
    .add("check", "check what the catalog says against the data, and propose corrections")
    .option("--table <NAME>", "check only this table (repeatable)", several)
    .inProject(async (session, workspace, flags: { table?: string[] }) =>
      (await import("../flows/check.js")).checkAndShow(session, workspace, flags.table),
    );
  catalog
    .add("learn", "propose facts from the data, views, saved queries and query logs")
    .argument("[LOG...]", "query logs, or .sql files of statements, to learn from too")
    .option("--table <NAME>", "learn only about this table (repeatable)", several)
    .option("--limit <N>", "let at most this many learned proposals wait for review (default: 10)", wholeNumber)
    .inProject(async (session, workspace, given: string[], flags: { table?: string[]; limit?: number }) => {
      const { learnAndShow } = await import("../flows/learn.js");
      const logs = given.map((path) => session.path(path));
      await learnAndShow(session, workspace, { logs, tables: flags.table, limit: flags.limit });
    });
  catalog
    .add("show", "show the catalog, or one table")
    .argument("[TABLE]", "show only this table, with its lineage and saved queries")
    .runs(async (session, table?: string) => (await load()).show(session, table));
  catalog
    .add("untag", "take a mistaken tag off, which may reveal masked values")
    .argument("<TARGET>", "the table or column, as TABLE or TABLE.COLUMN")
    .argument("<TAG>", "the tag to take off")
    .requiredOption("--reason <TEXT>", "say why, for the audit log")
    .runs(async (session, target: string, tag: string, flags: { reason: string }) =>
      (await load()).untagTarget(session, target, tag, flags.reason),
    );
  catalog
    .add("history", "show the latest changes, with who made them")
    .argument("[TABLE]", "show only this table's changes")
    .option("--limit <N>", "show this many changes", wholeNumber, 20)
    .runs(async (session, table: string | undefined, flags: { limit: number }) =>
      (await load()).history(session, table, flags),
    );
}
