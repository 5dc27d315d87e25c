import { reject as rejectProposal } from "../../app/review/decide.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function reject(
  session: Session,
  id: string,
  options: { reason: string; wording?: string },
): Promise<number> {
  const rejected = await session.withWorkspace((workspace) =>
    rejectProposal(workspace, id, options.reason, options.wording),
  );
  session.finish(rejected, (proposal) => `Rejected ${proposal.id}. Later drafts for this gap respect your reason.`);
  return EXIT.ok;
}
