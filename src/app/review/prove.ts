import { MetamendError, RefusedError } from "../../core/errors.js";
import type { Unsent } from "../../incidents/outbox.js";
import type { Proposal } from "../../proposals/proposal.js";
import { inTurn } from "../../store/lease.js";
import type { Workspace } from "../project/workspace.js";
import { KINDS } from "./kinds/index.js";
import type { ProofOptions } from "./kinds/kind.js";

export type { ProofOptions };

export interface Proved {
  readonly proposal: Proposal;
  /** The proof could not run. The write stands, and the proof can be tried again. */
  readonly interrupted: boolean;
  /** Earlier proposals that were STILL_FAILING for want of this one, each with its new proof. */
  readonly helped: readonly Proposal[];
  /** After a repair: what the outbox still holds. */
  readonly unsent?: readonly Unsent[] | undefined;
}

/** Runs an applied proposal's proof. If another command is already doing so, its proof is the answer. */
export async function prove(workspace: Workspace, given: string, options: ProofOptions = {}): Promise<Proved> {
  const { proposals, store, place } = workspace;
  const { id, proof: before } = await proposals.get(given);
  return inTurn(store, `proof-${id}`, {}, async () => {
    const proposal = await proposals.get(id);
    const { kind, status, proof } = proposal;
    if (status !== "applied")
      throw new RefusedError("proposal_not_applied", `${id} is ${status}. Only an applied proposal has a proof.`);
    if (proof && proof.at !== before?.at) return { proposal, interrupted: false, helped: [] };
    let interrupted = false;
    const outcome = await KINDS[kind].prove(workspace, proposal, options).catch((error: unknown) => {
      // An earlier proof is worth more than word of an outage.
      if (!(error instanceof MetamendError) || proof) throw error;
      interrupted = true;
      return { note: error.toldTo(workspace.audience) };
    });
    return { proposal: await proposals.saveProof(id, outcome, place.actor), interrupted, helped: [] };
  });
}

/** Where a question needs two facts, the first proposal's proof fails until the second is written. */
export async function proveHelped(workspace: Workspace, { id, run, proof }: Proposal): Promise<Proposal[]> {
  const passing = (proof?.results ?? []).flatMap((result) => (result.verdict === "pass" ? result.id : []));
  const helped: Proposal[] = [];
  for (const other of await workspace.proposals.list(["applied"])) {
    const waited = other.proof?.results.some((result) => result.verdict === "fail" && passing.includes(result.id));
    try {
      if (waited && other.id !== id && other.run === run) helped.push((await prove(workspace, other.id)).proposal);
    } catch (error) {
      // Its earlier proof stands.
      if (!(error instanceof MetamendError)) throw error;
    }
  }
  return helped;
}
