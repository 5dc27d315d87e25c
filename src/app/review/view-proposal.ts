import { chunks } from "../../core/collections.js";
import { behindMemory } from "../../healing/behind-memory.js";
import { Memory } from "../../proposals/memory.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import type { ProposalView } from "../../reports/terminal/proposal-report.js";
import type { Workspace } from "../project/workspace.js";

/** With the questions that it is for, as its run had them. */
export async function viewProposal({ runs, store }: Workspace, proposal: Proposal): Promise<ProposalView> {
  const parts = await Promise.all(
    chunks(proposal.questions, 500).map((ids) => runs.questions(proposal.run ?? "", ids)),
  );
  const behind = isOpen(proposal) ? behindMemory(proposal, await new Memory(store).list()) : [];
  return { proposal, behind, questions: parts.flat().map(({ question }) => question) };
}
