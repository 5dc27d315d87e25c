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

interface Witness {
  readonly source: Question;
  readonly wording: string;
  readonly open: OpenQuestion;
}

/** A suite's open questions, gathered once for all of its failures. */
export class Witnesses {
  readonly #bySuite = new WeakMap<readonly Question[], readonly Witness[]>();

  othersFor(question: Question, suite: readonly Question[]): OpenQuestion[] {
    const all = this.#bySuite.get(suite) ?? witnessesIn(suite);
    this.#bySuite.set(suite, all);
    const [first = question] = turnsTo(question);
    const own = wordingOf(first.question);
    // An id alone does not tell: a single question has its own, and an edit to a suite may pass one to another question.
    const isItself = ({ source, wording }: Witness): boolean =>
      wording === own || (source.id === first.id && source.sql[0] === first.sql[0]);
    return all.filter((witness) => !isItself(witness)).map(({ open }) => open);
  }
}

/** A follow-up repeats its conversation's query, so only a first turn is a witness. */
function witnessesIn(suite: readonly Question[]): Witness[] {
  return threaded(suite).flatMap((source) => {
    const [sql] = source.sql;
    if (!isOpenToHealing(source) || source.follows !== undefined || !sql) return [];
    const question = withReply(source.question, source.ambiguous && source.clarification);
    return { source, wording: wordingOf(source.question), open: { question, sql } };
  });
}
