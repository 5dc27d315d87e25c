import type { ImportOptions } from "../../app/suites/import-suite.js";
import { checkSuite, loadSuite } from "../../app/suites/load-suite.js";
import { shellWord } from "../../io/command.js";
import { renderImport, renderSuiteCheck } from "../../reports/terminal/suite-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function check(session: Session, path: string, flags: { db?: string }): Promise<number> {
  const result = await session.withWorkspace(async (workspace) => {
    const { questions, notes } = await loadSuite(workspace, session.path(path), flags.db);
    for (const note of notes) session.note(note);
    return checkSuite(workspace, questions, session.progress("Checking"));
  });
  session.finish(result, renderSuiteCheck);
  return result.flagged.length > 0 ? EXIT.failed : EXIT.ok;
}

export async function importLogs(session: Session, logs: readonly string[], flags: ImportOptions): Promise<number> {
  const { importSuite } = await import("../../app/suites/import-suite.js");
  const imported = await session.withWorkspace((workspace) =>
    importSuite(
      workspace,
      logs.map((log) => session.path(log)),
      { ...flags, out: session.path(flags.out) },
    ),
  );
  for (const note of imported.notes) session.note(note);
  session.finish(imported, renderImport);
  if (imported.added.length > 0) session.next("Try its queries", `suite check ${shellWord(flags.out)}`);
  return EXIT.ok;
}
