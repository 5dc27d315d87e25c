import { resultDetail } from "../../app/runs/results.js";
import { renderResult } from "../../reports/terminal/result-report.js";
import { renderRun, renderRunList } from "../../reports/terminal/run-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

const RUNS_LISTED = 50;

export function runs(session: Session, id: string | undefined, questionId: string | undefined): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    if (id === undefined) {
      const all = await workspace.runs.list(RUNS_LISTED);
      session.finish(all, (shown, layout) =>
        shown.length > 0 ? renderRunList(shown, layout) : "There are no runs yet.",
      );
      if (all.length === 0) session.next("Start one", "run SUITE");
      return EXIT.ok;
    }
    const run = await workspace.runs.load(id === "last" ? undefined : id);
    if (questionId === undefined) session.finish(run, renderRun);
    else
      session.finish(await resultDetail(workspace, run, questionId), (shown, layout) =>
        renderResult(shown, layout, true),
      );
    return EXIT.ok;
  });
}
