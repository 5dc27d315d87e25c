import type { Turn } from "../../agent/agent.js";
import { MAX_REPLIES, repliesIn, toldIn } from "../../agent/ask-back.js";
import { unique } from "../../core/collections.js";
import { addUsage, NO_USAGE } from "../../core/usage.js";
import { isUnchecked } from "../../judge/verdict.js";
import { turnsTo } from "../../suites/conversations/threads.js";
import type { Question } from "../../suites/question.js";
import { type Attempt, type EarlierTurn, wasAnswered } from "./attempt.js";

/** What the next turn follows, given this attempt at the one before it. */
export function turnsAfter({ id, question }: Question, attempt: Attempt): EarlierTurn[] {
  const { earlier = [], sql, verdict, askedBack } = attempt;
  const own = { id, question, sql, verdict, answered: wasAnswered(attempt), ...(askedBack && { askedBack }) };
  return [...earlier, isUnchecked(attempt) ? { ...own, unchecked: true } : own];
}

export function historyOf(earlier: readonly EarlierTurn[]): Turn[] {
  return earlier.flatMap(({ question, sql, askedBack }) => [...repliesIn(question, askedBack), { question, sql }]);
}

/** All that the user said in each turn. */
export function saidIn(earlier: readonly Pick<EarlierTurn, "question" | "askedBack">[]): string[] {
  return earlier.map((turn) => withReply(turn.question, toldIn(turn)));
}

export function withReply(question: string, reply: string | undefined): string {
  return reply === undefined ? question : `${question}\n${reply}`;
}

/** The words of each call on the way to it, for an agent that never asks back and for one that always does. */
export function mayBeSaid(last: Question): { readonly words: string; readonly before: readonly string[] }[] {
  const turns = turnsTo(last);
  const plain = turns.map(({ question }) => question);
  const clarified = turns.map(({ question, clarification }) => withReply(question, clarification));
  const calls = [plain, clarified].flatMap((said) =>
    turns.flatMap((_, i) => [plain[i], said[i]].map((words = "") => ({ words, before: said.slice(0, i) }))),
  );
  return unique(calls, (call) => JSON.stringify(call));
}

/** The calls to the agent that a fresh try at it takes, without retries. */
export function callsFor(question: Question): { readonly least: number; readonly most: number } {
  const turns = turnsTo(question);
  const replies = MAX_REPLIES * turns.filter(({ clarification }) => clarification !== undefined).length;
  return { least: turns.length, most: turns.length + replies };
}

/** Asks the earlier turns afresh and then this one, whose attempt bears the cost of them all. */
export async function fromFirstTurn<Examined extends { readonly attempt: Attempt; readonly outage?: Error }>(
  question: Question,
  attemptAt: (turn: Question, earlier: readonly EarlierTurn[]) => Promise<Examined>,
): Promise<Examined> {
  let earlier: readonly EarlierTurn[] = [];
  let spent = NO_USAGE;
  const withSpent = (examined: Examined): Examined => {
    spent = addUsage(spent, examined.attempt.usage);
    return { ...examined, attempt: { ...examined.attempt, usage: spent, turnUsage: examined.attempt.usage } };
  };
  for (const turn of turnsTo(question).slice(0, -1)) {
    const examined = withSpent(await attemptAt(turn, earlier));
    if (examined.outage) return examined;
    earlier = turnsAfter(turn, examined.attempt);
  }
  return withSpent(await attemptAt(question, earlier));
}
