import { healRun } from "../../app/healing/heal-run.js";
import type { Workspace } from "../../app/project/workspace.js";
import { viewProposal } from "../../app/review/view-proposal.js";
import { groupBy } from "../../core/collections.js";
import { count, list } from "../../core/prose.js";
import type { Healing } from "../../healing/heal.js";
import type { Proposal } from "../../proposals/proposal.js";
import { usageLine } from "../../reports/score.js";
import { renderProposal, renderUndrafted } from "../../reports/terminal/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export function heal(session: Session, options: { run?: string; model?: string; budget?: number }): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const healing = await healRun(workspace, {
      ...options,
      onProgress: session.progress("Drafting and trying"),
      onNote: (note) => session.note(note),
    });
    const { run, proposals, undrafted, outage, usage, budget } = healing;
    const { status, note } = await workspace.runs.record(run);
    if (status !== "finished") session.note(`${run} did not finish, so it may have more gaps. ${note ?? ""}`.trim());
    if (!session.json) await showProposals(session, workspace, healing);
    session.show(undrafted, renderUndrafted);
    if (outage) session.note(`The trials stopped. ${outage}`);
    session.finish(proposals, () => (proposals.length > 0 ? waitingLine(proposals) : `Nothing to propose for ${run}.`));
    if (usage.calls > 0) session.say(`This took ${usageLine(usage)}, of a budget of ${count(budget, "call")}.`);
    if (proposals.length > 0) session.next("Review", "review");
    return outage || undrafted.some((gap) => gap.outage) ? EXIT.outage : EXIT.ok;
  });
}

export async function showProposals(session: Session, workspace: Workspace, { proposals }: Healing): Promise<void> {
  for (const proposal of proposals) session.show(await viewProposal(workspace, proposal), renderProposal);
}

export function waitingLine(proposals: readonly Proposal[]): string {
  const kinds = groupBy(proposals, ({ ask, trial }) => (ask ? "asking a question" : (trial?.outcome ?? "untried")));
  const counts = [...kinds].map(([kind, same]) => `${same.length} ${kind}`);
  return `${count(proposals.length, "proposal")} to review: ${list(counts)}. Nothing is written yet.`;
}
