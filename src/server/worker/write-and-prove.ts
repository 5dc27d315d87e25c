import type { Workspace } from "../../app/project/workspace.js";
import { afterWrite, writeApproved } from "../../app/review/decide.js";
import { RefusedError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import type { Turn, TurnEnd } from "../../jobs/worker.js";
import type { Task } from "./tasks.js";

/** Writes what has been approved, and then moves to another lane for the proofs, so that no write waits for an agent. */
export async function writeAndProve(
  workspace: Workspace,
  { proposals: ids, passedOver }: Task & { kind: "write" },
  { job, signal, onProgress }: Turn<Task>,
): Promise<TurnEnd> {
  const notes = passedOver ?? [];
  if (job.lane !== "proof") {
    let written = false;
    for (const id of ids) {
      try {
        written = (await writeApproved(workspace, id)).status === "applied" || written;
      } catch (error) {
        // Of several, each one's own page says what became of it. One that waits again was withdrawn by a cancel.
        const { status } = await workspace.proposals.get(id);
        if (!(error instanceof RefusedError && (status === "pending" || (passedOver && status === "stale"))))
          throw error;
      }
    }
    if (written) return { goesOnIn: "proof" };
    signal.throwIfAborted();
    return { made: ids[0], notes };
  }
  let withdrawn = 0;
  for (const [done, id] of ids.entries()) {
    if (ids.length > 1) onProgress(done, ids.length);
    const { status, proof } = await workspace.proposals.get(id);
    if (status === "applied" && !proof) await afterWrite(workspace, id);
    if (status === "pending") withdrawn++;
  }
  const cut = `It was cancelled after some had been written. Those stand, and ${count(withdrawn, "approval was", "approvals were")} withdrawn.`;
  return { made: ids[0], notes: withdrawn > 0 ? [...notes, cut] : notes };
}
