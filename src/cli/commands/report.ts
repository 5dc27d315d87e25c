import { EXIT } from "../exit-codes.js";
import { type OutcomeFlags, prepareOutcome } from "../run-outcome.js";
import type { Session } from "../session.js";

export function report(session: Session, id: string | undefined, flags: OutcomeFlags): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const run = await workspace.runs.load(id === "last" ? undefined : id);
    const conclude = await prepareOutcome(session, workspace, flags, { suite: run.suite, record: run });
    const code = await conclude(run);
    return flags.minPass === undefined && flags.baseline === undefined ? EXIT.ok : code;
  });
}
