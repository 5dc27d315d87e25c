import { chunks } from "../../core/collections.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { ProposalView } from "../../reports/terminal/proposal-report.js";
import type { Workspace } from "../project/workspace.js";

/** With the questions that it is for, as its run had them. */
export async function viewProposal({ runs }: Workspace, proposal: Proposal): Promise<ProposalView> {
  const parts = await Promise.all(
    chunks(proposal.questions, 500).map((ids) => runs.questions(proposal.run ?? "", ids)),
  );
  return { proposal, questions: parts.flat().map(({ question }) => question) };
}
