import { chunks } from "../../core/collections.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { ProposalView } from "../../reports/terminal/proposal-report.js";
import type { Question } from "../../suites/question.js";
import type { Workspace } from "../project/workspace.js";

/** The questions that a proposal is for, as its run had them. */
async function questionsOf({ runs }: Workspace, proposal: Proposal): Promise<Question[]> {
  const { run } = proposal;
  if (run === null) return [];
  const parts = await Promise.all(chunks(proposal.questions, 500).map((ids) => runs.questions(run, ids)));
  return parts.flat();
}

export async function viewProposal(workspace: Workspace, proposal: Proposal): Promise<ProposalView> {
  return { proposal, questions: (await questionsOf(workspace, proposal)).map(({ question }) => question) };
}
