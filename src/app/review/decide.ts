import { InputError, RefusedError } from "../../core/errors.js";
import { Applier, type Recovered, recoverWrites } from "../../proposals/applier.js";
import type { Proposal } from "../../proposals/proposal.js";
import { rejectProposal } from "../../proposals/review.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Store } from "../../store/store.js";
import { keptText } from "../project/kept-text.js";
import type { Workspace } from "../project/workspace.js";
import { askAgain } from "./ask-again.js";
import { KINDS } from "./kinds/index.js";
import { heldToCatalog } from "./other-catalog.js";
import { carryAnswers, tryAnswersOn } from "./own-text.js";
import { type ProofOptions, type Proved, prove, proveHelped } from "./prove.js";
import { dropProofsResting } from "./since-drafted/fallen-proofs.js";
import { mayHoldValues, nowPersonal } from "./since-drafted/now-personal.js";

function applierOf(workspace: Workspace, { kind }: Proposal): Applier {
  const destination = heldToCatalog(workspace, KINDS[kind].destination(workspace));
  const check = async (proposal: Proposal): Promise<void> => {
    await destination.check?.(proposal);
    await refuseIfPersonal(workspace, proposal);
  };
  const onReverted = (store: Store, proposal: Proposal) => dropProofsResting(store, proposal, workspace.place.actor);
  return new Applier(workspace.store, { ...destination, check, onReverted }, workspace.place.actor);
}

/** The catalog is read anew, wherever it is, since a tag may be seconds old. One that is down is an outage, and no refusal. */
async function refuseIfPersonal(workspace: Workspace, proposal: Proposal): Promise<void> {
  if (!mayHoldValues(proposal)) return;
  const catalog = await workspace.catalog.read();
  const why = (await nowPersonal(workspace, async () => catalog)).whyNotWrite(proposal);
  if (why) throw new RefusedError("proposal_stale", `${why} Nothing was written.`);
}

/** Writes or reverts it. The answers that wait on its texts then follow, as it does itself if it is one and was found stale. */
async function changing(
  workspace: Workspace,
  id: string,
  work: (applier: Applier) => Promise<Proposal>,
): Promise<Proposal> {
  const proposal = await workspace.proposals.get(id);
  return work(applierOf(workspace, proposal)).finally(() => carryAnswers(workspace, proposal));
}

/** Writes, reads back and proves. Here and in `reject`, `digest` is that of the content that the person saw. */
export async function approve(
  workspace: Workspace,
  id: string,
  digest?: string,
  options: ProofOptions = {},
): Promise<Proved> {
  const applied = await changing(workspace, id, (applier) => applier.approve(id, digest));
  return afterWrite(workspace, applied.id, options);
}

export function writeApproved(workspace: Workspace, id: string): Promise<Proposal> {
  return changing(workspace, id, (applier) => applier.write(id));
}

/** Proves an applied proposal, and tells whoever should hear of it. */
export async function afterWrite(workspace: Workspace, id: string, options: ProofOptions = {}): Promise<Proved> {
  const proved = await prove(workspace, id, options);
  const unsent = await KINDS[proved.proposal.kind].notify?.(workspace);
  const helped = await proveHelped(workspace, proved.proposal);
  await tryAnswersOn(workspace, proved.proposal);
  return { ...proved, unsent, helped };
}

/** `check` may refuse it, in the transaction that records it. */
export async function reject(
  workspace: Workspace,
  id: string,
  reason: string,
  wording?: string,
  digest?: string,
  check?: (inside: Store) => Promise<void>,
): Promise<Proposal> {
  if (reason.trim() === "")
    throw new InputError("usage", "A rejection needs a reason. The next draft is written with it in mind.");
  const { store, place } = workspace;
  const decision = { actor: place.actor, reason: await keptText(workspace, reason), digest };
  const wanted = (await keptText(workspace, wording)) || null;
  const rejected = await store.transaction(async (inside) => {
    await check?.(inside);
    return takeAlong(inside, await rejectProposal(inside, id, decision, wanted), place.actor);
  });
  await askAgain(workspace, rejected);
  return rejected;
}

export async function revert(workspace: Workspace, id: string, reason?: string): Promise<Proposal> {
  const why = (await keptText(workspace, reason)) || null;
  const reverted = await changing(workspace, id, (applier) => applier.revert(id, why));
  await askAgain(workspace, reverted);
  return takeAlong(workspace.store, reverted, workspace.place.actor);
}

/** Rejects the open proposals that make no sense without this one, and gives it back. */
async function takeAlong(store: Store, ended: Proposal, actor: string): Promise<Proposal> {
  const proposals = new StoredProposals(store);
  const reason = `It went with ${ended.id}, which was ${ended.status}${ended.reason ? `: ${ended.reason}` : "."}`;
  for (const other of await proposals.open())
    if (KINDS[ended.kind].takesAlong?.(ended, other))
      await proposals.move(other, "rejected", { actor, decision: { reason } });
  return ended;
}

/** Every front end calls this when it starts. */
export function recover(workspace: Workspace, except?: string): Promise<Recovered[]> {
  return recoverWrites(workspace.store, (proposal) => applierOf(workspace, proposal), except);
}
