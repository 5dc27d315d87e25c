import type { AskedBack } from "../../agent/agent.js";
import { leftAsking } from "../../agent/ask-back.js";
import { InputError } from "../../core/errors.js";
import { type Result, wasAnswered } from "../../runs/attempt/attempt.js";
import { turnsAfter } from "../../runs/attempt/conversation.js";
import type { Run, RunRecord, SaidSoFar } from "../../runs/run.js";
import { MAX_TURNS } from "../../suites/conversations/broken-thread.js";
import { ASK } from "../../suites/identity.js";
import { newQuestion, type Question } from "../../suites/question.js";
import { agentToday, whyNotAskAgain } from "../connections/changes.js";
import type { Workspace } from "../project/workspace.js";
import { type RunOptions, startRun } from "./run-suite.js";

export interface AskOptions extends RunOptions {
  readonly holdout?: boolean | undefined;
  /** A single question's run to go on from, or `last`. If its agent asked back, the text is the reply. */
  readonly after?: string | undefined;
  /** A single question's run whose turn is asked anew, after all that had been said before it. */
  readonly again?: string | undefined;
}

interface Asked {
  readonly record: RunRecord;
  readonly question: Question;
  readonly result: Result;
}

/** One question, or one more turn, stored as a run of its own so that it can be healed. */
export async function ask(
  workspace: Workspace,
  given: string,
  expected: string | undefined,
  options: AskOptions,
): Promise<Run> {
  const text = given.trim();
  if (text === "") throw new InputError("usage", "The question is empty.");
  const { after, again, holdout = false } = options;
  const sql = expected === undefined ? [] : [expected];
  if (again !== undefined) {
    const { record, question, result } = await askedIn(workspace, again);
    const soFar = { earlier: result.earlier ?? [], replies: record.soFar?.replies ?? [] };
    const anew = { ...question, question: text, sql, holdout: holdout || question.holdout };
    return startRun(workspace, null, [anew], { ...options, soFar });
  }
  if (after === undefined)
    return startRun(workspace, null, [newQuestion({ id: ASK, question: text, holdout, sql })], options);

  const before = await askedIn(workspace, after);
  const ownChoice = options.agent !== undefined || options.model !== undefined;
  const refusal = whyNotGoOn(before) ?? (ownChoice ? undefined : whyNotAskAgain(workspace, before.record));
  if (refusal) throw refusal;
  const { question, soFar } = nextTurn(before, text, sql);
  const sameAgent = { source: agentToday(workspace, before.record), model: before.record.chosenModel ?? undefined };
  // The turns of a conversation give one another away, so it stays held out.
  const turn = { ...question, holdout: holdout || before.question.holdout };
  return startRun(workspace, null, [turn], { ...options, ...(!ownChoice && sameAgent), soFar });
}

async function askedIn({ runs }: Workspace, id: string): Promise<Asked> {
  const record = await runs.record(id === "last" ? undefined : id);
  if (record.suite !== null)
    throw new InputError("usage", `${record.id} is a suite's run. A conversation goes on from a single question.`);
  return { record, ...(await runs.result(record, ASK)) };
}

/** Undefined where a conversation can go on from this result. */
export function whyNotGoOn({ record, result }: Omit<Asked, "question">): InputError | undefined {
  if (record.source.kind === "answers")
    return new InputError("no_agent", "That answer was made elsewhere, so there is no agent to go on with.");
  if (result.verdict === "error" || !wasAnswered(result))
    return new InputError("no_answer", "There is no answer to go on from. Ask it again first.");
  const taken = leftAsking(result) === undefined ? (result.earlier?.length ?? 0) + 1 : (result.askedBack?.length ?? 0);
  if (taken < MAX_TURNS) return undefined;
  return new InputError("limit_exceeded", `A conversation may have ${MAX_TURNS} turns. Start another.`);
}

function nextTurn(
  { record, question, result }: Asked,
  text: string,
  sql: readonly string[],
): { question: Question; soFar: SaidSoFar } {
  if (leftAsking(result) === undefined) {
    // Every single question has the same id, so an earlier turn goes by its run's.
    const previous = { ...question, id: record.id };
    return {
      question: newQuestion({ id: ASK, question: text, sql, follows: previous.id, previous }),
      soFar: { earlier: turnsAfter(previous, result), replies: [] },
    };
  }
  const replies = (result.askedBack ?? []).map(
    (one): AskedBack => ({ ...one, clarification: one.clarification ?? text }),
  );
  const clarification = replies.map((one) => one.clarification).join("\n");
  return {
    question: { ...question, clarification, ...(sql.length > 0 && { sql }) },
    soFar: { earlier: result.earlier ?? [], replies },
  };
}
