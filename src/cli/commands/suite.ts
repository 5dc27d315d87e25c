import { checkSuite, loadSuite } from "../../app/suites.js";
import { renderSuiteCheck } from "../../reports/suite-report.js";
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
