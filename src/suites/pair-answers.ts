import { groupBy } from "../core/collections.js";
import { pairBy, wordingOf } from "./identity.js";
import type { Question } from "./question.js";

/** What an answer says of its question. It gives at least one of the two. */
export interface Address {
  readonly id?: string | undefined;
  readonly question?: string | undefined;
}

/**
 * Each answer's question, if it is among these. The words decide wherever an answer gives them, since they are what the
 * agent was asked, and an id may have passed to another question since. An id tells apart two that have the same words.
 */
export function pairAnswers<A extends Address>(
  answers: readonly A[],
  questions: readonly Question[],
): Map<A, Question> {
  const byId = groupBy(questions, ({ id }) => id);
  const paired = new Map<A, Question>();
  for (const answer of answers) {
    const fits = ({ question }: Question): boolean => answer.question === undefined || answer.question === question;
    const twin = byId.get(answer.id ?? "")?.find(fits);
    if (twin) paired.set(answer, twin);
  }
  const worded = answers.filter(({ question }) => question !== undefined);
  // "And last year?" may be a turn of many conversations, and then only an id says of which.
  const hasTurns = questions.some(({ follows }) => follows !== undefined);
  const alike = groupBy(hasTurns ? questions : [], ({ question }) => wordingOf(question));
  const unclear = new Set([...alike.values()].filter((same) => same[1] && same.some(({ follows }) => follows)).flat());
  const clear = questions.filter((question) => !unclear.has(question));
  for (const textsOf of [(item: Question) => [item.question], (item: Question) => item.paraphrases])
    for (const keyOf of [(text: string) => text, wordingOf])
      pairBy(paired, [clear, (item) => textsOf(item).map(keyOf)], [worded, ({ question = "" }) => keyOf(question)]);
  return paired;
}
