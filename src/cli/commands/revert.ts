import { revert as revertProposal } from "../../app/review/decide.js";
import { renderRevert } from "../../reports/terminal/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function revert(session: Session, id: string, options: { reason?: string }): Promise<number> {
  session.finish(
    await session.withWorkspace((workspace) => revertProposal(workspace, id, options.reason), { except: id }),
    renderRevert,
  );
  return EXIT.ok;
}
