import type { Answer } from "../../agent/agent.js";
import { toldIn } from "../../agent/ask-back.js";
import type { Failure, OpenQuestion } from "../../referee/failure.js";
import { threaded, turnsTo } from "../../suites/conversations/threads.js";
import { wordingOf } from "../../suites/identity.js";
import { isOpenToHealing, type Question } from "../../suites/question.js";
import type { EarlierTurn } from "./attempt.js";
import { saidIn, withReply } from "./conversation.js";

/** All that the user has said, the latest turn first: a rule that wants one year or unit takes the first that it finds. */
export function wordsFor(
  { question }: Question,
  earlier: readonly EarlierTurn[],
  answer: Answer,
): Pick<Failure, "question" | "talk"> {
  const [clarification, before] = [toldIn(answer), saidIn(earlier)];
  if (clarification === undefined && before.length === 0) return { question };
  const turns = earlier.map(({ sql }, i) => ({ words: before[i] ?? "", sql }));
  return {
    question: [withReply(question, clarification), ...before.toReversed()].join("\n"),
    talk: { words: question, clarification, earlier: turns },
  };
}

/** The suite's other open questions. A follow-up repeats its conversation's query, so only a first turn is a witness. */
export function othersFor(question: Question, suite: readonly Question[]): OpenQuestion[] {
  const [first = question] = turnsTo(question);
  return threaded(suite).flatMap((other) =>
    isOpenToHealing(other) && other.follows === undefined && !isItself(other, first) && other.sql[0]
      ? { question: withReply(other.question, other.ambiguous && other.clarification), sql: other.sql[0] }
      : [],
  );
}

/** An id alone does not tell: a single question has its own, and an edit to a suite may pass one to another question. */
function isItself(other: Question, { id, question, sql }: Question): boolean {
  return wordingOf(other.question) === wordingOf(question) || (other.id === id && other.sql[0] === sql[0]);
}
