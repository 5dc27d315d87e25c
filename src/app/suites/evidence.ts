import { isAbsolute } from "node:path";
import { unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { SuiteEvidence } from "../../runs/attempt/examiner.js";
import type { RunRecord } from "../../runs/run.js";
import { wordingOf } from "../../suites/identity.js";
import type { Question } from "../../suites/question.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";
import { loadSuite } from "./load-suite.js";

/** How many of the latest runs are searched for the suite that has a single question. */
const RUNS_SEARCHED = 20;

/**
 * What a new run of the whole suite would have as evidence, so that a proof, a filtered run or a single question gets
 * that run's diagnosis. It is the suite as it stands today, since a question may have been held out in the meantime.
 */
export function evidenceFor(workspace: Workspace, run: RunRecord): SuiteEvidence {
  let questions: Promise<readonly Question[]> | undefined;
  return () => (questions ??= run.suite === null ? suiteAround(workspace, run) : suiteToday(workspace, run));
}

async function suiteToday(workspace: Workspace, run: RunRecord): Promise<readonly Question[]> {
  const shelf = new StoredSuites(workspace.store);
  const stored = (await shelf.list()).find(({ name }) => name === run.suite);
  if (stored) return shelf.questions(stored);
  try {
    // A web user's suite has a name of their choosing, which must never be taken for a path.
    if (run.suite !== null && isAbsolute(run.suite) && !workspace.place.guest)
      return (await loadSuite(workspace, run.suite, run.db ?? undefined)).questions;
  } catch (error) {
    // A run outlives its file.
    if (!(error instanceof InputError)) throw error;
  }
  return workspace.runs.questions(run.id);
}

/** The suite that was run last of those that have a single question's words. */
async function suiteAround(workspace: Workspace, { id }: RunRecord): Promise<readonly Question[]> {
  const [own] = await workspace.runs.questions(id);
  const words = wordingOf(own?.question ?? "");
  const latest = await workspace.runs.records(0, RUNS_SEARCHED, { suitesOnly: true });
  for (const run of unique(latest, ({ suite, db }) => JSON.stringify([suite, db]))) {
    const questions = await suiteToday(workspace, run);
    if (questions.some(({ question }) => wordingOf(question) === words)) return questions;
  }
  return [];
}
