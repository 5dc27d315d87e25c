import { answersAgent } from "../../agent/answers-agent.js";
import { InputError } from "../../core/errors.js";
import { type Result, withEarlier } from "../../runs/attempt/attempt.js";
import { PLAIN_RUN, type Provenance, type RunRecord } from "../../runs/run.js";
import { StoredAttempts } from "../../runs/stored/stored-attempts.js";
import { StoredRuns } from "../../runs/stored/stored-runs.js";
import { audit } from "../../store/audit.js";
import { ASK, wordingOf } from "../../suites/identity.js";
import { newQuestion } from "../../suites/question.js";
import { newExaminer } from "../agents/open-agent.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import type { Workspace } from "../project/workspace.js";
import { evidenceFor } from "../suites/evidence.js";
import { objectionTo } from "../suites/expected-query.js";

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

/**
 * Diagnoses an answer as a failure, and asks no agent. `expected` is the right query, if it is known. Gives the run that
 * has the diagnosis. A single question's is its own. A suite's run keeps its score, and points to one beside it.
 */
export async function markWrong(
  workspace: Workspace,
  runId: string,
  id: string,
  expected: string | undefined,
): Promise<string> {
  const { runs, attempts } = workspace;
  const record = await runs.record(runId);
  const { question: asked, result } = await runs.result(record, id);
  if (result.holdout) throw new InputError("held_out", "This question is held out, so nothing may be learned from it.");
  if (result.verdict === "error") throw new InputError("no_answer", "There is no answer to mark. Ask it again first.");
  const objection = expected === undefined ? undefined : objectionTo(expected, workspace);
  if (objection) throw new InputError("invalid_sql", objection);

  const isOwn = record.suite === null && record.repeat === 1;
  const home = isOwn ? record : await runs.find(result.markedWrong?.run);
  const [earlier] = home ? await runs.questions(home.id) : [];
  const sql = expected === undefined ? (earlier?.sql ?? []) : [expected];
  const { follows, previous, clarification } = asked;
  const talk = { ...(previous && { follows, previous }), ...(clarification && { clarification }) };
  const question = newQuestion({ id: earlier?.id ?? ASK, question: result.question, sql, ...talk });
  // The answer is at hand, so the run's agent is not needed, and may be gone.
  const catalog = await readFilledCatalog(workspace);
  const examiner = await newExaminer(workspace, { agent: answersAgent("", new Map()), catalog });
  const { confidence, assumptions, steps, context } = result;
  const { attempt, outage } = await examiner.attempt(question, {
    evidence: evidenceFor(workspace, record),
    earlier: result.earlier ?? [],
    wrong: {
      askedBack: result.askedBack,
      sql: result.sql,
      confidence,
      assumptions,
      steps,
      context: await attempts.contextText(context?.id),
    },
  });
  if (outage) throw outage;
  if (attempt.verdict === "pass")
    throw new InputError("same_result", "That query gives the same result as the agent's, so nothing was marked.");
  if (attempt.verdict !== "fail") throw new InputError("invalid_sql", attempt.reason);

  return workspace.store.transaction(async (store) => {
    const [runs, attempts] = [new StoredRuns(store), new StoredAttempts(store)];
    const run = home?.id ?? (await runs.start(planBeside(record), [question]));
    const markedWrong = { by: workspace.place.actor, at: new Date().toISOString(), run };
    // What the answer cost stays with the run that paid for it.
    const { usage, cost, modelVersion, agentMilliseconds, inputs } = isOwn ? result : attempt;
    const paid = { usage, cost, modelVersion, agentMilliseconds, inputs };
    await runs.replaceQuestion(run, question);
    await attempts.replace(run, question, { ...attempt, ...paid, context, markedWrong });
    await runs.setStatus(run, "finished", null);
    await audit(store, { actor: markedWrong.by, action: "answer-marked-wrong", subject: run, target: result.question });
    if (!isOwn) {
      await attempts.noteWrong(record.id, id, markedWrong);
      await runs.forgetOverview(record.id);
    }
    return run;
  });
}

/** The answers to a question of these words, after the same turns, that are marked wrong, newest first, each with any right query that was given. */
export async function wrongAnswersTo(
  { store, runs }: Workspace,
  asked: Result,
): Promise<{ readonly sql: string | null; readonly right: string | undefined }[]> {
  // The log names the few runs that hold one, which spares reading every attempt.
  const marks = store.select("audit", { action: "answer-marked-wrong" }).select(["subject", "target"]);
  const own = (await marks.orderBy("number", "desc").execute()).filter(
    ({ target }) => wordingOf(target) === wordingOf(asked.question),
  );
  const answers = [];
  for (const id of new Set(own.map(({ subject }) => subject))) {
    const run = await runs.find(id);
    const [question] = run ? await runs.questions(id) : [];
    const result = run && question && (await runs.result(run, question.id)).result;
    if (result?.markedWrong && wordingOf(withEarlier(result)) === wordingOf(withEarlier(asked)))
      answers.push({ sql: result.sql, right: question?.sql[0] });
  }
  return answers;
}

function planBeside({ id, createdAt, status, note, milliseconds, ...plan }: RunRecord) {
  return { ...plan, ...PLAIN_RUN, suite: null, repeat: 1 };
}
