import pLimit from "p-limit";
import { unique } from "../../core/collections.js";
import { Privacy } from "../../privacy/privacy.js";
import type { OnProgress } from "../../runs/execute/execute-run.js";
import { loadAnswerKey } from "../../runs/expected/answer-key.js";
import { type Flaw, flawsOf, LIVE_DATA, type SuiteCheck } from "../../runs/expected/flaws.js";
import { MissingValues } from "../../runs/expected/missing-values.js";
import type { Question } from "../../suites/question.js";
import { readSuite, type Suite } from "../../suites/read-suite.js";
import type { Workspace } from "../project/workspace.js";

export function loadSuite({ settings: { limits } }: Workspace, path: string, db: string | undefined): Promise<Suite> {
  return readSuite(path, { db, maxQuestions: limits.suiteQuestions, maxMegabytes: limits.suiteMegabytes });
}

/** Runs each expected query, with no agent, and says what makes it a doubtful measure. */
export async function checkSuite(
  workspace: Workspace,
  questions: readonly Question[],
  onProgress?: OnProgress,
): Promise<SuiteCheck> {
  const open = await workspace.warehouse();
  const warehouse = (await Privacy.on(open, await workspace.catalog.read(), workspace.settings.privacy)).screening(
    open,
  );
  const checked = questions.filter(({ sql }) => sql.length > 0);
  const missing = new MissingValues(warehouse);
  let done = 0;
  const check = async (item: Question): Promise<SuiteCheck["flagged"][number]> => {
    const { accepted = [], problems = [] } = (await loadAnswerKey(item, warehouse, missing)) ?? {};
    const flaws = problems.map((message): Flaw => ({ kind: "fails", message }));
    for (const expected of accepted) {
      const own = await flawsOf(expected, warehouse);
      const explained = own.some(({ kind }) => kind === "clock" || kind === "cut-tie");
      flaws.push(...own, ...(!explained && (await expected.changes()) ? [LIVE_DATA] : []));
    }
    onProgress?.(++done, checked.length);
    return { id: item.id, question: item.question, flaws: unique(flaws, ({ message }) => message) };
  };
  const limit = pLimit(workspace.settings.concurrency);
  const flagged = await Promise.all(checked.map((item) => limit(check, item)));
  return {
    questions: questions.length,
    checked: checked.length,
    flagged: flagged.filter(({ flaws }) => flaws.length > 0),
  };
}
