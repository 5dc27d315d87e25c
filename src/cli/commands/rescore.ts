import { rescore as rescoreRun } from "../../app/runs/rescore.js";
import { stopOnSignal } from "../interrupt.js";
import { type OutcomeFlags, prepareOutcome } from "../run-outcome.js";
import type { Session } from "../session.js";

export function rescore(
  session: Session,
  id: string | undefined,
  flags: OutcomeFlags & { suite?: string },
): Promise<number> {
  return session.withWorkspace((workspace) =>
    stopOnSignal(session, async (signal) => {
      const original = await workspace.runs.record(id === "last" ? undefined : id);
      const suite = flags.suite === undefined ? undefined : session.path(flags.suite);
      const conclude = await prepareOutcome(session, workspace, flags, {
        suite: original.suite,
        inputs: [suite, original.source.kind === "answers" ? original.source.path : undefined],
      });
      const listeners = { onProgress: session.progress("Judging"), onNote: (note: string) => session.note(note) };
      return conclude(await rescoreRun(workspace, original.id, { suite, signal, ...listeners }));
    }),
  );
}
