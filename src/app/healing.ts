import { Privacy } from "../catalog/privacy.js";
import { MetamendError, RefusedError } from "../core/errors.js";
import { type Healing, heal } from "../healing/heal.js";
import { Patcher } from "../healing/patcher.js";
import { runProof } from "../healing/proof.js";
import type { Proposal } from "../proposals/proposal.js";
import { Review } from "../proposals/review.js";
import type { OnProgress } from "../runs/execute.js";
import { modelSpec, openExaminer, workspaceModel } from "./agents.js";
import { questionsOf } from "./proposals.js";
import type { Workspace } from "./workspace.js";

export interface HealOptions {
  /** The latest by default. */
  readonly run?: string | undefined;
  readonly model?: string | undefined;
  readonly onProgress?: OnProgress | undefined;
}

export async function healRun(workspace: Workspace, options: HealOptions = {}): Promise<Healing> {
  const run = await workspace.runs.load(options.run);
  const model = await workspaceModel(workspace, modelSpec(workspace, options.model ?? run.chosenModel));
  const catalog = await workspace.catalog.read();
  const privacy = new Privacy(catalog, workspace.settings.privacy);
  const patcher = new Patcher({ catalog, model, privacy, dialect: run.dialect });
  return heal(run, { store: workspace.store, catalog: workspace.catalog, patcher, onProgress: options.onProgress });
}

export interface Proved {
  readonly proposal: Proposal;
  /** The proof could not run. The write stands, and the proof can be tried again. */
  readonly interrupted: boolean;
}

/** Writes, reads back and proves. `digest` is that of the content that the person saw. */
export async function approve(workspace: Workspace, id: string, digest?: string): Promise<Proved> {
  const { store, catalog, place } = workspace;
  const applied = await new Review(store, catalog).approve(id, { actor: place.actor, digest });
  return prove(workspace, applied.id);
}

export function reject({ store, catalog, place }: Workspace, id: string, reason: string): Promise<Proposal> {
  return new Review(store, catalog).reject(id, reason, { actor: place.actor });
}

/** Reruns an applied proposal's questions on the live catalog, with the agent that failed them. */
export async function prove(workspace: Workspace, id: string): Promise<Proved> {
  const { proposals, runs } = workspace;
  const proposal = await proposals.get(id);
  if (proposal.status !== "applied") {
    throw new RefusedError(
      "proposal_not_applied",
      `${proposal.id} is ${proposal.status}. Only an applied proposal has a proof.`,
    );
  }
  const without = async (note: string, interrupted = false): Promise<Proved> => ({
    proposal: await proposals.saveProof(proposal.id, { note }),
    interrupted,
  });
  if (proposal.changes.every(({ kind }) => kind === "owner"))
    return without("An owner changes no answer, so nothing was rerun.");
  if (proposal.run === null) return without("It is for no question, so nothing was rerun.");
  const { source } = await runs.record(proposal.run);
  if (source.kind === "answers") {
    return without(
      "The run scored ready-made answers, so there is no agent to ask again. Make new answers and run them.",
    );
  }
  const questions = await questionsOf(workspace, proposal);
  try {
    const { examiner, provenance } = await openExaminer(workspace, source, questions);
    const outcome = await runProof(questions, examiner, runs, provenance);
    return { proposal: await proposals.saveProof(proposal.id, outcome), interrupted: false };
  } catch (error) {
    // An earlier proof is worth more than word of an outage.
    if (!(error instanceof MetamendError) || proposal.proof) throw error;
    return without(`${error.message} "metamend prove ${proposal.id}" tries again.`, true);
  }
}
