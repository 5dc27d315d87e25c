import { prove as proveProposal } from "../../app/review/prove.js";
import { renderProof } from "../../reports/terminal/outcome-report.js";
import type { Session } from "../session.js";
import { afterProof, proofOptions } from "./approve.js";

export async function prove(session: Session, id: string): Promise<number> {
  const proved = await session.withWorkspace((workspace) => proveProposal(workspace, id, proofOptions(session)));
  session.finish(proved.proposal, renderProof);
  return afterProof(session, proved);
}
