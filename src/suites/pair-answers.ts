import { groupBy } from "../core/collections.js";
import { wordingOf } from "./identity.js";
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
  const taken = new Set<Question>();
  const pair = (answer: A, twin: Question | undefined): void => {
    if (!twin) return;
    paired.set(answer, twin);
    taken.add(twin);
  };
  for (const answer of answers) {
    const fits = ({ question }: Question): boolean => answer.question === undefined || answer.question === question;
    pair(answer, byId.get(answer.id ?? "")?.find(fits));
  }
  const wordings: ((item: Question) => readonly string[])[] = [(item) => [item.question], (item) => item.paraphrases];
  for (const textsOf of wordings) {
    const left = answers.filter((answer) => answer.question !== undefined && !paired.has(answer));
    if (left.length === 0) break;
    const texts = questions.flatMap((item) => textsOf(item).map((text) => ({ item, text })));
    for (const keyOf of [(text: string) => text, wordingOf]) {
      const alike = groupBy(texts.toReversed(), ({ text }) => keyOf(text));
      for (const answer of left.filter((one) => !paired.has(one))) {
        const same = alike.get(keyOf(answer.question ?? "")) ?? [];
        let next = same.pop();
        while (next && taken.has(next.item)) next = same.pop();
        pair(answer, next?.item);
      }
    }
  }
  return paired;
}
