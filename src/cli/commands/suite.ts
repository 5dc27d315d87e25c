import type { ImportOptions } from "../../app/suites/import-suite.js";
import { InputError } from "../../core/errors.js";
import { shellWord } from "../../io/command.js";
import { several, wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";

const reports = () => import("../../reports/terminal/suite-report.js");

export function addSuite(program: Cli): void {
  const suite = program.add("suite", "draft a suite or make one from logs, confirm its questions, and check it");
  suite
    .add("check", "flag expected queries that fail, return nothing or may give changing results")
    .argument("<SUITE>", "the file of questions")
    .option("--db <NAME>", "check only the questions with this db_id")
    .inProject(async (session, workspace, path: string, { db }: { db?: string }) => {
      const { checkSuite, loadSuite } = await import("../../app/suites/load-suite.js");
      const { questions, notes } = await loadSuite(workspace, session.path(path), db);
      session.note(...notes);
      const result = await checkSuite(workspace, questions, session.listeners("Checking").onProgress);
      session.finish(result, (await reports()).renderSuiteCheck);
      return result.flagged.length > 0 ? EXIT.failed : EXIT.ok;
    });

  suite
    .add("draft", "draft questions from the catalog, for a person to confirm")
    .option("--out <SUITE>", "make this YAML file, or add to it", "suite.yaml")
    .option("--limit <N>", "let at most this many drafts wait in the suite (default: 10)", wholeNumber)
    .inProject(async (session, workspace, { out, limit }: { out: string; limit?: number }) => {
      const { draftSuiteFile } = await import("../../app/upkeep/draft-suite.js");
      const { onProgress } = session.listeners("Drafting");
      const drafted = await draftSuiteFile(workspace, session.path(out), { limit, onProgress });
      session.finish(drafted, (await reports()).renderDrafted);
      if (drafted.waiting > 0) session.next("Confirm them", `suite confirm ${shellWord(out)}`);
      else if (drafted.untried === 0) session.next("Find more facts to ask about", "catalog learn");
    });

  suite
    .add("confirm", "confirm or drop unconfirmed questions, each shown with its result")
    .argument("<SUITE>", "the YAML file of questions")
    .argument("[ID...]", "confirm the questions with these ids, and ask nothing")
    .option("--drop", "take the questions with these ids out of the suite instead")
    .inProject(async (session, workspace, given: string, ids: string[], { drop }: { drop?: boolean }) => {
      if (drop && ids.length === 0) throw new InputError("usage", "Give --drop the ids of the questions to drop.");
      const { decideOn } = await import("../../app/suites/confirm-file.js");
      const { confirmQuestions } = await import("../flows/confirm-questions.js");
      const path = session.path(given);
      const outcome = await (ids.length > 0
        ? decideOn(workspace, path, ids, drop ? "drop" : "confirm")
        : confirmQuestions(session, workspace, path));
      session.finish(outcome, (await reports()).renderConfirmation);
      if (outcome.confirmed.length > 0) session.next("Run the suite", `run ${shellWord(given)}`);
    });

  suite
    .add("import", "add a bot's logged questions, or the catalog's saved queries, to a suite")
    .argument("[LOG...]", "the bot's logs or exported traces")
    .option("--out <SUITE>", "make this YAML file, or add to it", "suite.yaml")
    .option("--saved-queries", "take the catalog's saved queries")
    .option(
      "--field <NAME=PATH>",
      "say where a log has its question, sql, feedback, correction, time, tags, thread, turn or reply (repeatable)",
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
