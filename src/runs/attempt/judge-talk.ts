import type { Answer } from "../../agent/agent.js";
import { leftAsking, toldIn } from "../../agent/ask-back.js";
import { blame } from "../../referee/diagnosis.js";
import { isOpenToHealing, type Question } from "../../suites/question.js";
import type { EarlierTurn } from "./attempt.js";
import type { Judgement } from "./judgement.js";

/** Where there is no history to give, so that the turn cannot be asked. */
export function cutOff(earlier: readonly EarlierTurn[]): Judgement | undefined {
  const down = earlier.find(({ verdict }) => verdict === "error");
  if (down) return { verdict: "error", reason: `It was not asked, since the earlier turn "${down.id}" met an outage.` };
  const skipped = earlier.find(({ answered }) => !answered);
  if (!skipped) return undefined;
  const reason = `It was not asked, since the expected answer of the earlier turn "${skipped.id}" does not run.`;
  return { verdict: "unjudged", reason, diagnosis: blame("expected-fails", reason) };
}

/** Undefined where asking back, or not asking, leaves it to the result. */
export function judgeAsking(question: Question, answer: Answer, hasKey: boolean): Judgement | undefined {
  if (answer.missing) return undefined;
  if (question.ambiguous && !answer.askedBack) {
    const reason = `The question is ambiguous, and the agent ${answer.sql === null ? "declined" : "answered"} without asking what it means.`;
    return { verdict: "fail", reason, diagnosis: blame("guessed", reason) };
  }
  const isTold = toldIn(answer) !== undefined;
  if (question.ambiguous && !(isTold && hasKey))
    return { verdict: "pass", reason: "The agent asked back, as expected." };
  if (leftAsking(answer) === undefined) return undefined;
  const reason = isTold
    ? "The agent kept asking back after it was given the clarification."
    : "The agent asked back in place of an answer.";
  // With nothing to hold it against, the question may well be unclear.
  if (!hasKey && !question.unanswerable) return { verdict: "unjudged", reason, diagnosis: blame("asked-back", reason) };
  return { verdict: "fail", reason, ...((isTold || !hasKey) && { diagnosis: blame("asked-back", reason) }) };
}

/** The agent built on an answer of its own that was wrong, so a failure here shows nothing about the catalog. */
export function afterFailure(question: Question, earlier: readonly EarlierTurn[], judged: Judgement): Judgement {
  const failed = earlier.find(({ verdict }) => verdict === "fail");
  if (!failed) return judged;
  const said = `It follows "${failed.id}", which failed.`;
  const isDiagnosed = judged.verdict === "fail" && !judged.diagnosis && isOpenToHealing(question);
  return {
    ...judged,
    notes: [said, ...(judged.notes ?? [])],
    ...(isDiagnosed && { diagnosis: blame("earlier-turn", `${said} No gap is looked for until that turn passes.`) }),
  };
}
