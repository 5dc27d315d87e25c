import type { Workspace } from "../../app/project/workspace.js";
import { answer } from "../../app/review/answer.js";
import { aftermathOf } from "../../app/review/view-question.js";
import { RefusedError } from "../../core/errors.js";
import type { Job, Outcome } from "../../jobs/stored-jobs.js";
import { isFromData } from "../../proposals/proposal.js";
import { enqueue, type Task } from "./tasks.js";

/** Saves an answer. Its trial is a job of its own, so that whoever gave it is thanked without waiting for an agent. */
export async function takeAnswer(
  workspace: Workspace,
  task: Task & { kind: "answer" },
  { starts, actor }: Job<Task>,
): Promise<Outcome> {
  // A worker may have gone down just after it saved the answer.
  const before = starts > 0 ? await aftermathOf(workspace, await workspace.proposals.get(task.proposal)) : undefined;
  const saved = before?.answer?.given.author === actor ? before.answer.given : undefined;
  const { id, wording, kind } = saved ?? (await answer(workspace, task.proposal, task));
  if (wording && !isFromData({ kind }))
    await enqueue(workspace.store, actor, { kind: "try", proposal: id }).catch((error: unknown) => {
      // With too many jobs waiting it stays untried, which its page says.
      if (!(error instanceof RefusedError)) throw error;
    });
  return { made: id, notes: [] };
}
