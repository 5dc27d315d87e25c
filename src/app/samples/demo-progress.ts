import { basename } from "node:path";
import { gapKey } from "../../core/subject.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import type { Run, RunRecord } from "../../runs/run.js";
import { blockingGaps } from "../../runs/score/run-causes.js";
import type { Workspace } from "../project/workspace.js";

// How far the demo has come is read from its runs and proposals, since other commands and the browser move it on too.

/** The whole runs of the suite, oldest first. The folder may have been moved since. */
async function runsOf({ runs }: Workspace, suite: string): Promise<RunRecord[]> {
  const all = await runs.records(0, 2 ** 31 - 1, { suitesOnly: true });
  return all
    .filter((run) => basename(run.suite ?? "") === basename(suite) && !run.filtered && run.rescores === null)
    .filter(({ source }) => source.kind !== "answers")
    .reverse();
}

/** The run that the demo began with, on this model if one is named. Where none has finished, the latest. */
export async function firstRun(workspace: Workspace, suite: string, model?: string): Promise<Run | undefined> {
  const own = (await runsOf(workspace, suite)).filter(
    (run) => model === undefined || [run.chosenModel, run.model ?? "none"].includes(model),
  );
  const found = own.find(({ status }) => status === "finished") ?? own.at(-1);
  return found && workspace.runs.load(found.id);
}

/** The same agent's latest run, if no proposal has been written or reverted since it began. */
export async function laterRun(
  workspace: Workspace,
  before: Run,
  proposals: readonly Proposal[],
): Promise<Run | undefined> {
  const same = (await runsOf(workspace, before.suite ?? "")).filter(
    ({ agent, model }) => agent === before.agent && model === before.model,
  );
  const last = same.at(-1);
  const written = proposals.filter(({ status }) => status === "applied" || status === "reverted");
  if (!last || last.id === before.id || written.some(({ decidedAt }) => (decidedAt ?? "") > last.createdAt))
    return undefined;
  return workspace.runs.load(last.id);
}

/** Whether drafting was cut short. Once the review has begun, more drafts are a person's to ask for. */
export function lacksDrafts(before: Run, proposals: readonly Proposal[]): boolean {
  const own = proposals.filter(({ run }) => run === before.id);
  const drafted = new Set(proposals.map(({ gap }) => gapKey(gap)));
  const untried = ({ trial, ask, changes }: Proposal): boolean =>
    !trial?.complete && !ask && changes.some(({ kind }) => kind !== "owner");
  return (
    proposals.every(
      (proposal) => isOpen(proposal) || (proposal.run !== before.id && proposal.createdAt < before.createdAt),
    ) &&
    (own.some(untried) ||
      blockingGaps(before).some(({ key, sightings }) => sightings[0].finding.kind !== "owner" && !drafted.has(key)))
  );
}
