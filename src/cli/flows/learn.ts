import type { Workspace } from "../../app/project/workspace.js";
import { type LearnOptions, learn } from "../../app/upkeep/learn.js";
import { renderUndrafted } from "../../reports/terminal/proposal-report.js";
import { sqlReadRows } from "../../reports/upkeep-words.js";
import type { Session } from "../session.js";
import { showProposals, waitingLine } from "./proposal-outcome.js";

export async function learnAndShow(session: Session, workspace: Workspace, options: LearnOptions): Promise<void> {
  const { onProgress } = session.listeners("Learning");
  const learning = await learn(workspace, { ...options, onProgress });
  await session.screen(workspace);
  const { proposals, drafted, heldBack } = learning;
  await showProposals(session, workspace, proposals);
  session.show(learning, (shown, layout) => layout.section("SQL that was read", sqlReadRows(shown)));
  session.show(learning.undrafted, renderUndrafted);
  session.note(...learning.notes);
  session.finishList(proposals, waitingLine, "Nothing to propose.");
  if (drafted < proposals.length) session.say(`${proposals.length - drafted} of them waited already.`);
  if (heldBack > 0)
    session.say(`${heldBack} more held back. Decide on these and learn again, or give a higher --limit.`);
  if (proposals.length > 0) session.next("Review", "review");
}
