import { viewProposal } from "../../app/proposals.js";
import { printable } from "../../reports/layout.js";
import { renderProposal, renderProposalList } from "../../reports/proposal-report.js";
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
      if (all.some(({ status }) => status === "pending")) session.next("Review", "review");
      return EXIT.ok;
    }
    const proposal = await workspace.proposals.get(id);
    const { questions } = await viewProposal(workspace, proposal);
    session.finish(proposal, (shown, layout) =>
      renderProposal({ proposal: shown, questions: printable(questions) }, layout),
    );
    return EXIT.ok;
  });
}
