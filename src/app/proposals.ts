import type { Proposal } from "../proposals/proposal.js";
import type { ProposalView } from "../reports/proposal-report.js";
import type { Question } from "../suites/question.js";
import type { Workspace } from "./workspace.js";

/** The questions that a proposal is for, as its run had them. */
export async function questionsOf({ runs }: Workspace, proposal: Proposal): Promise<Question[]> {
  if (proposal.run === null) return [];
  return (await runs.questions(proposal.run)).filter(({ id }) => proposal.questions.includes(id));
}

export async function viewProposal(workspace: Workspace, proposal: Proposal): Promise<ProposalView> {
  return { proposal, questions: (await questionsOf(workspace, proposal)).map(({ question }) => question) };
}
