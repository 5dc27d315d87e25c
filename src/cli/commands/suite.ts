import type { ImportOptions } from "../../app/suites/import-suite.js";
import { shellWord } from "../../io/command.js";
import { several } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";

const reports = () => import("../../reports/terminal/suite-report.js");

export function addSuite(program: Cli): void {
  const suite = program.add("suite", "make a suite from logs, and check one");
  suite
    .add("check <SUITE>", "flag expected queries that fail, return nothing, cut a tie, sort oddly or read the clock")
    .option("--db <NAME>", "only the questions with this db_id")
    .inProject(async (session, workspace, path: string, { db }: { db?: string }) => {
      const { checkSuite, loadSuite } = await import("../../app/suites/load-suite.js");
      const { questions, notes } = await loadSuite(workspace, session.path(path), db);
      session.note(...notes);
      const result = await checkSuite(workspace, questions, session.listeners("Checking").onProgress);
      session.finish(result, (await reports()).renderSuiteCheck);
      return result.flagged.length > 0 ? EXIT.failed : EXIT.ok;
    });

  suite
    .add("import [LOG...]", "add a bot's logged questions, or the catalog's saved queries, to a suite")
    .option("--out <SUITE>", "the YAML file to make or add to", "suite.yaml")
    .option("--saved-queries", "take the catalog's saved queries")
    .option(
      "--field <NAME=PATH>",
      "where a log has its question, sql, feedback, correction, time or tags (repeatable)",
      several,
    )
    .option("--trust-feedback", "take a user's thumbs-up as confirmation")
    .inProject(async (session, workspace, logs: string[], flags: ImportOptions) => {
      const { importSuite } = await import("../../app/suites/import-suite.js");
      const paths = logs.map((log) => session.path(log));
      const imported = await importSuite(workspace, paths, { ...flags, out: session.path(flags.out) });
      session.note(...imported.notes);
      session.finish(imported, (await reports()).renderImport);
      if (imported.added.length > 0) session.next("Try its queries", `suite check ${shellWord(flags.out)}`);
    });
}
