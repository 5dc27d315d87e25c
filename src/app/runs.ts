import { InputError } from "../core/errors.js";
import type { Result } from "../runs/attempt.js";
import { executeRun, type OnProgress } from "../runs/execute.js";
import type { Run, RunRecord } from "../runs/run.js";
import { newQuestion, type Question } from "../suites/question.js";
import { readAnswers } from "../suites/read-answers.js";
import { type AgentChoice, chooseAgent, openExaminer, workspaceModel } from "./agents.js";
import { loadSuite } from "./suites.js";
import type { Workspace } from "./workspace.js";

/** The id of the one question in a run that has no suite. */
export const ASK = "ask";

export interface RunOptions extends AgentChoice {
  readonly db?: string | undefined;
  readonly repeat?: number | undefined;
  readonly concurrency?: number | undefined;
  readonly onProgress?: OnProgress | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Called once the run is stored, before its first attempt. */
  readonly onStart?: ((id: string) => Promise<void>) | undefined;
  readonly onNote?: ((note: string) => void) | undefined;
}

export async function runSuite(workspace: Workspace, path: string, options: RunOptions = {}): Promise<Run> {
  const suite = await loadSuite(workspace, path, options.db);
  const maxMegabytes = workspace.settings.limits.suiteMegabytes;
  const answers = options.answers === undefined ? undefined : await readAnswers(options.answers, suite, maxMegabytes);
  for (const note of [...suite.notes, ...(answers?.notes ?? [])]) options.onNote?.(note);
  const questions = suite.questions.filter(({ id }) => answers?.sql.has(id) ?? true);
  return startRun(workspace, path, questions, options);
}

/** One question, stored as a run of its own so that it can be healed. */
export async function ask(
  workspace: Workspace,
  text: string,
  expected: string | undefined,
  options: RunOptions & { readonly holdout?: boolean },
): Promise<Run> {
  if (text.trim() === "") throw new InputError("usage", "The question is empty.");
  const question = newQuestion({
    id: ASK,
    question: text.trim(),
    holdout: options.holdout ?? false,
    sql: expected === undefined ? [] : [expected],
  });
  return startRun(workspace, null, [question], options);
}

export async function startRun(
  workspace: Workspace,
  suite: string | null,
  questions: readonly Question[],
  options: RunOptions,
): Promise<Run> {
  const source = chooseAgent(workspace, options);
  // Beside another agent, --model is kept for the patcher. A bad one should not wait until then to show.
  if (source.kind !== "model" && options.model !== undefined) await workspaceModel(workspace, options.model);
  const { examiner, provenance } = await openExaminer(workspace, source, questions);
  const { dialect } = await workspace.warehouse();
  const plan = {
    suite,
    ...provenance,
    dialect,
    source,
    chosenModel: options.model ?? null,
    repeat: options.repeat ?? 1,
  };
  const id = await workspace.runs.start(plan, questions);
  await options.onStart?.(id);
  return executeRun(id, workspace.runs, examiner, pace(workspace, options));
}

/** Makes the attempts that a run lacks or that met an outage, with the same agent. The latest run by default. */
export async function resumeRun(workspace: Workspace, id: string | undefined, options: RunOptions): Promise<Run> {
  const record = await workspace.runs.record(id);
  const { examiner } = await openExaminer(workspace, record.source, await workspace.runs.questions(record.id));
  return executeRun(record.id, workspace.runs, examiner, pace(workspace, options));
}

function pace(
  { settings }: Workspace,
  { concurrency, onProgress, signal }: RunOptions,
): Parameters<typeof executeRun>[3] {
  return { concurrency: concurrency ?? settings.concurrency, onProgress, signal };
}

/** A result with its expected queries and the very text that the agent saw. */
export interface ResultDetail extends Result, Pick<Run, "agent" | "model" | "catalog"> {
  readonly run: string;
  readonly expectedSql: readonly string[];
  readonly contextText: string | null;
}

export async function resultDetail({ runs }: Workspace, run: RunRecord, id: string): Promise<ResultDetail> {
  const { question, result } = await runs.result(run, id);
  const { agent, model, catalog } = run;
  const contextText = result.context && (await runs.contextText(result.context.id));
  return { run: run.id, agent, model, catalog, ...result, expectedSql: question.sql, contextText };
}

/** Diagnoses an answer as a failure, in a run of its own, and asks no agent. `expected` is the right query, if it is known. */
export async function markWrong(
  workspace: Workspace,
  runId: string,
  id: string,
  expected: string | undefined,
): Promise<string> {
  const { runs } = workspace;
  const record = await runs.record(runId);
  const { result } = await runs.result(record, id);
  if (result.holdout) throw new InputError("held_out", "This question is held out, so nothing may be learned from it.");
  const question = newQuestion({ id: ASK, question: result.question, sql: expected === undefined ? [] : [expected] });
  const { examiner } = await openExaminer(workspace, record.source, [question]);
  const { sql, confidence, assumptions } = result;
  const examined = await examiner.attempt(question, {
    wrong: { sql, confidence, assumptions, context: result.context && (await runs.contextText(result.context.id)) },
  });
  if (examined.outage) throw examined.outage;
  if (examined.attempt.diagnosis?.cause === "expected-fails")
    throw new InputError("invalid_sql", examined.attempt.reason);
  const { agent, model, catalog, dialect, source, chosenModel } = record;
  const marked = await runs.start({ suite: null, agent, model, catalog, dialect, source, chosenModel, repeat: 1 }, [
    question,
  ]);
  await runs.saveAttempt(marked, { question, repeat: 0 }, examined);
  await runs.setStatus(marked, "finished", null);
  return marked;
}
