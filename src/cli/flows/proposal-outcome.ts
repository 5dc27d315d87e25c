import { resolve } from "node:path";
import type { Workspace } from "../../app/project/workspace.js";
import type { ProofOptions, Proved } from "../../app/review/prove.js";
import { editableAs } from "../../app/review/revise.js";
import { revertCautions, viewProposal } from "../../app/review/view-proposal.js";
import { CONFIRM } from "../../claims/form.js";
import { groupBy } from "../../core/collections.js";
import { count, list } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import { shellWord } from "../../io/command.js";
import { outcomeName, passesEitherWay, trialName } from "../../proposals/outcomes.js";
import { isFromData, type Proposal } from "../../proposals/proposal.js";
import { outboxLine } from "../../reports/incidents/terminal.js";
import { printable } from "../../reports/terminal/layout.js";
import { type Caution, renderProposal } from "../../reports/terminal/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function showProposals(session: Session, workspace: Workspace, all: readonly Proposal[]): Promise<void> {
  if (!session.json) for (const one of all) session.show(await viewProposal(workspace, one), renderProposal);
}

export function waitingLine(proposals: readonly Proposal[]): string {
  if (proposals.length === 0) return "No proposal waits for review.";
  const kinds = groupBy(proposals, ({ ask, trial, kind }) =>
    ask
      ? "asking a question"
      : isFromData({ kind })
        ? "ready to approve"
        : trial && passesEitherWay(trial)
          ? "passing either way"
          : trial?.saving
            ? trialName(trial).replace("saves", "saving")
            : (trial?.outcome ?? "untried"),
  );
  const counts = [...kinds].map(([kind, same]) => `${same.length} ${kind}`);
  return `${count(proposals.length, "proposal")} to review: ${list(counts)}. Nothing is written yet.`;
}

/** One proposal as the command's outcome, and what can be done with it. Gives the exit code. */
export async function finishDraft(
  session: Session,
  workspace: Workspace,
  { proposal, outage }: { readonly proposal: Proposal; readonly outage?: unknown },
): Promise<number> {
  const screen = await session.screen(workspace);
  const view = printable(screen.records(await viewProposal(workspace, proposal, screen.personal)));
  session.finish(proposal, (shown, layout) => renderProposal({ ...view, proposal: shown }, layout));
  const { id, status } = proposal;
  if (status === "pending" && proposal.trial?.complete === false) session.next("Try it again", `redraft ${id}`);
  const barred = status === "pending" && screen.personal.whyNotWrite(proposal);
  if (barred) session.say(`${barred} So it cannot be approved.`);
  else if (status === "pending") session.next("Write it", `approve ${id}`);
  const form = status === "asking" ? proposal.ask?.form : undefined;
  if (form?.confirms !== undefined) session.next("Say yes, or no", `answer ${id} --box ${CONFIRM}=yes`);
  else if (form) session.next("Fill in its boxes", `answer ${id} --box NAME=TEXT`);
  if (status === "asking")
    session.next("Answer", `edit ${id} ${editableAs(proposal) === "owner" ? "--owner NAME" : "--text TEXT"}`);
  if (status === "stale") session.next("Draft it again", `redraft ${id}`);
  for (const { revert } of view.cautions ?? []) if (revert) session.next("Take it back", `revert ${revert}`);
  return outage ? EXIT.outage : EXIT.ok;
}

/** Says what a decision has left out of step. */
export function showCautions(session: Session, cautions: readonly Caution[]): void {
  for (const { text, revert } of cautions) {
    session.say(text);
    if (revert) session.next("Take it back", `revert ${revert}`);
  }
}

/** Names what was written to the catalog and has become personal since. */
export async function showReverts(session: Session, workspace: Workspace): Promise<void> {
  const { personal } = await session.screen(workspace);
  showCautions(session, revertCautions(await workspace.proposals.list(["applied"]), personal));
}

export function proofOptions(session: Session): ProofOptions {
  return { onWait: (seconds) => session.note(`Waiting ${seconds} s for the agent's index (agent.indexSeconds).`) };
}

/** Says what follows from a proof, and gives the exit code. */
export function afterProof(session: Session, { proposal, interrupted, helped, unsent = [] }: Proved): number {
  const patch = proposal.changes.find(({ kind, name }) => kind === "file" && name?.endsWith("/repair.patch"))?.name;
  const apply = patch && `git apply ${shellWord(resolve(session.place.dir, patch))}`;
  if (apply) session.show(apply, (command, { color }) => `In your repository: ${color.cyan(command)}`);
  session.show(unsent, outboxLine);
  for (const { id, gap, proof } of helped)
    session.say(`The proof of ${id}, on ${gapName(gap)}, was rerun: ${proof && outcomeName(proof)}.`);
  const { proof, trial } = proposal;
  const failed = proof !== null && (proof.outcome === "STILL_FAILING" || proof.others.broken.length > 0);
  if (failed && trial?.outcome === "effective" && trial.together.length > 0)
    session.say(
      `Its trial had the fix for ${list(trial.together.map(gapName))} in place too. Approving that reruns this proof.`,
    );
  if (failed) session.next("Take it back", `revert ${proposal.id}`);
  if (interrupted) session.next("Try the proof again", `prove ${proposal.id}`);
  return interrupted ? EXIT.outage : failed ? EXIT.failed : EXIT.ok;
}
