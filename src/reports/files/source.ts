import type { GatedRun } from "../../runs/score/gates.js";
import type { Question } from "../../suites/question.js";

/** What every report is made from. */
export interface Report {
  readonly run: GatedRun;
  /** By id. They have the expected queries. */
  readonly questions: ReadonlyMap<string, Question>;
}
