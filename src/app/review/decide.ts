import { InputError } from "../../core/errors.js";
import { Applier, type Recovered, recoverWrites } from "../../proposals/applier.js";
import type { Proposal } from "../../proposals/proposal.js";
import { rejectProposal } from "../../proposals/review.js";
import type { Workspace } from "../project/workspace.js";
import { KINDS } from "./kinds/index.js";
import { type ProofOptions, type Proved, prove, proveHelped } from "./prove.js";

function applierOf(workspace: Workspace, { kind }: Proposal): Applier {
  return new Applier(workspace.store, KINDS[kind].destination(workspace), workspace.place.actor);
}

/** Writes, reads back and proves. Here and in `reject`, `digest` is that of the content that the person saw. */
export async function approve(
  workspace: Workspace,
  id: string,
  digest?: string,
  options: ProofOptions = {},
): Promise<Proved> {
  const applied = await applierOf(workspace, await workspace.proposals.get(id)).approve(id, digest);
  const proved = await prove(workspace, applied.id, options);
  const unsent = await KINDS[applied.kind].notify?.(workspace);
  return { ...proved, unsent, helped: await proveHelped(workspace, proved.proposal) };
}

export async function reject(
  { store, place }: Workspace,
  id: string,
  reason: string,
  wording?: string,
  digest?: string,
): Promise<Proposal> {
  if (reason.trim() === "")
    throw new InputError("usage", "A rejection needs a reason. The next draft is written with it in mind.");
  return rejectProposal(store, id, { actor: place.actor, reason: reason.trim(), digest }, wording?.trim() || null);
}

export async function revert(workspace: Workspace, id: string, reason?: string): Promise<Proposal> {
  return applierOf(workspace, await workspace.proposals.get(id)).revert(id, reason?.trim() || "It was reverted.");
}

/** Every front end calls this when it starts. */
export function recover(workspace: Workspace, except?: string): Promise<Recovered[]> {
  return recoverWrites(workspace.store, (proposal) => applierOf(workspace, proposal), except);
}
