import { resultDetail } from "../../app/runs/results.js";
import { ask as askQuestion } from "../../app/runs/run-suite.js";
import { renderResult } from "../../reports/terminal/result-report.js";
import { finishRun } from "../run-outcome.js";
import type { Session } from "../session.js";

interface AskOptions {
  readonly expect?: string;
  readonly showContext?: boolean;
  readonly agent?: string;
  readonly model?: string;
}

export function ask(session: Session, question: string, options: AskOptions): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const run = await askQuestion(workspace, question, options.expect, options);
    const detail = await resultDetail(workspace, run, run.results[0]?.id ?? "");
    session.finish(detail, (shown, layout) => renderResult(shown, layout, options.showContext ?? false));
    return finishRun(session, run);
  });
}
