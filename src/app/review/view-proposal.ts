import { chunks } from "../../core/collections.js";
import { capitalise } from "../../core/prose.js";
import { questionsOf } from "../../core/subject.js";
import { behindMemory } from "../../healing/behind-memory.js";
import { turnedDownBefore } from "../../proposals/answers.js";
import { Memory } from "../../proposals/memory.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import type { Caution, ProposalView } from "../../reports/terminal/proposal-report.js";
import { readAudit } from "../../store/audit.js";
import { followUpCautions } from "../impact/follow-up.js";
import type { Workspace } from "../project/workspace.js";
import type { NowPersonal } from "./since-drafted/now-personal.js";
import { withStandingMeanings } from "./since-drafted/standing-meanings.js";

/** With the questions that it is for, as its run had them. */
export async function viewProposal(
  workspace: Workspace,
  stored: Proposal,
  personal?: NowPersonal,
): Promise<ProposalView> {
  const { runs, store } = workspace;
  const proposal = await withStandingMeanings(store, stored);
  const parts = await Promise.all(
    chunks(questionsOf(proposal), 500).map((ids) => runs.questions(proposal.run ?? "", ids)),
  );
  const memory = isOpen(proposal) ? await new Memory(store).list() : [];
  const [behind, turnedDown] = [behindMemory(proposal, memory), turnedDownBefore(proposal, memory)?.text];
  const [why, cautions] = [await whyEnded(workspace, proposal), await cautionsOn(workspace, proposal, personal)];
  return { proposal, turnedDown, behind, why, cautions, questions: parts.flat().map(({ question }) => question) };
}

/** A person's reason, or else the cause that was recorded as it became stale or was superseded. */
export async function whyEnded(
  { store }: Workspace,
  { id, status, reason, journal }: Proposal,
): Promise<string | null> {
  if (reason !== null || (status !== "stale" && status !== "superseded")) return reason;
  // A write that is undone records its cause as the undo begins.
  const [entry] = await readAudit(store, { subject: id, actions: [journal?.undo ? "reverting" : status] }, 1);
  return entry?.detail ? capitalise(entry.detail).replace(/(?<!\.)$/, ".") : null;
}

export async function cautionsOn(workspace: Workspace, proposal: Proposal, personal?: NowPersonal): Promise<Caution[]> {
  if (proposal.impact) return followUpCautions(workspace, proposal);
  const text = personal?.whyRevert(proposal);
  return text ? [{ text: `${text} Revert it to take them out.`, revert: proposal.id }] : [];
}

/** One for each of these that wrote values which are personal now. */
export function revertCautions(proposals: readonly Proposal[], personal: NowPersonal): Caution[] {
  return proposals.flatMap((proposal) => {
    const [text, { id }] = [personal.whyRevert(proposal), proposal];
    return text ? { text, see: { id, label: "Open it to revert it" }, revert: id } : [];
  });
}
