import type { Proposal } from "../../../proposals/proposal.js";
import type { RunRecord } from "../../../runs/run.js";
import { whyNotAskAgain } from "../../connections/changes.js";
import type { Workspace } from "../../project/workspace.js";

/** How many of the latest runs may stand in for a proposal's own. */
const SEARCHED = 20;

/**
 * The proposal as it is tried and proven. Once its run's agent has been replaced, the latest run in which today's agent
 * failed the same questions stands in, with those questions. One made after the write could not show that it helped.
 */
export async function onRunToAsk(workspace: Workspace, proposal: Proposal): Promise<Proposal> {
  const { runs } = workspace;
  if (proposal.run === null || proposal.questions.length === 0) return proposal;
  const own = await runs.record(proposal.run);
  if (!whyNotAskAgain(workspace, own)) return proposal;
  const asked = await runs.questions(own.id, proposal.questions.slice(0, 500));
  const writtenAt = proposal.status === "applied" ? proposal.journal?.writtenAt : undefined;
  const mayStandIn = (run: RunRecord): boolean =>
    run.createdAt > own.createdAt &&
    (!writtenAt || run.createdAt < writtenAt) &&
    run.source.kind !== "answers" &&
    !whyNotAskAgain(workspace, run);
  for (const run of (await runs.records(0, SEARCHED)).filter(mayStandIn)) {
    const questions: string[] = [];
    for (const { id, question, holdout } of await runs.questions(
      run.id,
      asked.map((one) => one.id),
    )) {
      const isSame = !holdout && asked.some((one) => one.id === id && one.question === question);
      if (isSame && (await runs.result(run, id)).result.verdict === "fail") questions.push(id);
    }
    if (questions.length > 0) return { ...proposal, run: run.id, questions };
  }
  return proposal;
}
