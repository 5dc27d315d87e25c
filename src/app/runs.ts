import { InputError } from "../core/errors.js";
import type { Result } from "../runs/attempt.js";
import { executeRun, type OnProgress } from "../runs/execute.js";
import type { Run } from "../runs/run.js";
import { newQuestion, type Question } from "../suites/question.js";
import { readAnswers } from "../suites/read-answers.js";
import { type AgentChoice, chooseAgent, openExaminer, workspaceModel } from "./agents.js";
import { loadSuite } from "./suites.js";
import type { Workspace } from "./workspace.js";

export interface RunOptions extends AgentChoice {
  readonly db?: string | undefined;
  readonly repeat?: number | undefined;
  readonly concurrency?: number | undefined;
  readonly onProgress?: OnProgress | undefined;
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
  options: RunOptions,
): Promise<Run> {
  if (text.trim() === "") throw new InputError("usage", "The question is empty.");
  const question = newQuestion({ id: "ask", question: text.trim(), sql: expected === undefined ? [] : [expected] });
  return startRun(workspace, null, [question], options);
}

async function startRun(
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
  return executeRun(id, workspace.runs, examiner, pace(workspace, options));
}

/** Makes the attempts that a run lacks or that met an outage, with the same agent. The latest run by default. */
export async function resumeRun(workspace: Workspace, id: string | undefined, options: RunOptions): Promise<Run> {
  const record = await workspace.runs.record(id);
  const { examiner } = await openExaminer(workspace, record.source, await workspace.runs.questions(record.id));
  return executeRun(record.id, workspace.runs, examiner, pace(workspace, options));
}

function pace({ settings }: Workspace, { concurrency, onProgress }: RunOptions): Parameters<typeof executeRun>[3] {
  return { concurrency: concurrency ?? settings.concurrency, onProgress };
}

/** A result with its expected queries and the very text that the agent saw. */
export interface ResultDetail extends Result, Pick<Run, "agent" | "model" | "catalog"> {
  readonly run: string;
  readonly expectedSql: readonly string[];
  readonly contextText: string | null;
}

export async function resultDetail({ runs }: Workspace, run: Run, id: string): Promise<ResultDetail> {
  const result = run.results.find((item) => item.id === id);
  if (!result) throw new InputError("question_not_found", `${run.id} has no question "${id}".`);
  const { agent, model, catalog } = run;
  const expectedSql = (await runs.questions(run.id)).find((question) => question.id === id)?.sql ?? [];
  const contextText = result.context && (await runs.contextText(result.context.id));
  return { run: run.id, agent, model, catalog, ...result, expectedSql, contextText };
}
