import { RefusedError } from "../../core/errors.js";
import { checkNames } from "../../incidents/grounding.js";
import { Applier, type Recovered } from "../../proposals/applier.js";
import { withFiles } from "../../proposals/destination.js";
import type { Proposal } from "../../proposals/proposal.js";
import { rejectProposal } from "../../proposals/review.js";
import { announce, notify } from "../incidents/notify.js";
import type { Workspace } from "../project/workspace.js";
import { type ProofOptions, type Proved, prove, proveHelped } from "./prove.js";

function applier({ store, catalog, place }: Workspace): Applier {
  const check = async ({ id, repair }: Proposal): Promise<void> => {
    try {
      if (repair) checkNames(repair.names, await catalog.read());
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      throw new RefusedError(error.code, `${id} names what is no longer there. ${error.message} Nothing was written.`);
    }
  };
  return new Applier(store, withFiles(catalog, place.dir), place.actor, { check, onApplied: announce });
}

/** Writes, reads back and proves. `digest` is that of the content that the person saw. */
export async function approve(
  workspace: Workspace,
  id: string,
  digest?: string,
  options: ProofOptions = {},
): Promise<Proved> {
  const applied = await applier(workspace).approve(id, digest);
  const proved = await prove(workspace, applied.id, options);
  if (applied.repair) return { ...proved, unsent: await notify(workspace) };
  return { ...proved, helped: await proveHelped(workspace, proved.proposal) };
}

export function reject({ store, place }: Workspace, id: string, reason: string, wording?: string): Promise<Proposal> {
  return rejectProposal(store, id, { actor: place.actor, reason, wording });
}

export function revert(workspace: Workspace, id: string, reason?: string): Promise<Proposal> {
  return applier(workspace).revert(id, reason?.trim() || "It was reverted.");
}

/** Every front end calls this when it starts. */
export function recover(workspace: Workspace, except?: string): Promise<Recovered[]> {
  return applier(workspace).recover(except);
}
