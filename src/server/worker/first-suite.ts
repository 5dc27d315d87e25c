import type { Workspace } from "../../app/project/workspace.js";
import { waitingIn } from "../../app/suites/confirm-stored.js";
import { type ExpectedResult, openResults } from "../../app/suites/expected-results.js";
import { draftStoredSuite } from "../../app/upkeep/draft-suite.js";
import type { Outcome } from "../../jobs/stored-jobs.js";
import type { Turn } from "../../jobs/worker.js";
import { draftedLine, skippedLines } from "../../reports/drafted-words.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import type { Task } from "./tasks.js";

/** About as many as a person decides on in one sitting. */
const RESULTS_AHEAD = 20;

/** It carries the results of the next questions to the pages that show them, since no page asks a warehouse. */
export interface WithResults extends Outcome {
  readonly results?: readonly ExpectedResult[];
}

export async function draftForPage(
  workspace: Workspace,
  { name, limit }: Task & { kind: "draft-suite" },
  { signal, onProgress }: Turn<Task>,
): Promise<WithResults> {
  const { suite, ...drafted } = await draftStoredSuite(workspace, name, { limit, signal, onProgress });
  const notes = [draftedLine(drafted, name), ...skippedLines(drafted)];
  return suite ? { made: suite.id, notes, results: await resultsFrom(workspace, suite, undefined, signal) } : { notes };
}

export async function runUnconfirmed(
  workspace: Workspace,
  { suite: id, from }: Task & { kind: "results" },
  { signal }: Turn<Task>,
): Promise<WithResults> {
  const suite = await new StoredSuites(workspace.store).get(id);
  return { notes: [], results: await resultsFrom(workspace, suite, from, signal) };
}

async function resultsFrom(workspace: Workspace, suite: StoredSuite, from: string | undefined, signal: AbortSignal) {
  const [resultOf, results]: [(sql: string) => Promise<ExpectedResult>, ExpectedResult[]] = [
    await openResults(workspace),
    [],
  ];
  for (const { sql } of (await waitingIn(workspace, suite, from)).slice(0, RESULTS_AHEAD)) {
    signal.throwIfAborted();
    if (sql[0] !== undefined) results.push(await resultOf(sql[0]));
  }
  return results;
}
