import { factId } from "../../catalog/facts.js";
import { MetamendError } from "../../core/errors.js";
import { draftOwnWords } from "../../healing/own-words.js";
import type { HealSetup } from "../../healing/try-patch.js";
import { questionOf } from "../../proposals/answers.js";
import { isOpen, type OwnText, type Proposal, queuedAt, seal } from "../../proposals/proposal.js";
import { healSetup } from "../healing/heal-setup.js";
import type { Proposed } from "../healing/propose.js";
import type { Workspace } from "../project/workspace.js";
import { onRunToAsk } from "./since-drafted/run-to-ask.js";

// A person's text is saved first and tried afterwards, so that they do not wait for an agent.

async function setupFor(workspace: Workspace, { run }: Proposal, budget?: number): Promise<HealSetup> {
  return healSetup(workspace, run === null ? undefined : await workspace.runs.load(run), budget);
}

/** Guards and places a text, and calls no agent. */
export async function untriedSetup(workspace: Workspace, proposal: Proposal): Promise<HealSetup> {
  return { ...(await setupFor(workspace, proposal)), trials: async () => "It has not been tried yet." };
}

/** Gives a person's waiting text the trial that it lacks. Any other proposal is left as it is. */
export async function tryOwnText(workspace: Workspace, id: string, budget?: number): Promise<Proposed> {
  const proposal = await onRunToAsk(workspace, await workspace.proposals.get(id));
  const { status, author, wording, trial, digest } = proposal;
  if (status !== "pending" || !author || !wording || trial || (await isOvertaken(workspace, proposal)))
    return { proposal, outage: false };
  const { draft, outage } = await draftOwnWords(proposal, wording, await setupFor(workspace, proposal, budget), author);
  if (seal(draft.changes) !== digest) return { proposal, outage };
  const tried = {
    run: draft.run,
    questions: draft.questions,
    trial: draft.trial,
    trialNote: draft.trialNote,
    usage: draft.usage,
  };
  return { proposal: await workspace.proposals.refresh(proposal, tried), outage };
}

/**
 * Moves each answer that adds to one of this proposal's texts onto that text as it now is, since whoever gave it may
 * never come back. Each is sealed anew, and waits for review.
 */
export function carryAnswers(workspace: Workspace, written: Proposal): Promise<void> {
  return eachAnswerOn(workspace, written, async (old, wording, author) => {
    if (isOpen(old) && !(await isOvertaken(workspace, old))) return;
    const setup = await untriedSetup(workspace, old);
    const { draft } = await draftOwnWords({ ...old, follows: old.id }, wording, setup, author);
    const moved = { ...draft, memory: old.memory, queuedAt: queuedAt(old) };
    await workspace.proposals.replace([old].filter(isOpen), moved, setup.actor);
  });
}

/** Tries those that were moved. */
export function tryAnswersOn(workspace: Workspace, written: Proposal): Promise<void> {
  return eachAnswerOn(workspace, written, async ({ id }) => void (await tryOwnText(workspace, id)));
}

/** An answer that cannot be moved or tried stays as it is, and never fails the write. Its page offers a redraft. */
async function eachAnswerOn(
  { proposals }: Workspace,
  written: Proposal,
  work: (answer: Proposal, wording: OwnText, author: string) => Promise<void>,
): Promise<void> {
  const facts = new Set(written.changes.map(factId));
  const all = await proposals.list();
  const isLeft = ({ id, status }: Proposal): boolean =>
    status === "pending" ||
    (status === "stale" && id === written.id && !all.some(({ follows, ask }) => follows === id && !ask));
  for (const one of all.filter((other) => isLeft(other) && other.changes.some((change) => facts.has(factId(change))))) {
    const { author, wording } = one;
    if (!author || !wording || wording.replace || !questionOf(one, all)) continue;
    await work(one, wording, author).catch((error: unknown) => {
      if (!(error instanceof MetamendError)) throw error;
    });
  }
}

async function isOvertaken({ catalog }: Workspace, { changes }: Proposal): Promise<boolean> {
  const current = await catalog.current(changes);
  return changes.some(({ before }, i) => current[i] !== before);
}
