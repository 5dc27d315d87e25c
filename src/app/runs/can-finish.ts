import type { AgentSource } from "../../agent/source.js";
import type { InputError } from "../../core/errors.js";
import { NO_MODEL } from "../../models/spec.js";
import type { RunRecord } from "../../runs/run.js";
import { agentToday, type ConnectionChange, changesSince, connectionGone } from "../connections/changes.js";
import { noWarehouse, type Workspace } from "../project/workspace.js";

export interface Finishing {
  readonly changes: readonly ConnectionChange[];
  /** Why it cannot be finished. Undefined if it can. */
  readonly refusal?: InputError;
  /** Set where it starts over on the current connections, with this agent. */
  readonly corrected?: AgentSource;
}

/**
 * Whether a run can be finished now, told without connecting to anything. One run never holds the answers of two
 * servers or of two warehouses, so it takes a corrected connection only while nothing has come from the old one.
 */
export async function canFinish(workspace: Workspace, run: RunRecord): Promise<Finishing> {
  const changes = changesSince(workspace, run);
  const gone = changes.filter((change) => change.gone);
  if (workspace.settings.warehouse === undefined) return { changes, refusal: noWarehouse() };
  if (gone.length === 0) return { changes };
  const refused = (why: string): Finishing => ({ changes, refusal: connectionGone(gone, why) });
  const has = (name: string): boolean => gone.some(({ connection }) => connection === name);
  if (run.rescores !== null || (await workspace.attempts.hasResults(run.id, { ofWarehouse: has("warehouse") })))
    return refused("It has results from before that, and one run never mixes the two.");
  if (!has("agent") && !has("model")) return { changes, corrected: run.source };
  const today = agentToday(workspace, run);
  // Putting no model or Metamend's own agent in the place of the user's is no correction.
  const isCorrection =
    today.kind === "model" ? run.source.kind === "model" && today.model !== NO_MODEL : run.source.kind !== "model";
  return isCorrection ? { changes, corrected: today } : refused("Nothing of the same kind has taken its place.");
}
