import { isProject } from "../../app/project/init.js";
import { defaultSettings, importLimit } from "../../app/project/settings.js";
import { compare as compareIn, findRun, isRunName, previousRun } from "../../app/runs/gates.js";
import { renderComparison } from "../../reports/terminal/comparison-report.js";
import { type Comparison, compareRuns } from "../../runs/score/comparison.js";
import { readRunFile } from "../../runs/stored/run-file.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function compare(
  session: Session,
  before: string | undefined,
  after: string | undefined,
): Promise<number> {
  session.finish(await comparisonOf(session, before, after ?? "last"), renderComparison);
  return EXIT.ok;
}

function comparisonOf(session: Session, before: string | undefined, after: string): Promise<Comparison> {
  if (before !== undefined && !isRunName(before) && !isRunName(after) && !isProject(session.place.dir)) {
    const read = (path: string) => readRunFile(session.path(path), importLimit(defaultSettings()));
    return compareRuns(read(before), read(after), async () => undefined);
  }
  return session.withWorkspace(async (workspace) => {
    const find = (given: string) => findRun(workspace, isRunName(given) ? given : session.path(given));
    if (before !== undefined) return compareIn(workspace, await find(before), await find(after));
    const last = await workspace.runs.load();
    return compareIn(workspace, await previousRun(workspace, last.suite, last), last);
  });
}
