import { answersAgent } from "../../agent/answers-agent.js";
import { RefusedError } from "../../core/errors.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Attempt } from "../../runs/attempt/attempt.js";
import type { RunRecord } from "../../runs/run.js";
import { StoredAttempts } from "../../runs/stored/stored-attempts.js";
import { StoredRuns } from "../../runs/stored/stored-runs.js";
import { audit } from "../../store/audit.js";
import { ASK } from "../../suites/identity.js";
import type { Question } from "../../suites/question.js";
import { newExaminer } from "../agents/open-agent.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import type { Workspace } from "../project/workspace.js";
import { evidenceFor } from "../suites/evidence.js";

/**
 * Takes back `markWrong`, from the run that gave the answer or the one that has its diagnosis. The right query goes with
 * the mark, and the drafts that wait on its diagnosis are withdrawn. What a person has written or approved stays.
 */
export async function unmarkWrong(workspace: Workspace, runId: string, id: string): Promise<void> {
  const { result } = await workspace.runs.result(await workspace.runs.record(runId), id);
  if (!result.markedWrong) throw new RefusedError("not_marked", "This answer is not marked wrong.");
  const [{ run }, { actor }] = [result.markedWrong, workspace.place];
  const home = await workspace.runs.find(run);
  const unchecked = home && (await asUnchecked(workspace, home));

  await workspace.store.transaction(async (store) => {
    const [runs, attempts, proposals] = [new StoredRuns(store), new StoredAttempts(store), new StoredProposals(store)];
    if (unchecked) {
      await runs.replaceQuestion(run, unchecked.question);
      await attempts.replace(run, unchecked.question, unchecked.attempt);
    }
    for (const changed of [run, ...(await attempts.forgetWrong(run))]) await runs.forgetOverview(changed);
    const reason = "It was withdrawn, because the answer that it came from is no longer marked wrong.";
    for (const draft of await proposals.open())
      if (draft.run === run && !draft.author)
        await proposals.move(draft, "superseded", { actor, decision: { reason } });
    await audit(store, { actor, action: "answer-unmarked", subject: run, target: result.question });
  });
}

/** Judges a run's one answer again with no expected query, and asks no agent. */
async function asUnchecked(workspace: Workspace, home: RunRecord): Promise<{ question: Question; attempt: Attempt }> {
  const [{ id } = { id: ASK }] = await workspace.runs.questions(home.id);
  const { question: marked, result } = await workspace.runs.result(home, id);
  const { sql, confidence, assumptions, steps, context, usage, cost, modelVersion, agentMilliseconds, inputs } = result;
  const answer = {
    askedBack: result.askedBack,
    sql,
    confidence,
    assumptions,
    steps,
    context: await workspace.attempts.contextText(context?.id),
  };
  const agent = answersAgent("", new Map([[id, answer]]));
  const examiner = await newExaminer(workspace, { agent, catalog: await readFilledCatalog(workspace) });
  const question = { ...marked, sql: [] };
  const { attempt, outage } = await examiner.attempt(question, {
    evidence: evidenceFor(workspace, home),
    earlier: result.earlier ?? [],
  });
  if (outage) throw outage;
  return { question, attempt: { ...attempt, context, usage, cost, modelVersion, agentMilliseconds, inputs } };
}
