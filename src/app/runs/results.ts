import { answersAgent } from "../../agent/answers-agent.js";
import { InputError } from "../../core/errors.js";
import type { Result } from "../../runs/attempt/attempt.js";
import { PLAIN_RUN, type Provenance, type RunRecord } from "../../runs/run.js";
import { ASK } from "../../suites/identity.js";
import { newQuestion } from "../../suites/question.js";
import { newExaminer } from "../agents/open-agent.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import type { Workspace } from "../project/workspace.js";

/** A result with its expected queries and the very text that the agent saw. */
export interface ResultDetail extends Result, Provenance {
  readonly run: string;
  readonly expectedSql: readonly string[];
  readonly contextText: string | null;
  readonly currency: string | null;
}

export async function resultDetail({ runs, attempts }: Workspace, run: RunRecord, id: string): Promise<ResultDetail> {
  const { question, result } = await runs.result(run, id);
  const { agent, model, catalog } = run;
  const contextText = await attempts.contextText(result.context?.id);
  const currency = run.price?.currency ?? null;
  return { run: run.id, agent, model, catalog, ...result, expectedSql: question.sql, contextText, currency };
}

/** Diagnoses an answer as a failure, in a run of its own, and asks no agent. `expected` is the right query, if it is known. */
export async function markWrong(
  workspace: Workspace,
  runId: string,
  id: string,
  expected: string | undefined,
): Promise<string> {
  const { runs, attempts } = workspace;
  const record = await runs.record(runId);
  const { result } = await runs.result(record, id);
  if (result.holdout) throw new InputError("held_out", "This question is held out, so nothing may be learned from it.");
  const question = newQuestion({ id: ASK, question: result.question, sql: expected === undefined ? [] : [expected] });
  // The answer is at hand, so the run's agent is not needed, and may be gone.
  const filled = await readFilledCatalog(workspace);
  const examiner = await newExaminer(workspace, { agent: answersAgent("", new Map()), catalog: filled });
  const { sql, confidence, assumptions } = result;
  const examined = await examiner.attempt(question, {
    wrong: { sql, confidence, assumptions, context: await attempts.contextText(result.context?.id) },
  });
  if (examined.outage) throw examined.outage;
  if (examined.attempt.diagnosis?.cause === "expected-fails")
    throw new InputError("invalid_sql", examined.attempt.reason);
  const { agent, model, catalog, dialect, source, chosenModel } = record;
  const plan = { suite: null, agent, model, catalog, dialect, source, chosenModel, repeat: 1, ...PLAIN_RUN };
  const marked = await runs.start(plan, [question]);
  await attempts.save(marked, [{ question, repeat: 0, ...examined }]);
  await runs.setStatus(marked, "finished", null);
  return marked;
}
