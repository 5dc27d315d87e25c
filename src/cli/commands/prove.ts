import { prove as proveProposal } from "../../app/healing.js";
import { renderProof } from "../../reports/proposal-report.js";
import type { Session } from "../session.js";
import { proofExitCode } from "./approve.js";

export async function prove(session: Session, id: string): Promise<number> {
  const proved = await session.withWorkspace((workspace) => proveProposal(workspace, id));
  session.finish(proved.proposal, renderProof);
  return proofExitCode(proved);
}
