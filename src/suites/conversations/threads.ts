import type { Question } from "../question.js";

/**
 * The questions as a run takes them, each later turn with the one before it. A conversation is held out as a whole,
 * since its turns give one another away. A turn after an unconfirmed one waits with it.
 */
export function threaded(questions: readonly Question[]): readonly Question[] {
  if (questions.every(({ follows }) => follows === undefined)) return questions;
  const byId = new Map(questions.map((question) => [question.id, question]));
  const link = (question: Question, change: (turn: Question) => Question): Question => {
    const before = byId.get(question.follows ?? "");
    const previous = before && link(before, change);
    return change(previous ? { ...question, previous } : question);
  };
  const linked = questions.map((question) => link(question, (turn) => turn));
  const heldOut = new Set(linked.filter(({ holdout }) => holdout).map(conversationOf));
  return questions.map((question) =>
    link(question, (turn) => {
      const waits = turn.previous?.unconfirmed ? `It follows "${turn.follows}", which is unconfirmed.` : null;
      return { ...turn, holdout: heldOut.has(conversationOf(turn)), unconfirmed: turn.unconfirmed ?? waits };
    }),
  );
}

/** The turns that lead to it, oldest first, and then itself. */
export function turnsTo(question: Question): Question[] {
  return question.previous ? [...turnsTo(question.previous), question] : [question];
}

/** The id of its first turn. */
export function conversationOf({ id, previous }: Question): string {
  return previous ? conversationOf(previous) : id;
}

/** The turns that go on from this one, each after the one that it follows. */
export function turnsFrom(id: string, questions: readonly Question[]): Question[] {
  const next = questions.filter(({ follows }) => follows === id);
  return next.flatMap((turn) => [turn, ...turnsFrom(turn.id, questions)]);
}
