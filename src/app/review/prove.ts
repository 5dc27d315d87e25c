import { setTimeout as sleep } from "node:timers/promises";
import { opposites } from "../../catalog/facts.js";
import { MetamendError, RefusedError } from "../../core/errors.js";
import { Budget } from "../../healing/trial/budget.js";
import { runProof } from "../../healing/trial/proof.js";
import { exposureOf } from "../../healing/trial/regressions.js";
import type { Unsent } from "../../incidents/outbox.js";
import { KINDS } from "../../proposals/kinds.js";
import type { Proof } from "../../proposals/outcomes.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Run } from "../../runs/run.js";
import { inTurn } from "../../store/lease.js";
import { isOutside, openExaminer } from "../agents/open-agent.js";
import { NO_AGENT } from "../healing/heal-setup.js";
import type { Workspace } from "../project/workspace.js";

export interface Proved {
  readonly proposal: Proposal;
  /** The proof could not run. The write stands, and the proof can be tried again. */
  readonly interrupted: boolean;
  /** Earlier proposals that were STILL_FAILING for want of this one, each with its new proof. */
  readonly helped: readonly Proposal[];
  /** After a repair: what the outbox still holds. */
  readonly unsent?: readonly Unsent[];
}

export interface ProofOptions {
  /** Called before the wait for an agent's own index. */
  readonly onWait?: ((seconds: number) => void) | undefined;
}

/**
 * Reruns an applied proposal's questions on the live catalog, with the agent that failed them. If another command is
 * already doing so, its proof is the answer.
 */
export async function prove(workspace: Workspace, id: string, options: ProofOptions = {}): Promise<Proved> {
  const before = await workspace.proposals.get(id);
  return inTurn(workspace.store, `proof-${before.id}`, {}, async () => {
    const proposal = await workspace.proposals.get(before.id);
    const proved = proposal.status === "applied" && proposal.proof && proposal.proof.at !== before.proof?.at;
    return proved ? { proposal, interrupted: false, helped: [] } : proveNow(workspace, proposal, options);
  });
}

async function proveNow(workspace: Workspace, proposal: Proposal, options: ProofOptions): Promise<Proved> {
  const { proposals, runs, place } = workspace;
  if (proposal.status !== "applied")
    throw new RefusedError(
      "proposal_not_applied",
      `${proposal.id} is ${proposal.status}. Only an applied proposal has a proof.`,
    );
  const save = async (outcome: Proof | { note: string }, interrupted = false): Promise<Proved> => ({
    proposal: await proposals.saveProof(proposal.id, outcome, place.actor),
    interrupted,
    helped: [],
  });
  if (proposal.changes.every(({ kind }) => kind === "owner"))
    return save({ note: "An owner changes no answer, so nothing was rerun." });
  const { proofNote } = KINDS[proposal.kind];
  if (proofNote !== null) return save({ note: proofNote });
  if (proposal.run === null || proposal.questions.length === 0)
    return save({ note: "It is for no question, so nothing was rerun." });
  const run = await runs.load(proposal.run);
  if (run.source.kind === "answers") return save({ note: NO_AGENT });
  try {
    return await save(await rerun(workspace, proposal, run, options));
  } catch (error) {
    // An earlier proof is worth more than word of an outage.
    if (!(error instanceof MetamendError) || proposal.proof) throw error;
    return save({ note: `${error.message} "metamend prove ${proposal.id}" tries again.` }, true);
  }
}

async function rerun(
  workspace: Workspace,
  proposal: Proposal,
  run: Run,
  { onWait }: ProofOptions,
): ReturnType<typeof runProof> {
  const { settings, runs, catalog } = workspace;
  const { changes, journal, decidedAt, trial } = proposal;
  const wait = Date.parse(journal?.writtenAt ?? decidedAt ?? "") + settings.agent.indexSeconds * 1000 - Date.now();
  if (isOutside(run.source) && settings.agent.liveCatalog && wait > 0) {
    onWait?.(Math.ceil(wait / 1000));
    await sleep(wait);
  }
  const all = await runs.questions(run.id);
  const { examiner: live, examinerOn, provenance } = await openExaminer(workspace, run.source);
  const { examiner: without } = workspace.own(await examinerOn(await catalog.overlay(opposites(changes))));
  const exposure = exposureOf(
    run,
    all.filter(({ id }) => !proposal.questions.includes(id)),
    await workspace.proposals.list(),
  );
  return runProof(
    {
      ...exposure,
      questions: all.filter(({ id }) => proposal.questions.includes(id)),
      changes,
      supported: trial?.outcome === "effective",
      live,
      without,
      provenance,
      concurrency: settings.concurrency,
      saveContext: (examined) => workspace.attempts.saveContexts([examined]),
    },
    new Budget(settings.limits.healCalls),
  );
}

/** Where a question needs two facts, the first proposal's proof fails until the second is written. */
export async function proveHelped(workspace: Workspace, { id, run, proof }: Proposal): Promise<Proposal[]> {
  const passing = (proof?.results ?? []).flatMap((result) => (result.verdict === "pass" ? result.id : []));
  const waited = (await workspace.proposals.list()).filter((other) => {
    const failing = (other.proof?.results ?? []).filter(({ verdict }) => verdict === "fail");
    return (
      other.id !== id &&
      other.run === run &&
      other.status === "applied" &&
      failing.some((result) => passing.includes(result.id))
    );
  });
  const helped: Proposal[] = [];
  for (const other of waited) {
    try {
      helped.push((await prove(workspace, other.id)).proposal);
    } catch (error) {
      // Its earlier proof stands.
      if (!(error instanceof MetamendError)) throw error;
    }
  }
  return helped;
}
