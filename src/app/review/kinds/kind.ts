import { type MetamendError, RefusedError, type Step } from "../../../core/errors.js";
import type { Unsent } from "../../../incidents/outbox.js";
import type { Destination } from "../../../proposals/destination.js";
import type { Proof } from "../../../proposals/outcomes.js";
import type { Proposal } from "../../../proposals/proposal.js";
import type { HealOptions } from "../../healing/heal-run.js";
import type { Proposed } from "../../healing/propose.js";
import type { Workspace } from "../../project/workspace.js";

export interface ProofOptions {
  /** Called before the wait for an agent's own index. */
  readonly onWait?: ((seconds: number) => void) | undefined;
}

/** All kinds share the seal, the review, the journal, the memory and the audit log. This is where they differ. */
export interface ProposalKind {
  /** Whether a reviewer may reword it. */
  readonly hasWords?: boolean;
  /** Its check, its write and its undo. */
  destination(workspace: Workspace): Destination;
  /** Once it is applied: its proof, or why it has none. */
  prove(workspace: Workspace, proposal: Proposal, options: ProofOptions): Promise<Proof | { note: string }>;
  /** Whether a rerun could give it a proof. */
  canProve?(workspace: Workspace, proposal: Proposal): Promise<boolean>;
  /** Why a pending one would get no proof, where a reviewer would expect one. */
  whyNoProof?(workspace: Workspace, proposal: Proposal): Promise<MetamendError | undefined>;
  /** Whether `redraft` would give a pending one a trial that it lacks, or has only with an agent that is gone. */
  canTry?(workspace: Workspace, proposal: Proposal): Promise<boolean>;
  /** Whether an open proposal only makes sense with this one, and so goes when this one is turned down. */
  takesAlong?(proposal: Proposal, other: Proposal): boolean;
  /** Tells others of an approval, and gives what could not be sent. */
  notify?(workspace: Workspace): Promise<Unsent[]>;
  /** Undefined if it can be drafted again. It calls no model. */
  whyNoRedraft(workspace: Workspace, old: Proposal): Promise<NoRedraft | undefined>;
  redraft?(workspace: Workspace, old: Proposal, options: HealOptions): Promise<Proposed>;
}

export interface NoRedraft {
  readonly problem: string;
  readonly step?: Step;
  /** The id of the entry of the memory that stands in the way. */
  readonly entry?: string;
  /** Only another run of its suite can lead to a draft. */
  readonly needsRun?: true;
}

export function notRedrafted({ id }: Proposal, why: string, step?: Step): RefusedError {
  return new RefusedError("not_redrafted", `${id} was not drafted again. ${why}`.trim(), step);
}
