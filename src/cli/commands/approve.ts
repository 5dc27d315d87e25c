import { approve as approveProposal, type Proved } from "../../app/healing.js";
import { renderChange } from "../../reports/diff.js";
import { blocks } from "../../reports/layout.js";
import { renderReceipt } from "../../reports/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function approve(session: Session, id: string, options: { digest?: string }): Promise<number> {
  const proved = await session.withWorkspace((workspace) => approveProposal(workspace, id, options.digest));
  session.finish(proved.proposal, (proposal, layout) =>
    blocks(...proposal.changes.map((change) => renderChange(change, layout)), renderReceipt(proposal, layout)),
  );
  return proofExitCode(proved);
}

export function proofExitCode({ proposal, interrupted }: Proved): number {
  return interrupted ? EXIT.outage : proposal.proof?.outcome === "STILL_FAILING" ? EXIT.failed : EXIT.ok;
}
