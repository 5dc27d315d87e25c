import type { Workspace } from "../../app/project/workspace.js";
import { editableAs } from "../../app/review/revise.js";
import { viewProposal } from "../../app/review/view-proposal.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import { printable } from "../../reports/terminal/layout.js";
import { renderProposal, renderProposalList } from "../../reports/terminal/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export function proposals(session: Session, id: string | undefined): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    if (id === undefined) {
      const all = await workspace.proposals.list();
      session.finish(all, (shown, layout) =>
        shown.length > 0 ? renderProposalList(shown, layout) : "There are no proposals yet.",
      );
      if (all.length === 0) session.next("Draft some for the last run's gaps", "heal");
      if (all.some(isOpen)) session.next("Review", "review");
      return EXIT.ok;
    }
    await showProposal(session, workspace, await workspace.proposals.get(id));
    return EXIT.ok;
  });
}

/** One proposal as the command's outcome, and what can be done with it. */
export async function showProposal(session: Session, workspace: Workspace, proposal: Proposal): Promise<void> {
  const { questions } = await viewProposal(workspace, proposal);
  session.finish(proposal, (shown, layout) =>
    renderProposal({ proposal: shown, questions: printable(questions) }, layout),
  );
  const { id, status } = proposal;
  if (status === "pending" && proposal.trial?.complete === false) session.next("Try it again", `redraft ${id}`);
  if (status === "pending") session.next("Write it", `approve ${id}`);
  if (status === "asking")
    session.next("Answer", `edit ${id} ${editableAs(proposal) === "owner" ? "--owner NAME" : "--text TEXT"}`);
  if (status === "stale") session.next("Draft it again", `redraft ${id}`);
}
