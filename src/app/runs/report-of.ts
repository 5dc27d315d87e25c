import { type Format, renderReport } from "../../reports/files/report.js";
import type { GatedRun } from "../../runs/score/gates.js";
import type { Workspace } from "../project/workspace.js";

export async function reportOf({ runs }: Workspace, run: GatedRun, format: Format): Promise<string> {
  const questions = format === "json" ? [] : await runs.questions(run.id);
  return renderReport(format, { run, questions: new Map(questions.map((question) => [question.id, question])) });
}
