import { gapName } from "../core/subject.js";
import { draftText, type MemoryEntry } from "./memory.js";
import type { Ask, Proposal } from "./proposal.js";

// A question, its answers, and the questions that ask it again or ask for its rest, are linked by `follows`.
// Each `all` has every proposal, oldest first.

export type Question = Proposal & { readonly ask: Ask };

function isQuestion(proposal: Proposal): proposal is Question {
  return proposal.ask !== null;
}

/** The question that a person's text answers, through any edits of it. */
export function questionOf({ author, follows }: Proposal, all: readonly Proposal[]): Question | undefined {
  const before = author === null ? undefined : all.find(({ id }) => id === follows);
  return before && (isQuestion(before) ? before : questionOf(before, all));
}

/** For a question that asks what an answer left empty: the one that asked it all. Any other is that itself. */
export function wholeOf(question: Question, all: readonly Proposal[]): Question {
  const before = all.find(({ id }) => id === question.follows);
  const isRest = before && isQuestion(before) && all.some(({ follows, author }) => author && follows === before.id);
  return isRest ? wholeOf(before, all) : question;
}

/** Every asking of this question, whole or in part, oldest first. */
export function askingsOf(question: Proposal, all: readonly Proposal[]): Question[] {
  const firstOf = (one: Proposal): Proposal => {
    const before = all.find(({ id }) => id === one.follows);
    const earlier = before && (isQuestion(before) ? before : questionOf(before, all));
    return earlier ? firstOf(earlier) : one;
  };
  const first = firstOf(question);
  return all
    .filter(isQuestion)
    .filter((other) => gapName(other.gap) === gapName(question.gap) && firstOf(other).id === first.id);
}

/** The last asking, where it came after the one that this answers. The answer then leaves something unsaid. */
export function askedSince(answer: Proposal, all: readonly Proposal[]): Question | undefined {
  const question = questionOf(answer, all);
  const last = question && askingsOf(question, all).at(-1);
  return last?.id === question?.id ? undefined : last;
}

/** What the answers to any asking of it say, that have yet to be written. */
export function waitingWords(question: Proposal, all: readonly Proposal[]): string[] {
  const askings = askingsOf(question, all).map(({ id }) => id);
  return all.flatMap((one) =>
    ["pending", "approved"].includes(one.status) && one.wording && askings.includes(questionOf(one, all)?.id ?? "")
      ? one.wording.text
      : [],
  );
}

/** The text that a question is asked in place of, with the lesson that says why it would not do. */
export interface TurnedDown {
  readonly text: string;
  readonly entry: MemoryEntry;
}

export function turnedDownBefore(
  { ask, gap, memory: cited }: Proposal,
  memory: readonly MemoryEntry[],
): TurnedDown | undefined {
  const entry = memory.find(
    ({ id, kind, subject, changes }) =>
      kind !== "edit" && changes.length > 0 && gapName(subject) === gapName(gap) && cited.some((own) => own.id === id),
  );
  return ask && entry ? { text: draftText(entry.changes), entry } : undefined;
}
