import { healRun } from "../../app/healing.js";
import { viewProposal } from "../../app/proposals.js";
import type { Workspace } from "../../app/workspace.js";
import { count } from "../../core/prose.js";
import type { Healing } from "../../healing/heal.js";
import { renderProposal, renderUndrafted } from "../../reports/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export function heal(session: Session, options: { run?: string; model?: string }): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const healing = await healRun(workspace, { ...options, onProgress: session.progress("Drafting") });
    const { run, proposals, undrafted } = healing;
    const { status, note } = await workspace.runs.record(run);
    if (status !== "finished") session.note(`${run} did not finish, so it may have more gaps. ${note ?? ""}`.trim());
    if (!session.json) await showProposals(session, workspace, healing);
    session.show(undrafted, renderUndrafted);
    session.finish(proposals, () =>
      proposals.length > 0
        ? `${count(proposals.length, "proposal")} to review. Nothing is written yet.`
        : `Nothing to propose for ${run}.`,
    );
    if (proposals.length > 0) session.next("Review", "review");
    return undrafted.some(({ outage }) => outage) ? EXIT.outage : EXIT.ok;
  });
}

export async function showProposals(session: Session, workspace: Workspace, { proposals }: Healing): Promise<void> {
  for (const proposal of proposals) session.show(await viewProposal(workspace, proposal), renderProposal);
}
