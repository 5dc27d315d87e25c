import { existsSync } from "node:fs";
import pLimit from "p-limit";
import { InputError } from "../../core/errors.js";
import { readTextFile } from "../../io/files/text-file.js";
import { Privacy } from "../../privacy/privacy.js";
import type { OnProgress } from "../../runs/execute/execute-run.js";
import { flawsOfQuestion, type SuiteCheck } from "../../runs/expected/flaws.js";
import { MissingValues } from "../../runs/expected/missing-values.js";
import type { Question } from "../../suites/question.js";
import { readSuite, type Suite } from "../../suites/read-suite.js";
import { suiteLimit } from "../../suites/suite-file.js";
import { Outputs } from "../project/outputs.js";
import type { Workspace } from "../project/workspace.js";

export function loadSuite({ settings: { limits } }: Workspace, path: string, db: string | undefined): Promise<Suite> {
  return readSuite(path, { db, maxQuestions: limits.suiteQuestions, maxMegabytes: limits.suiteMegabytes });
}

/** A YAML suite that is about to be added to. It may be missing, or have no questions yet. */
export async function suiteToExtend(
  workspace: Workspace,
  path: string,
): Promise<{ text: string; existing: readonly Question[] }> {
  const text = existsSync(path) ? readTextFile(path, suiteLimit(workspace.settings.limits.suiteMegabytes)) : "";
  const isBlank = /^(questions:\s*(\[\s*\])?)?$/.test(text.replace(/^\s*#.*/gm, "").trim());
  return { text, existing: isBlank ? [] : (await loadSuite(workspace, path, undefined)).questions };
}

/** Refuses a path that cannot be written, and gives the way to write it. What is there must have been read as a suite. */
export function suiteOutput(workspace: Workspace, path: string): (content: string) => void {
  if (!/\.ya?ml$/i.test(path))
    throw new InputError("usage", `Only a suite in a .yaml file can be changed, and ${path} is not one.`);
  const [outputs, output] = [new Outputs(workspace), { path, kind: { name: "a suite", mayReplace: () => true } }];
  outputs.check([output]);
  return (content) => outputs.write([{ ...output, content }]);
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
    const flaws = await flawsOfQuestion(item, warehouse, missing);
    onProgress?.(++done, checked.length);
    return { id: item.id, question: item.question, flaws };
  };
  const limit = pLimit(workspace.settings.concurrency);
  const flagged = await Promise.all(checked.map((item) => limit(check, item)));
  return {
    questions: questions.length,
    checked: checked.length,
    flagged: flagged.filter(({ flaws }) => flaws.length > 0),
  };
}
