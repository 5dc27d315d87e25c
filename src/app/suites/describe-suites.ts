import type { RunRecord } from "../../runs/run.js";
import { type StoredSuite, StoredSuites, type SuiteCounts } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";

/** A stored suite, with what can be done with it now. */
export interface DescribedSuite extends StoredSuite, SuiteCounts {
  readonly canRun: boolean;
  readonly canCheck: boolean;
}

export async function describeSuite({ store, settings }: Workspace, suite: StoredSuite): Promise<DescribedSuite> {
  const counts = await new StoredSuites(store).counts(suite);
  const hasWarehouse = settings.warehouse !== undefined;
  return {
    ...suite,
    ...counts,
    canRun: hasWarehouse && counts.size > counts.unconfirmed,
    canCheck: hasWarehouse && counts.queries > 0,
  };
}

/** The suites that a Run button may be shown for. */
export async function runnableSuites(workspace: Workspace): Promise<DescribedSuite[]> {
  const suites = await new StoredSuites(workspace.store).list();
  return (await Promise.all(suites.map((suite) => describeSuite(workspace, suite)))).filter(({ canRun }) => canRun);
}

/** Undefined for a single question, a run of a file on the command line, and a suite that has been deleted. */
export async function suiteOfRun(workspace: Workspace, { suite }: RunRecord): Promise<DescribedSuite | undefined> {
  const stored = (await new StoredSuites(workspace.store).list()).find(({ name }) => name === suite);
  return stored && describeSuite(workspace, stored);
}
